"""Function-style arguments for the drivers that have no JSON reader."""

import json
from typing import Any


def as_words(value: Any) -> bytes:
    """Words that each end in a space.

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
