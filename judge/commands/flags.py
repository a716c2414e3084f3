"""The flags of every command that judges, and the options that they stand for."""

from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable

from judge.find.settings import RULES, check
from judge.session import Options

TARGET = "a solution's path, a problem's name, or a whole part of that name"


def above_zero(kind: type[int] | type[float], most: float) -> Callable[[str], float]:
    def number(text: str) -> float:
        if not 0 < kind(text) <= most:
            raise ArgumentTypeError(f"must be above 0 and at most {most:,}")
        return kind(text)

    return number


def judging_flags(parser: ArgumentParser) -> None:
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


def options_from(arguments: Namespace) -> Options:
    given = {key: value for key, value in vars(arguments).items() if value is not None}
    flags = {key: given[key] for key in RULES if key in given}
    check(flags, RULES, "the command line")
    return Options(flags, **{key: given[key] for key in Options._fields if key in given})
