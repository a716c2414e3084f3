"""Commands for the user to run next, ready to paste into a shell."""

import glob
import os
import shlex
import shutil
import sys
from argparse import Namespace
from functools import cache

from judge.find.settings import RULES
from judge.model import Solution


@cache
def program() -> str:
    """How this user starts the judge: after `make judge` it is not on the PATH."""
    script = os.path.join(os.path.dirname(sys.executable), "judge")
    if shutil.which("judge"):
        return "judge"
    path = script if os.path.exists(script) else sys.executable
    shortest = min(path, os.path.join(".", os.path.relpath(path)), key=len)
    return shlex.quote(shortest) + ("" if path == script else " -m judge")


def run_command(problem: str) -> str:
    return f"{program()} run {shlex.quote(problem)}"


def rerun_command(arguments: Namespace, solution: Solution, case: str) -> str:
    given = {key: value for key, value in vars(arguments).items() if value is not None}
    given["case"] = glob.escape(case)
    words = [str(solution.path)]
    if words[0].startswith("-"):
        words[0] = f"./{words[0]}"
    for key in filter(given.__contains__, ("cases", "case", "python", *RULES)):
        flag, value = f"--{key.replace('_', '-')}", given[key]
        if value is True:
            words.append(flag)
        else:
            text = str(value).removesuffix(".0") if isinstance(value, float) else str(value)
            words += [f"{flag}={text}"] if text.startswith("-") else [flag, text]
    return f"{program()} {shlex.join(words)}"
