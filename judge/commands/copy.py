"""judge copy"""

import sys
from argparse import ArgumentParser, Namespace

import pyperclip

from judge.commands.flags import TARGET, judging_flags, options_from, report_for
from judge.commands.run import judge_to_report
from judge.explain.causes import second_look
from judge.model import JudgeError, SolutionResult, Verdict
from judge.problem.cases import cases_of, readable_cases
from judge.problem.sites import submit_page
from judge.problem.text import is_utf8, read_bytes
from judge.problem.workspace import find_one_solution
from judge.session import Session, exit_status


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("target", metavar="TARGET", help=TARGET)
    parser.add_argument("--print", action="store_true", help="write the source to standard output")
    parser.add_argument("--force", action="store_true", help="copy even if a check fails")
    judging_flags(parser)


def main(arguments: Namespace) -> int:
    solution, options = find_one_solution(arguments.target), options_from(arguments)
    report = report_for(options, stderr=arguments.print)
    with Session(options, [solution]) as session:
        session.with_site_flags = True
        program = session.program(solution.path, session.settings(solution))
        faults = list(program.site_faults())
        for fault in faults:
            report.say(f"{solution.path}{f':{fault.line}' * bool(fault.line)}: {fault.text}", "red")
        status = 1 if faults else status_of(*judge_to_report(report, session, [solution]))
        if not status and options.explain:
            with report.progress("taking a second look"):
                cases = readable_cases(cases_of(solution))
                grade = second_look(session.contestant(solution), cases, is_final=True)
            report.show(*report.findings(solution, grade.findings, "warning"))
    if read_bytes(solution.path) != program.text:
        raise JudgeError(f"{solution.path} changed while it was checked: copy it again")
    if status and not arguments.force:
        report.say("nothing was copied; --force copies it anyway", "bold red")
        return status

    if arguments.print:
        sys.stdout.buffer.write(program.text)
    elif not is_utf8(program.text):
        raise JudgeError(f"{solution.path} is not UTF-8 text: save it again as UTF-8")
    else:
        to_clipboard(program.code)
        report.say(f"copied {solution.path} to the clipboard", "bold green")
    if page := submit_page(solution.problem, program.settings):
        report.say(f"submit it at {page}")
    return 0


def status_of(result: SolutionResult) -> int:
    """A case with no answer does not stand in the way, if the others pass."""
    answered = tuple(case for case in result.cases if case.grade.verdict is not Verdict.NA)
    return exit_status([result._replace(cases=answered or result.cases)])


def to_clipboard(text: str) -> None:
    try:
        pyperclip.copy(text)
        # pyperclip does not notice when the program that it calls fails.
        arrived = pyperclip.paste().split() == text.split()
    except Exception:  # on WSL it raises nothing more specific
        arrived = False
    if not arrived:
        raise JudgeError(
            "no clipboard is available (on Linux, install wl-clipboard or xclip). "
            "Use --print to write the source to standard output"
        )
