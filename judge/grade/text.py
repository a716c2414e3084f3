"""Compares standard output with the answer. Large texts are split a chunk at a time."""

import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from judge.find.text import composed, is_utf8, plain
from judge.grade import excerpts
from judge.grade.evidence import unanswered
from judge.grade.leniency import close, lenient_hint, passes_with
from judge.model import Grade, Settings, Verdict
from judge.phrases import count, shortened

CHUNK_BYTES = 2**18
SPACE, NEWLINE, TOKEN = re.compile(rb"\s"), re.compile(rb"\n"), re.compile(rb"\S+")
BLOT = bytes(byte if bytes([byte]).isspace() else ord("x") for byte in range(256))

Span = tuple[int, int]


def compare_text(output: bytes, answer: bytes | None, settings: Settings) -> Grade:
    if answer is None:
        return unanswered("output", output)
    if not is_utf8(output):
        return Grade(Verdict.WA, "the output is not UTF-8", "", (excerpts.head("output", output),))
    texts = Comparison(trimmed(plain(output), settings), trimmed(answer, settings), settings)
    verdict = texts.verdict()
    return Grade(verdict) if verdict is Verdict.AC else texts.explain(verdict)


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


def lines(data: bytes, start: int) -> Iterator[bytes]:
    return chain.from_iterable(chunk[:-1].split(b"\n") for chunk in chunks(data, start, NEWLINE))


def token_span(data: bytes, start: int, index: int) -> Span:
    """Where the token with this index from start lies; past the last one, the end."""
    for chunk in chunks(data, start, SPACE):
        if index < (size := len(chunk.split())):
            token = next(islice(TOKEN.finditer(chunk), index, None))
            return start + token.start(), start + token.end()
        index, start = index - size, start + len(chunk)
    end = len(data) if data != b"\n" else 0
    return end, end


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

    def gaps(self) -> list[Span]:
        """Where the layouts part, in the output and in the answer."""
        shape = self.shape(self.got)
        same = shape[: common_prefix(shape, self.shape(self.wanted))]
        tokens_before = sum(1 for _ in tokens(same, 0))
        spans = []
        for data in (self.got, self.wanted):
            gap = (
                token_span(data, self.start, tokens_before - 1)[1] if tokens_before else self.start
            )
            start = gap + len(same) - len(same.rstrip())
            found = re.compile(rb"[^\S\n]+|\S*").match(data, start)
            spans.append(found.span() if found else (start, start))
        return spans

    def differing_lines(self) -> int:
        start = excerpts.line_start(self.got, self.same)
        pairs = zip_longest(lines(self.got, start), lines(self.wanted, start))
        unequal = ((got or b"", wanted or b"") for got, wanted in pairs if got != wanted)
        if self.settings.tolerance is None or self.wrong_token is None:
            return sum(1 for _ in unequal)
        by_token = (zip_longest(a.split(), b.split(), fillvalue=b"") for a, b in unequal)
        return sum(self.first_unequal(line) is not None for line in by_token)

    def explain(self, verdict: Verdict) -> Grade:
        # Folding keeps offsets, except for a few rare letters.
        output = self.output if len(self.output) == len(self.got) else self.got
        answer = self.answer if len(self.answer) == len(self.wanted) else self.wanted
        if self.wrong_token is None:
            ours, theirs = self.gaps()
            cause, hint = (
                "the tokens are right, the spacing is not",
                passes_with('compare = "tokens"'),
            )
        else:
            ours, theirs = (
                token_span(text, self.start, self.wrong_token) for text in (output, answer)
            )
            got, wanted = excerpts.start_of(output, *ours), excerpts.start_of(answer, *theirs)
            cause = f"expected {quoted(wanted)}, got {quoted(got)}"
            hint = look_alike_hint(got, wanted) or lenient_hint(self.settings, self.passes)
        shown = (
            excerpts.around("expected", answer, *theirs),
            excerpts.around("output", output, *ours),
        )
        line = next(line.number for line in shown[1].lines if line.marked)
        column = (
            len(output[excerpts.line_start(output, ours[0]) : ours[0]].decode(errors="replace")) + 1
        )
        differing = self.differing_lines()
        extent = f"{count(differing, 'line')} differ{'s' if differing == 1 else ''}"
        return Grade(verdict, f"line {line}, column {column}: {cause} ({extent})", hint, shown)

    def passes(self, settings: Settings) -> bool:
        return Comparison(self.output, self.answer, settings).verdict() is Verdict.AC


def quoted(token: str) -> str:
    return f'"{shortened(token)}"' if token else "nothing more"


def look_alike_hint(got: str, wanted: str) -> str:
    if "\xa0" in wanted:
        return "the answer file holds a no-break space, as web pages add: make it a plain space"
    if got != wanted and composed(got) == composed(wanted):
        return "the letters look alike, but only one side has them composed (Unicode NFC)"
    return ""
