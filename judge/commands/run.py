"""judge run"""

import time
from argparse import Namespace
from collections.abc import Sequence
from functools import partial

from judge.find.settings import RULES, check
from judge.find.workspace import find_solutions
from judge.model import JudgeError, Solution, SolutionResult
from judge.session import Options, Session, exit_status
from judge.show.invocation import program, rerun_command


def main(arguments: Namespace) -> int:
    if arguments.watch:
        from judge.commands.watch import watch

        return watch(arguments)
    solutions = find_solutions(arguments.targets, arguments.cases)
    if not solutions:
        raise JudgeError(f"solutions/ is empty; `{program()} new PROBLEM` starts a problem")
    with Session(options_from(arguments), solutions) as session:
        return exit_status(judge(session, solutions, arguments, named=bool(arguments.targets)))


def options_from(arguments: Namespace) -> Options:
    given = {key: value for key, value in vars(arguments).items() if value is not None}
    flags = {key: given[key] for key in RULES if key in given}
    check(flags, RULES, "the command line")
    return Options(
        jobs=arguments.jobs,
        python=arguments.python,
        flags=flags,
        case_globs=given.get("case", ()),
        fail_fast=given.get("fail_fast", False),
        verbose=arguments.verbose,
    )


def judge(
    session: Session, solutions: Sequence[Solution], arguments: Namespace, named: bool = True
) -> list[SolutionResult]:
    """Judge the solutions and report on them."""
    started = time.monotonic()
    arriving = session.judge(solutions, named)
    if getattr(arguments, "json", False):
        from judge.show.document import document

        results = list(arriving)
        print(document(results), flush=True)
        return results
    # Only now, so that the launchers start while rich loads.
    from judge.show.report import Report
    from judge.show.terminal import Terminal

    terminal = Terminal(stderr=getattr(arguments, "print", False))
    report = Report(terminal, partial(rerun_command, arguments), len(solutions), arguments.verbose)
    results = []

    def status() -> str:
        current = solutions[min(len(results), len(solutions) - 1)]
        done, found = session.cases_done, session.cases_found
        return f"{f'{done:,} of {found:,} cases' if done < found else 'building'} · {current.path}"

    with terminal.progress(status):
        for result in arriving:
            results.append(result)
            report.solution(result)
    report.summary(results, time.monotonic() - started)
    return results
