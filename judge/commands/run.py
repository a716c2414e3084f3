"""judge run"""

import time
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from pathlib import Path

from judge.commands.flags import TARGET, judging_flags, options_from
from judge.find.workspace import Workspace, find_root
from judge.model import JudgeError, Solution, SolutionResult
from judge.session import Session, exit_status


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help=f"{TARGET}; none means all")
    add("--cases", type=Path, metavar="DIR", help="take the cases from this folder")
    add("--case", action="append", metavar="GLOB", help="only the cases whose names match")
    add("--fail-fast", action="store_true", help="stop at the first failure")
    add("--watch", action="store_true", help="judge again after every save")
    add("--json", action="store_true", help="write the results as one JSON document")
    judging_flags(parser)


def main(arguments: Namespace) -> int:
    if arguments.watch:
        from judge.commands.watch import watch

        return watch(arguments)
    solutions = chosen_solutions(arguments)
    if not solutions:
        from judge.show.invocation import program

        raise JudgeError(f"solutions/ is empty; `{program()} new PROBLEM` starts a problem")
    with Session(options_from(arguments), solutions) as session:
        return exit_status(judge(session, solutions, arguments, named=bool(arguments.targets)))


def chosen_solutions(arguments: Namespace) -> list[Solution]:
    if (cases := arguments.cases) and not cases.is_dir():
        raise JudgeError(f"--cases: {cases} is not a folder")
    if arguments.targets:
        from judge.find.targets import named_solutions

        solutions = named_solutions(arguments.targets, needs_workspace=not cases)
    else:
        solutions = Workspace(find_root()).solutions_of()
    return [found._replace(folder=cases or found.folder) for found in solutions]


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
    report = Report(terminal, arguments, len(solutions))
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
