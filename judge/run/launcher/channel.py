"""Messages between the judge and a launcher, in a format that every Python version reads."""

from __future__ import annotations

import marshal
import os

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARSHAL_VERSION = 2


def send(pipe: int, message: Any) -> None:
    body = marshal.dumps(message, MARSHAL_VERSION)
    data = len(body).to_bytes(4, "big") + body
    while data:
        data = data[os.write(pipe, data) :]


def receive(pipe: int) -> Any:
    return marshal.loads(read_exactly(pipe, int.from_bytes(read_exactly(pipe, 4), "big")))


def read_exactly(pipe: int, size: int) -> bytes:
    data = b""
    while len(data) < size:
        chunk = os.read(pipe, size - len(data))
        if not chunk:
            raise EOFError
        data += chunk
    return data
