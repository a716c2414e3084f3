"""judge import"""

import sys
from argparse import ArgumentParser, Namespace

from judge.author import files
from judge.author.examples import find_examples
from judge.author.problems import Author
from judge.commands import new
from judge.model import JudgeError
from judge.show.prompt import paste
from judge.show.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    new.declare(parser)
    parser.add_argument("file", metavar="FILE", help="a page or a table; - for standard input")


def main(arguments: Namespace) -> int:
    author = Author()
    author.resolve(arguments.problem, arguments.lang, "programmers")  # refuses before any paste
    if arguments.file == "-" and sys.stdin.isatty():
        data = files.pasted(paste("the whole page, or the example table"), "the paste")
    else:
        data = files.read_pasted(arguments.file)
    origin = "the paste" if arguments.file == "-" else arguments.file
    examples = find_examples(data.decode(), origin)

    name = author.resolve(arguments.problem, arguments.lang, examples.site)
    settings = dict(examples.settings)
    if author.settings(name.problem).style != examples.style:
        if not author.may_change(name.problem, "style"):
            toml = author.workspace.folder_of(name.problem) / "problem.toml"
            raise JudgeError(
                f'these examples need style = "{examples.style}": '
                f"set that in {toml} and import them again"
            )
        settings["style"] = examples.style
    started = author.start(name, settings, examples.cases)

    terminal = Terminal()
    terminal.wrote(started.written)
    if not started.written:
        terminal.say(f"nothing to add: {started.folder} already holds these examples")
    terminal.notes([*examples.notes, *started.notes])
    terminal.next_step(["run", name.problem], f"once {started.solution} is written")
    return 0
