"""Decides whether two texts match under a mode. Large ones are split a chunk at a time."""

import re
from collections.abc import Iterator
from itertools import chain, zip_longest

from judge.grade import excerpts
from judge.grade.leniency import close
from judge.model import Settings, Verdict

CHUNK_BYTES = 2**18
SPACE, NEWLINE = re.compile(rb"\s"), re.compile(rb"\n")
BLOT = bytes(byte if bytes([byte]).isspace() else ord("x") for byte in range(256))


def trimmed(data: bytes, settings: Settings) -> bytes:
    """Ends in one newline and, unless the mode is exact, has no blanks at the end of a line."""
    if not data.endswith(b"\n"):
        data += b"\n"
    if settings.compare == "exact":
        return data
    if b"\t" in data or b" " in data:
        data = b"".join(map(without_trailing_blanks, chunks(data, 0, NEWLINE)))
    return data.rstrip(b"\n") + b"\n" if data.endswith(b"\n\n") else data


def without_trailing_blanks(chunk: bytes) -> bytes:
    shorter = chunk.replace(b" \n", b"\n")
    if (len(shorter) < len(chunk) and b" \n" in shorter) or b"\t" in shorter:
        return b"\n".join([line.rstrip(b" \t") for line in shorter.split(b"\n")])
    return shorter


def chunks(data: bytes, start: int, boundary: re.Pattern[bytes]) -> Iterator[bytes]:
    while start < len(data):
        found = boundary.search(data, start + CHUNK_BYTES)
        end = found.end() if found else len(data)
        yield data[start:end]
        start = end


def tokens(data: bytes, start: int) -> Iterator[bytes]:
    return chain.from_iterable(map(bytes.split, chunks(data, start, SPACE)))


def common_prefix(one: bytes, other: bytes) -> int:
    same, step, shorter = 0, CHUNK_BYTES, min(len(one), len(other))
    while step:
        while same + step <= shorter and one[same : same + step] == other[same : same + step]:
            same += step
        step //= 2
    return same


def folded(data: bytes) -> bytes:
    return data.lower() if data.isascii() else data.decode().lower().encode()


class Comparison:
    """Two trimmed texts. All work starts at the first token in which they differ."""

    def __init__(self, output: bytes, answer: bytes, settings: Settings) -> None:
        self.output, self.answer, self.settings = output, answer, settings
        self.got = folded(output) if settings.ignore_case else output
        self.wanted = folded(answer) if settings.ignore_case else answer
        self.same = common_prefix(self.got, self.wanted)
        line = excerpts.line_start(self.got, self.same)
        self.start = max(line, self.got.rfind(b" ", line, self.same) + 1)
        self.wrong_token: int | None = None

    def verdict(self) -> Verdict:
        if self.got == self.wanted or self.layout(self.got) == self.layout(self.wanted):
            return Verdict.AC
        pairs = zip_longest(
            tokens(self.got, self.start), tokens(self.wanted, self.start), fillvalue=b""
        )
        self.wrong_token = self.first_unequal(pairs)
        if self.wrong_token is not None:
            return Verdict.WA
        if self.settings.compare == "tokens" or self.shape(self.got) == self.shape(self.wanted):
            return Verdict.AC
        return Verdict.PE

    def first_unequal(self, pairs: Iterator[tuple[bytes, bytes]]) -> int | None:
        tolerance = self.settings.tolerance
        for index, (got, wanted) in enumerate(pairs):
            if got != wanted and (tolerance is None or not close(got, wanted, tolerance)):
                return index
        return None

    def layout(self, data: bytes) -> bytes:
        data = data[self.start :]
        return data.replace(b"\n", b" ") if self.settings.compare == "baekjoon" else data

    def shape(self, data: bytes) -> bytes:
        """The layout, with each token as one x if equal tokens can differ in length."""
        shape = self.layout(data)
        if self.settings.tolerance is not None:
            shape = shape.translate(BLOT)
            while b"xx" in shape:
                shape = shape.replace(b"xxxxxxxx", b"x").replace(b"xx", b"x")
        return shape
