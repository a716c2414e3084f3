"""judge import"""

import sys
from argparse import ArgumentParser, Namespace

from judge.author import files
from judge.author.examples import find_examples
from judge.author.problems import open_workspace, problem_named, start_problem
from judge.commands import new
from judge.find.settings import load_settings
from judge.model import JudgeError
from judge.show.invocation import run_command
from judge.show.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    new.declare(parser)
    parser.add_argument("file", metavar="FILE", help="a table or README.md; - for standard input")


def main(arguments: Namespace) -> int:
    workspace = open_workspace()
    problem = problem_named(arguments.problem)
    if problem.isdigit() and problem not in workspace.folders:
        problem = f"programmers_{problem}"
    if arguments.file == "-" and sys.stdin.isatty():
        from judge.show.prompt import paste

        data = files.pasted(paste("the example table, with its header row"), "the paste")
    else:
        data = files.read_pasted(arguments.file)
    origin = "the table" if arguments.file == "-" else arguments.file
    examples = find_examples(data.decode(), origin)

    folder = workspace.folder_of(problem)
    style = load_settings(problem, folder, {}, check_files=False).style
    settings = {} if style == examples.style else {"style": examples.style}
    unsuited = JudgeError(
        f'these examples need style = "{examples.style}": set that in {folder / "problem.toml"} '
        "and import them again"
    )
    if settings and files.stored_cases(folder):
        raise unsuited
    started = start_problem(problem, arguments.lang, settings, examples.signature)
    if started.unapplied:
        raise unsuited
    saved = files.save_samples(folder, examples.cases)

    terminal = Terminal()
    terminal.wrote(started.written + saved)
    if not saved:
        terminal.say(f"nothing to add: {folder} already holds these examples")
    terminal.notes(examples.notes)
    terminal.next_step(run_command(problem), f"once {started.solution} is written")
    return 0
