"""What the judge and a function-style driver say to each other.

A driver is given two paths. It reads the arguments from the first, and writes to the second a
line with a tag and the CPU seconds that it spent itself, followed by:

returned   the value as JSON
odd        a description of a value that JSON cannot hold
misfit     why the arguments do not fit the signature
missing    why there is nothing to call
"""

import json
import marshal
from collections.abc import Callable
from typing import Any, NamedTuple

from judge.build.program import Program
from judge.model import JudgeError


class Driver(NamedTuple):
    """How a language's solution(...) gets called."""

    encode: Callable[[list[Any]], bytes]
    files: tuple[str, ...]  # from drivers/, placed beside the source
    compiled: tuple[str, ...] = ("{source}",)  # what {source} stands for in `compile`
    entry: str = "{source}"  # and in `run`


class Reply(NamedTuple):
    tag: str
    driver_s: float
    body: bytes


def read_reply(result: bytes | None) -> Reply | None:
    head, _, body = (result or b"").partition(b"\n")
    try:
        tag, seconds = head.decode().split()
        return Reply(tag, float(seconds), body)
    except ValueError:
        return None


def as_marshal(arguments: list[Any]) -> bytes:
    return marshal.dumps(arguments, 2)  # the version that every Python reads


def as_json(arguments: list[Any]) -> bytes:
    return json.dumps(arguments).encode()


def as_words(value: Any) -> bytes:
    """Words that each end in a space: `[2 1 2 ` is a list of two, `"2 ab ` a text of two bytes."""
    if isinstance(value, str):
        data = value.encode(errors="surrogatepass")
        return b'"%d %s ' % (len(data), data)
    if isinstance(value, dict):
        return b"object "
    if not isinstance(value, list):
        return json.dumps(value).encode() + b" "
    if value and {str, list, dict}.isdisjoint(map(type, value)):
        return b"[%d %s " % (len(value), json.dumps(value, separators=(" ", ""))[1:-1].encode())
    return b"[%d %s" % (len(value), b"".join(map(as_words, value)))


PYTHON_DRIVER = Driver(as_marshal, ("call.py",))
DRIVER_BY_LANGUAGE = {
    "python": PYTHON_DRIVER,
    "pypy": PYTHON_DRIVER,
    "cpp": Driver(as_words, ("call.cpp", "wire.cpp", "wire.hpp"), ("call.cpp", "wire.cpp")),
    "java": Driver(as_words, ("JudgeCall.java",), ("{source}", "JudgeCall.java")),
    "javascript": Driver(as_json, ("call.js",), entry="call.js"),
}


def driver_for(program: Program) -> Driver:
    driver = DRIVER_BY_LANGUAGE.get(program.language.name)
    # Python's driver needs the launcher, which a `run` from judge.toml replaces.
    if not driver or (driver is PYTHON_DRIVER and program.language.run):
        raise JudgeError(f'{program.path}: this language is judged with style = "stdin" only')
    return driver
