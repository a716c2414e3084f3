"""The command line. A command's module, and the libraries it needs, load only when it is called."""

import argparse
import importlib
import io
import os
import signal
import sys
from collections.abc import Callable
from pathlib import Path
from typing import NoReturn

from judge import __version__
from judge.model import JudgeError, describe

Parser = argparse.ArgumentParser
TARGET = "a solution's path, a problem's name, or a whole part of that name"


def above_zero(kind: type[int] | type[float], most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < kind(text) <= most:
            raise argparse.ArgumentTypeError(f"must be above 0 and at most {most:,}")
        return kind(text)

    return number


def judging_flags(parser: Parser) -> None:
    add = parser.add_argument
    add("-j", "--jobs", type=above_zero(int, 256), metavar="N", help="default: the usable cores")
    add("-v", "--verbose", action="store_true", help="show every case, and what it printed")
    add("--python", metavar="INTERPRETER", help="such as pypy3; default: the base interpreter")
    add = parser.add_argument_group("settings that override problem.toml").add_argument
    add("--time-limit", type=float, metavar="S", help="CPU seconds, with no allowance added")
    add("--memory-limit", type=float, metavar="MB", help="with no allowance added")
    add("--style", help="stdin or function")
    add("--compare", metavar="MODE", help="exact, lines, baekjoon or tokens")
    add("--ignore-case", action="store_true", default=None)
    add("--tolerance", type=float, metavar="ERROR", help="absolute or relative, such as 1e-6")
    add("--checker", metavar="FILE")
    add("--interactor", metavar="FILE")
    add("--protocol", help="testlib or kattis")


def language_flag(parser: Parser) -> None:
    parser.add_argument("--lang", help="of the template: py (the default), cpp, c, java or js")


def run_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("targets", nargs="*", metavar="TARGET", help=f"{TARGET}; none means all")
    add("--cases", type=Path, metavar="DIR", help="take the cases from this folder")
    add("--case", action="append", metavar="GLOB", help="only the cases whose names match")
    add("--fail-fast", action="store_true", help="stop at the first failure")
    add("--watch", action="store_true", help="judge again after every save")
    add("--json", action="store_true", help="write the results as one JSON document")
    judging_flags(parser)


def new_arguments(parser: Parser) -> None:
    parser.add_argument("problem", metavar="PROBLEM", help="a name, or a problem's URL")
    language_flag(parser)


def add_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("target", metavar="TARGET", help=TARGET)
    add("name", nargs="?", metavar="NAME", help="default: the next free number")
    add("--input", metavar="FILE", help="- for standard input; default: paste it at a prompt")
    add("--output", metavar="FILE", help="default: paste it, or take the reference's answer")
    judging_flags(parser)


def import_arguments(parser: Parser) -> None:
    new_arguments(parser)
    parser.add_argument("file", metavar="FILE", help="a table or README.md; - for standard input")


def listen_arguments(parser: Parser) -> None:
    parser.add_argument("--port", type=int, default=10043, help="default: 10043")
    language_flag(parser)


def copy_arguments(parser: Parser) -> None:
    parser.add_argument("target", metavar="TARGET", help=TARGET)
    parser.add_argument("--print", action="store_true", help="write the source to standard output")
    parser.add_argument("--force", action="store_true", help="copy even if a check fails")
    judging_flags(parser)


def stress_arguments(parser: Parser) -> None:
    add = parser.add_argument
    add("target", metavar="TARGET", help=TARGET)
    add("--generator", type=Path, metavar="FILE", help="default: generator.* beside the cases")
    add("--generator-args", default="", metavar="ARGS", help="may place the seed with {seed}")
    add("--reference", type=Path, metavar="FILE", help="default: reference.* beside the cases")
    add("--runs", type=above_zero(int, 10**12), metavar="N", help="try N inputs, however long")
    add("--seconds", type=above_zero(float, 10**9), metavar="S", help="default: 10")
    add("--seed", type=int, metavar="N", help="of the first input; default: random")
    judging_flags(parser)


# name: what it does, an example, its arguments
COMMANDS: dict[str, tuple[str, str, Callable[[Parser], None]]] = {
    "run": ("judge solutions (the default)", "judge 9207 --case 'sample*'", run_arguments),
    "new": ("start a problem", "judge new baekjoon_1000 --lang cpp", new_arguments),
    "add": ("add a case and judge it", "judge add 1000", add_arguments),
    "import": (
        "make cases of an example table",
        "judge import programmers_42861 -",
        import_arguments,
    ),
    "listen": ("take problems from the browser", "judge listen", listen_arguments),
    "copy": ("check a solution and copy it", "judge copy 9207", copy_arguments),
    "stress": ("find a small counterexample", "judge stress 9207 --seconds 30", stress_arguments),
}


def overview() -> str:
    rows = (f"  {name:<7}{does:<32}{example}" for name, (does, example, _) in COMMANDS.items())
    return "\n".join(
        [
            "usage: judge [COMMAND] [ARGUMENTS]\n",
            "A local judge for Baekjoon, Programmers and similar sites.\n",
            *rows,
            "\n`judge COMMAND --help` lists a command's flags, `judge --version` the version.",
        ]
    )


def parse(command: str, words: list[str]) -> argparse.Namespace:
    does, example, declare = COMMANDS[command]
    parser = Parser(f"judge {command}", description=does, epilog=f"example: {example}")
    declare(parser)
    return parser.parse_intermixed_args(words)


def interrupt(number: int, _frame: object) -> NoReturn:
    """Unwind, so that everything is cleaned up, and let no second signal cut that short."""
    for each in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, signal.SIG_IGN)
    raise SystemExit(128 + number)


def main(words: list[str]) -> int:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")
    if words[:1] in (["-h"], ["--help"], ["--version"]):
        print(f"judge {__version__}" if words[0] == "--version" else overview())
        return 0
    command, *rest = words if words and words[0] in COMMANDS else ["run", *words]
    arguments = parse(command, rest)
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, interrupt)
    try:
        module = importlib.import_module(f"judge.commands.{command.replace('import', 'import_')}")
        status: int = module.main(arguments)
        sys.stdout.flush()
    except BrokenPipeError:  # the reader has left, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (JudgeError, OSError) as error:
        from judge.show.document import document
        from judge.show.terminal import Terminal

        Terminal(stderr=True).say(f"judge: {describe(error)}", "red")
        if getattr(arguments, "json", False):
            print(document([], describe(error)))
        return 2
    return status
