"""judge debug"""

import math
from argparse import ArgumentParser, Namespace

from judge.author import files
from judge.commands.flags import TARGET, cases_flag, options_from, report_for, setting_flags
from judge.explain.debug import show_run
from judge.judging.case import compile_grade
from judge.judging.styles import Contestant
from judge.languages.base import StopAt
from judge.model import Case, CompileError, Grade, JudgeError, Solution, Verdict
from judge.problem.cases import load_case
from judge.problem.workspace import find_one_solution
from judge.process.job import Run
from judge.session import Session
from judge.show.report import Report
from judge.show.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("target", metavar="TARGET", help=TARGET)
    add = parser.add_mutually_exclusive_group().add_argument
    add("--case", metavar="NAME", help="default: the first that fails, or else the first")
    add("--input", metavar="FILE", help="an input that is not a case; - for standard input")
    parser.add_argument("--debugger", action="store_true", help="open pdb, gdb or lldb")
    cases_flag(parser)
    setting_flags(parser)
    parser.set_defaults(jobs=None, verbose=False, explain=False)


def main(arguments: Namespace) -> int:
    solution = find_one_solution(arguments.target, arguments.cases)
    globs = [arguments.case] if arguments.case else []
    options = options_from(arguments)._replace(case_globs=globs, fail_fast=True)
    report = report_for(options, stderr=True)
    with Session(options, [solution]) as session:
        try:
            contestant = session.contestant(solution)
            case = choose_case(session, solution, arguments.input, report)
            program, stop_at = contestant.program, StopAt.BREAKPOINTS
            if arguments.debugger and not program.has_debugger:
                report.notes([f"the judge has no debugger for {program.name}"])
            elif arguments.debugger:
                crashes = session.judge_case(contestant, case).grade.verdict is Verdict.RE
                stop_at = StopAt.CRASH if crashes else StopAt.ENTRY
            if contestant.interactor:
                report.notes(["the problem is interactive: type the interactor's lines yourself"])
            report.say(f"running {solution.path} on {case.input_origin}", "dim")
            shown, returned = show_run(contestant, case, stop_at)
            if returned:
                Terminal().show([("returned ", "dim"), returned.decode(errors="backslashreplace")])
            grade = verdict_of(session, contestant, case, shown)
        except CompileError as error:
            report.say(error.diagnostics.expandtabs(4))
            report.outcome(compile_grade(solution, error)._replace(excerpts=()))
            return 1
    report.outcome(
        grade._replace(
            excerpts=tuple(
                e
                for e in grade.excerpts
                if e.title in ("expected", "output", "returned") and grade.verdict.failed
            )
        )
    )
    return 2 if grade.verdict is Verdict.JE else int(grade.verdict.failed)


def verdict_of(session: Session, contestant: Contestant, case: Case, shown: Run) -> Grade:
    """From a run like any other, because programs behave differently at a terminal."""
    if contestant.interactor:
        return Grade(Verdict.NA, "the output was not compared")
    grade = session.judge_case(contestant, case).grade
    if grade.verdict in (Verdict.TLE, Verdict.MLE) and shown.succeeded and case.answer is not None:
        seconds = max(contestant.settings.time_limit, 2 * shown.wall_s + 1)
        lifted = contestant.settings._replace(time_limit=seconds, memory_limit=math.inf)
        free = session.judge_case(contestant._replace(settings=lifted), case).grade
        outcome = free.message or "its answer is right"
        return free._replace(
            verdict=grade.verdict, message=f"{grade.message}. Without the limits: {outcome}"
        )
    return grade


def choose_case(session: Session, solution: Solution, given: str | None, report: Report) -> Case:
    if given:
        return Case("", files.read_pasted(given), None, "standard input" if given == "-" else given)
    try:
        first, *others = session.chosen_cases(solution)
    except JudgeError as error:
        raise JudgeError(f"{error}. --input FILE runs any other input") from None
    with report.progress("looking for the first case that fails"):
        failure = next(session.judge([solution], named=True)).first_failure if others else None
    return load_case(next((c for c in others if failure and c.name == failure.name), first))
