"""What the judge and a function-style driver say to each other.

A driver is given two paths. It reads the arguments from the first, and writes to the second a
line with a tag and the CPU seconds that it spent itself. The tag says what follows that line.
Any further words name the arguments. If solution has the same names, it gets them in its own order.
"""

import json
from enum import StrEnum
from typing import Any, NamedTuple


class Tag(StrEnum):
    RETURNED = "returned"  # the value as JSON
    NOT_JSON = "not-json"  # a description of a value that JSON cannot hold
    WRONG_COUNT = "wrong-count"  # how many arguments solution takes
    WRONG_TYPE = "wrong-type"  # which argument does not fit the signature
    MISSING = "missing"  # why there is nothing to call


class Reply(NamedTuple):
    tag: Tag
    driver_s: float
    body: bytes


def read_reply(result: bytes | None) -> Reply | None:
    head, _, body = (result or b"").partition(b"\n")
    try:
        tag, seconds = head.decode().split()
        return Reply(Tag(tag), float(seconds), body)
    except ValueError:
        return None


def as_words(value: Any) -> bytes:
    """For drivers with no JSON reader: words that each end in a space.

    `[2 1 2 ` is a list of two numbers, and `"2 ab ` is a text of two bytes.
    """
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
