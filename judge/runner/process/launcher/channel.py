"""Messages between the judge and a launcher, in a format that every Python version reads."""

from __future__ import annotations

import marshal
import os
import select

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

MARSHAL_VERSION = 4  # since Python 3.4


class Cancelled(Exception):
    """The judge has cancelled its jobs, or is gone."""


class Waiter:
    """Waits for a pipe to hold data, for as long as the judge's lifeline stays open."""

    def __init__(self, pipe: int, lifeline: int) -> None:
        self.pipe = pipe
        self.poll = select.poll()
        self.poll.register(pipe, select.POLLIN)
        self.poll.register(lifeline, select.POLLIN)

    def wait(self, timeout_s: float | None = None) -> bool:
        ready = self.poll.poll(None if timeout_s is None else max(0.0, timeout_s) * 1000)
        for pipe, _ in ready:
            if pipe != self.pipe:
                raise Cancelled
        return bool(ready)


def send(pipe: int, message: Any) -> None:
    body = marshal.dumps(message, MARSHAL_VERSION)
    write_all(pipe, len(body).to_bytes(4, "big") + body)


def receive(pipe: int) -> Any:
    """Raises EOFError if the other end has closed."""
    return marshal.loads(read_up_to(pipe, int.from_bytes(read_up_to(pipe, 4), "big")))


def write_all(descriptor: int, data: bytes) -> None:
    while data:
        data = data[os.write(descriptor, data) :]


def read_up_to(descriptor: int, size: int) -> bytes:
    """Fewer bytes only at the end."""
    data = b""
    while len(data) < size and (chunk := os.read(descriptor, size - len(data))):
        data += chunk
    return data
