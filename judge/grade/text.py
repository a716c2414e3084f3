"""Grades standard output, and says where and how it first differs from the answer."""

import re
from collections.abc import Iterator
from itertools import chain, islice, zip_longest

from judge.find.text import composed, is_utf8, plain
from judge.grade import excerpts
from judge.grade.comparison import (
    NEWLINE,
    SPACE,
    Comparison,
    chunks,
    common_prefix,
    tokens,
    trimmed,
)
from judge.grade.evidence import unanswered
from judge.grade.leniency import lenient_hint, passes_with
from judge.model import Grade, Settings, Verdict
from judge.phrases import count, shortened

Span = tuple[int, int]


def compare_text(output: bytes, answer: bytes | None, settings: Settings) -> Grade:
    if answer is None:
        return unanswered("output", output)
    if not is_utf8(output):
        return Grade(Verdict.WA, "the output is not UTF-8", "", (excerpts.head("output", output),))
    texts = Comparison(trimmed(plain(output), settings), trimmed(answer, settings), settings)
    verdict = texts.verdict()
    return Grade(verdict) if verdict is Verdict.AC else explain(texts, verdict)


def explain(texts: Comparison, verdict: Verdict) -> Grade:
    def passes(settings: Settings) -> bool:
        return Comparison(texts.output, texts.answer, settings).verdict() is Verdict.AC

    # Folding keeps offsets, except for a few rare letters.
    output = texts.output if len(texts.output) == len(texts.got) else texts.got
    answer = texts.answer if len(texts.answer) == len(texts.wanted) else texts.wanted
    if texts.wrong_token is None:
        ours, theirs = gaps(texts)
        cause, hint = "the tokens are right, the spacing is not", passes_with('compare = "tokens"')
    else:
        ours, theirs = (token_span(t, texts.start, texts.wrong_token) for t in (output, answer))
        got, wanted = excerpts.start_of(output, *ours), excerpts.start_of(answer, *theirs)
        cause = f"expected {quoted(wanted)}, got {quoted(got)}"
        hint = look_alike_hint(got, wanted) or lenient_hint(texts.settings, passes)
    shown = excerpts.around("expected", answer, *theirs), excerpts.around("output", output, *ours)
    line = next(line.number for line in shown[1].lines if line.marked)
    start = excerpts.line_start(output, ours[0])
    column = len(output[start : ours[0]].decode(errors="replace")) + 1
    differing = differing_lines(texts)
    extent = f"{count(differing, 'line')} differ{'s' if differing == 1 else ''}"
    return Grade(verdict, f"line {line}, column {column}: {cause} ({extent})", hint, shown)


def gaps(texts: Comparison) -> Iterator[Span]:
    """Where the layouts part, in the output and in the answer."""
    shape = texts.shape(texts.got)
    same = shape[: common_prefix(shape, texts.shape(texts.wanted))]
    passed = sum(1 for _ in tokens(same, 0))
    for data in (texts.got, texts.wanted):
        gap = token_span(data, texts.start, passed - 1)[1] if passed else texts.start
        start = gap + len(same) - len(same.rstrip())
        found = re.compile(rb"[^\S\n]+|\S*").match(data, start)
        yield found.span() if found else (start, start)


def token_span(data: bytes, start: int, index: int) -> Span:
    """Where the token with this index from start lies; past the last one, the end."""
    for chunk in chunks(data, start, SPACE):
        if index < (size := len(chunk.split())):
            token = next(islice(re.finditer(rb"\S+", chunk), index, None))
            return start + token.start(), start + token.end()
        index, start = index - size, start + len(chunk)
    end = len(data) if data != b"\n" else 0
    return end, end


def differing_lines(texts: Comparison) -> int:
    start = excerpts.line_start(texts.got, texts.same)
    pairs = zip_longest(lines(texts.got, start), lines(texts.wanted, start))
    unequal = ((got or b"", wanted or b"") for got, wanted in pairs if got != wanted)
    if texts.settings.tolerance is None or texts.wrong_token is None:
        return sum(1 for _ in unequal)
    by_token = (zip_longest(a.split(), b.split(), fillvalue=b"") for a, b in unequal)
    return sum(texts.first_unequal(line) is not None for line in by_token)


def lines(data: bytes, start: int) -> Iterator[bytes]:
    return chain.from_iterable(chunk[:-1].split(b"\n") for chunk in chunks(data, start, NEWLINE))


def quoted(token: str) -> str:
    return f'"{shortened(token)}"' if token else "nothing more"


def look_alike_hint(got: str, wanted: str) -> str:
    if "\xa0" in wanted:
        return "the answer file holds a no-break space, as web pages add: make it a plain space"
    if got != wanted and composed(got) == composed(wanted):
        return "the letters look alike, but only one side has them composed (Unicode NFC)"
    return ""
