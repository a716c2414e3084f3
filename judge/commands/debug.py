"""judge debug"""

from argparse import ArgumentParser, Namespace

from judge.author import files
from judge.commands.flags import TARGET, cases_flag, options_from, report_for, setting_flags
from judge.explain.debug import debug
from judge.judging.case import compile_grade
from judge.judging.styles import Contestant
from judge.languages.base import StopAt
from judge.model import Case, CompileError, JudgeError, Solution, Verdict
from judge.problem.cases import load_case
from judge.problem.workspace import find_one_solution
from judge.session import Session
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
    options = options_from(arguments)._replace(case_globs=globs)
    report = report_for(options, stderr=True)
    terminal = report.terminal
    with Session(options, [solution]) as session:
        try:
            contestant = session.contestant(solution)
            case = choose_case(session, solution, contestant, arguments.input, terminal)
            language, stop_at = contestant.program.language, StopAt.BREAKPOINTS
            if arguments.debugger and not language.has_debugger:
                terminal.notes([f"the judge has no debugger for {language.name}"])
            elif arguments.debugger:
                crashes = session.judge_case(contestant, case).grade.verdict is Verdict.RE
                stop_at = StopAt.CRASH if crashes else StopAt.ENTRY
            if contestant.interactor:
                terminal.notes(["the problem is interactive: type the interactor's lines yourself"])
            terminal.say(f"running {solution.path} on {case.input_origin}", "dim")
            grade, returned = debug(session, contestant, case, stop_at)
        except CompileError as error:
            terminal.say(error.diagnostics.expandtabs(4))
            report.outcome(compile_grade(solution, error)._replace(excerpts=()))
            return 1
    if returned:
        Terminal().show([("returned ", "dim"), returned.decode(errors="backslashreplace")])
    report.outcome(grade._replace(excerpts=()) if grade.verdict is Verdict.NA else grade)
    return 2 if grade.verdict is Verdict.JE else int(grade.verdict.failed)


def choose_case(
    session: Session,
    solution: Solution,
    contestant: Contestant,
    given: str | None,
    terminal: Terminal,
) -> Case:
    if given:
        origin = "standard input" if given == "-" else given
        return Case("", files.read_pasted(given), None, origin)
    try:
        cases = session.chosen_cases(solution)
    except JudgeError as error:
        raise JudgeError(f"{error}. --input FILE runs any other input") from None
    failure = None
    if len(cases) > 1:
        with terminal.progress(lambda: "looking for the first case that fails"):
            failure = session.first_failure(contestant, cases)
    return load_case(failure or cases[0])
