"""judge new"""

import shlex
from argparse import ArgumentParser, Namespace
from pathlib import Path

from judge.author.problems import open_workspace, problem_named, start_problem
from judge.build.languages import load_languages
from judge.find.settings import load_settings
from judge.show.invocation import program
from judge.show.terminal import Terminal


def declare(parser: ArgumentParser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help="a name, or a problem's URL")
    language_flag(parser)


def language_flag(parser: ArgumentParser) -> None:
    parser.add_argument("--lang", help="of the template: py (the default), cpp, c, java or js")


def main(arguments: Namespace) -> int:
    problem, lang = problem_named(arguments.problem), arguments.lang
    if (extension := Path(problem).suffix).lower() in load_languages(open_workspace().root):
        problem, lang = problem.removesuffix(extension), lang or extension
    started = start_problem(problem, lang, {})
    terminal = Terminal()
    terminal.wrote(started.written)
    if started.solution not in started.written:
        terminal.say(f"kept {started.solution}, which exists already")
    name = shlex.quote(problem)
    if load_settings(problem, started.folder, {}, check_files=False).style == "function":
        terminal.next_step(f"{program()} import {name} -", "and paste the example table")
    else:
        terminal.next_step(f"{program()} add {name}", "and paste a sample")
    return 0
