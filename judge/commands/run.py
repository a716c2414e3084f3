"""judge run"""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from itertools import islice
from pathlib import Path
from typing import NoReturn

from judge.commands.flags import TARGET, cases_flag, judging_flags, options_from, report_for
from judge.explain.causes import explained
from judge.model import JudgeError, Solution, SolutionResult, Verdict, describe
from judge.problem.cases import describe_unused, unused_data
from judge.problem.workspace import find_root, find_solutions
from judge.process.launcher.channel import Cancelled
from judge.session import Options, Session, exit_status
from judge.show.document import document
from judge.show.report import Report
from judge.show.terminal import command
from judge.watch import Watcher

MAX_EXPLAINED = 3  # solutions in one run


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help=f"{TARGET}; none means all")
    cases_flag(parser)
    add("--case", action="append", default=[], metavar="GLOB", help="only the cases that match")
    add("--fail-fast", action="store_true", help="stop at the first failure")
    add("--watch", action="store_true", help="judge again after every save")
    add("--json", action="store_true", help="write the results as one JSON document")
    judging_flags(parser)


def main(arguments: Namespace) -> int:
    try:
        return run(arguments)
    except (JudgeError, OSError) as error:
        if arguments.json:
            print(document([], describe(error)))
        raise


def run(arguments: Namespace) -> int:
    options = options_from(arguments)
    options = options._replace(case_globs=arguments.case, fail_fast=arguments.fail_fast)
    report = report_for(options, arguments.cases, stderr=arguments.json)
    judge = judge_to_json if arguments.json else partial(judge_to_report, report)
    if arguments.watch:
        root = find_root(*arguments.targets) or Path()
        helpers = (options.flags.get(key) for key in ("checker", "interactor"))
        shared = [root / "judge.toml", *map(Path, filter(None, helpers))]
        watch(Watcher(arguments.targets, arguments.cases, shared), options, judge, report)
    if not (solutions := find_solutions(arguments.targets, arguments.cases)):
        raise JudgeError(f"solutions/ is empty; `{command('new', 'PROBLEM')}` starts a problem")
    with Session(options, solutions) as session:
        return exit_status(judge(session, solutions, bool(arguments.targets)))


def judge_to_json(
    session: Session, solutions: Sequence[Solution], named: bool
) -> list[SolutionResult]:
    results = list(session.judge(solutions, named))
    for index in to_explain(session, results):
        results[index] = explained(session, results[index])
    print(document(results), flush=True)
    return results


def judge_to_report(
    report: Report, session: Session, solutions: Sequence[Solution], named: bool = True
) -> list[SolutionResult]:
    started = time.monotonic()
    results: list[SolutionResult] = []

    def status() -> str:
        current = solutions[min(len(results), len(solutions) - 1)]
        done, found = session.cases_done, session.cases_found
        return f"{f'{done:,} of {found:,} cases' if done < found else 'building'} · {current.path}"

    with report.progress(status):
        for result in session.judge(solutions, named):
            results.append(result)
            report.solution(result, among=len(solutions))
    seconds = time.monotonic() - started
    # Only now, so that no verdict waits for a cause, and no case shares its core with a probe.
    for index in to_explain(session, results):
        with report.progress("looking for the cause"):
            result = explained(session, results[index])
        report.cause(result, among=len(solutions))
    report.notes(unused_note(results))
    report.summary(results, seconds)
    return results


def unused_note(results: Sequence[SolutionResult]) -> list[str]:
    judged = [result.solution for result in results if result.cases]
    if judged and len({result.solution.problem for result in results}) == 1:
        unused = unused_data(judged[0])
        return [describe_unused(unused, judged[0])] if unused else []
    return []


def to_explain(session: Session, results: Sequence[SolutionResult]) -> list[int]:
    if not session.options.explain:
        return []
    judged = ((n, result.grade.verdict) for n, result in enumerate(results) if not result.skipped)
    failing = (n for n, verdict in judged if verdict.failed and verdict is not Verdict.JE)
    return list(islice(failing, MAX_EXPLAINED))


def watch(
    watcher: Watcher,
    options: Options,
    judge: Callable[[Session, Sequence[Solution], bool], object],
    report: Report,
) -> NoReturn:
    while True:
        solutions = watcher.take()
        report.say(f"── {time.strftime('%H:%M:%S')}", "dim")
        try:
            with Session(options, solutions) as session:
                watcher.abandon = session.pool.cancel
                judge(session, solutions, False)
                watcher.abandon = None
        except Cancelled:
            report.say("abandoned, because a file was saved again", "dim")
            continue
        except JudgeError as error:
            report.say(f"judge: {describe(error)}", "red")
        report.say("watching for saves; Ctrl-C stops", "dim")
