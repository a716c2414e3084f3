"""The command line. A command's module, and the libraries it needs, load only when it is called."""

import importlib
import io
import os
import signal
import sys
import warnings
from argparse import ArgumentParser
from typing import NoReturn

from judge import __version__
from judge.model import JudgeError, describe
from judge.show.terminal import Terminal

# name: what it does, an example
COMMANDS = {
    "run": ("judge solutions (the default)", "judge 9207 --case 'sample*'"),
    "debug": ("run one input at the terminal", "judge debug 9207 --debugger"),
    "new": ("start a problem", "judge new baekjoon_1000 --lang cpp"),
    "add": ("add a case and judge it", "judge add 1000"),
    "import": ("take cases from a pasted page", "judge import programmers_42861 -"),
    "listen": ("take problems from the browser", "judge listen"),
    "copy": ("check a solution and copy it", "judge copy 9207"),
    "stress": ("find a small counterexample", "judge stress 9207 --seconds 30"),
}
HELP = """\
usage: judge [COMMAND] [ARGUMENTS]

A local judge for Baekjoon, Programmers and similar sites.

{}
`judge COMMAND --help` lists a command's flags, `judge --version` the version."""


def interrupt(number: int, _frame: object) -> NoReturn:
    """Unwind, so that everything is cleaned up, and let no second signal cut that short."""
    for each in (signal.SIGTERM, signal.SIGHUP):
        signal.signal(each, signal.SIG_IGN)
    raise SystemExit(128 + number)


def prepare_streams() -> None:
    """A closed stream becomes an empty one, or the next file to be opened would take its place."""
    for name, mode in (("stdin", "r"), ("stdout", "w"), ("stderr", "w")):
        if getattr(sys, name) is None:
            setattr(sys, name, open(os.open(os.devnull, os.O_RDWR), mode))  # noqa: SIM115
        if mode == "w" and isinstance(stream := getattr(sys, name), io.TextIOWrapper):
            stream.reconfigure(errors="backslashreplace")


def dispatch(words: list[str]) -> int:
    if words[:1] in (["-h"], ["--help"], ["--version"]):
        rows = (f"  {name:<7}{does:<32}{example}\n" for name, (does, example) in COMMANDS.items())
        print(f"judge {__version__}" if words[0] == "--version" else HELP.format("".join(rows)))
        return 0
    name, *rest = words if words and words[0] in COMMANDS else ["run", *words]
    command = importlib.import_module(f"judge.commands.{name.replace('import', 'import_')}")
    does, example = COMMANDS[name]
    parser = ArgumentParser(f"judge {name}", description=does, epilog=f"example: {example}")
    command.declare(parser)
    return int(command.main(parser.parse_intermixed_args(rest)))


def main(words: list[str]) -> int:
    prepare_streams()
    warnings.simplefilter("ignore", SyntaxWarning)  # about solutions, which the judge parses
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, interrupt)
    try:
        try:
            return dispatch(words)
        finally:
            sys.stdout.flush()
    except BrokenPipeError:  # the reader has left, as `head` does
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        return 128 + signal.SIGPIPE
    except (JudgeError, OSError) as error:
        Terminal(stderr=True).say(f"judge: {describe(error)}", "red")
        return 2
