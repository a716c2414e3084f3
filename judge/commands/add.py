"""judge add"""

import glob
import shlex
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.author import files
from judge.commands.flags import TARGET, judging_flags, options_from
from judge.commands.run import judge
from judge.find.cases import find_cases
from judge.find.settings import load_settings
from judge.find.targets import problems_matching, workspace_for
from judge.find.values import parse_answer, parse_arguments
from judge.model import Case, JudgeError
from judge.phrases import count
from judge.session import Session, exit_status
from judge.show.invocation import program, run_command
from judge.show.terminal import Terminal
from judge.stress.reference import Reference, find_helper


def declare(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("target", metavar="TARGET", help=TARGET)
    add("name", nargs="?", metavar="NAME", help="default: the next free number")
    add("--input", metavar="FILE", help="- for standard input; default: paste it at a prompt")
    add("--output", metavar="FILE", help="default: paste it, or take the reference's answer")
    judging_flags(parser)


def main(arguments: Namespace) -> int:
    workspace = workspace_for([arguments.target])
    problem, *others = problems_matching(workspace, arguments.target)
    if others:
        raise JudgeError("name one problem of these:\n  " + "\n  ".join([problem, *others]))
    folder = workspace.folder_of(problem)
    name = files.free_name(folder) if arguments.name is None else files.checked_name(arguments.name)
    name = name.removesuffix(".in")
    if any(case.name.casefold() == name.casefold() for case in find_cases(folder)):
        raise JudgeError(f"{folder} already has a case named {name}")
    options = options_from(arguments)._replace(case=[glob.escape(name)])
    settings = load_settings(problem, folder, options.flags)
    solutions = workspace.solutions_of([problem])
    terminal = Terminal()

    with Session(options, solutions) as session:
        reference = None if settings.interactor else find_helper(session, folder, "reference")
        case = ask(arguments, name, reference)
        if settings.style == "function":
            validate(case, folder)
        if case.answer is None and reference:
            case = case._replace(answer=Reference(session, reference, settings).answer(case))
            terminal.say(f"no answer was given, so it is that of {reference}")
        terminal.wrote(files.save_case(folder, case))
        if not solutions:
            terminal.next_step(f"{program()} new {shlex.quote(problem)}", "to start a solution")
            return 0
        status = exit_status(judge(session, solutions, arguments))
    terminal.next_step(run_command(problem), "to judge all its cases")
    return status


def ask(arguments: Namespace, name: str, reference: Path | None) -> Case:
    def pasted(what: str) -> bytes:
        from judge.show.prompt import paste

        return files.pasted(paste(what), "the paste")

    prompting = sys.stdin.isatty()
    if arguments.output == "-" and arguments.input in (None, "-") and not prompting:
        raise JudgeError("standard input can hold the input or the answer, not both")
    given = (
        pasted("the input")
        if prompting and not arguments.input
        else files.read_pasted(arguments.input or "-")
    )
    if arguments.output:
        answer = files.read_pasted(arguments.output)
    elif prompting and not (arguments.input and reference):
        answer = pasted(f"the answer{f' (none: ask {reference})' if reference else ''}")
    else:
        answer = b""
    if not given and not answer and not arguments.input:
        raise JudgeError("no input was given, so nothing was saved")
    origins = arguments.input or "the input", arguments.output or "the answer"
    return Case(name, given, answer if arguments.output or answer.strip() else None, *origins)


def validate(case: Case, folder: Path) -> None:
    given = len(parse_arguments(case.input, case.input_origin))
    if case.answer is not None:
        parse_answer(case.answer, case.answer_origin)
    counts = set()
    for other in files.stored_cases(folder):
        try:
            counts.add(len(parse_arguments(other.input, "")))
        except JudgeError:
            continue
        if given in counts:
            return
    if counts:
        row = "; a table row with its result is for `judge import`" if given - 1 in counts else ""
        raise JudgeError(
            f"{case.input_origin} has {count(given, 'argument')}, "
            f"but the other cases have {min(counts)}{row}"
        )
