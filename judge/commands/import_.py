"""judge import"""

import sys
from argparse import ArgumentParser, Namespace

from judge.author import files
from judge.author.examples import find_examples
from judge.author.problems import Author, setting
from judge.commands import new
from judge.model import JudgeError
from judge.phrases import count
from judge.show.report import preview
from judge.show.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    new.declare(parser)
    parser.add_argument("file", metavar="FILE", help="a page or a table; - for standard input")


def main(arguments: Namespace) -> int:
    author, terminal = Author(), Terminal()
    author.resolve(arguments.problem, arguments.lang, "programmers")  # refuses before any paste
    if arguments.file == "-" and sys.stdin.isatty():
        data = files.pasted(terminal.paste("the whole page, or the example table"), "the paste")
    else:
        data = files.read_pasted(arguments.file)
    origin = "the paste" if arguments.file == "-" else arguments.file
    examples = find_examples(data.decode(), origin)

    name = author.resolve(arguments.problem, arguments.lang, examples.site)
    old, settings = author.settings(name.problem), dict(examples.settings)
    if examples.site == "baekjoon" and not old.site:
        settings["site"] = examples.site
    if old.style == settings["style"]:
        del settings["style"]
    elif not author.may_change(name.problem, "style"):
        toml = author.workspace.folder_of(name.problem) / "problem.toml"
        needed = setting("style", settings["style"])
        raise JudgeError(f"these examples need {needed}: set that in {toml} and import them again")
    started = author.start(name, examples._replace(settings=settings))

    terminal.show(*preview(examples.cases, terminal.width))
    if limits := [setting(*item) for item in settings.items() if item[0] != "parameters"]:
        terminal.show([("read  ", "green"), ", ".join(limits)])
    case_files = [path for path in started.written if path.suffix in (".in", ".out")]
    terminal.wrote(path for path in started.written if path.suffix not in (".in", ".out"))
    if case_files:
        terminal.wrote([f"{count(len(case_files) // 2, 'case')} into {started.folder}"])
    else:
        terminal.say(f"nothing to add: {started.folder} already holds these examples")
    terminal.notes(started.notes)
    if settings.keys().isdisjoint({"time_limit", "parameters"}):
        now = author.settings(name.problem)
        applying = f"{now.time_limit:g} s and {now.memory_limit:g} MB apply"
        terminal.notes([f"the page gives no limits, so {applying}; problem.toml can set others"])
    terminal.next_step(["run", name.problem], f"once {started.solution} is written")
    return 0
