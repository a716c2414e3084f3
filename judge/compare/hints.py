"""Hints for a wrong answer that is nearly right."""

import re
import unicodedata
from collections.abc import Callable

from judge.model import Settings
from judge.phrases import count
from judge.problem.text import composed

SUGGESTED_TOLERANCES = ("1e-9", "1e-6", "1e-4", "1e-2")
MAX_DEBUG_LINES = 1000
MAX_SEARCHED_BYTES = 2**18
# Cyrillic and Greek letters, and dashes, above the ASCII characters that they pass for.
LOOKALIKES = str.maketrans(
    "асеорхуіјѕАВСЕНКМОРТХΑΒΕΖΗΙΚΜΝΟΡΤΥΧο−–‐",
    "aceopxyijsABCEHKMOPTXABEZHIKMNOPTYXo---",
)


def look_alike_hint(got: str, wanted: str) -> str:
    if got == wanted:
        return ""
    if "\xa0" in wanted and got in (wanted.replace("\xa0", " "), wanted.partition("\xa0")[0]):
        return "the answer file holds a no-break space, as web pages add: make it a plain space"
    if composed(got) == composed(wanted):
        side = "the answer" if got == composed(got) else "the solution"
        return (
            f"the letters look the same, but {side} has them decomposed, "
            "as ㅎ ㅏ ㄴ for 한: type them again, or normalise them to NFC"
        )
    if got.translate(LOOKALIKES) != wanted.translate(LOOKALIKES):
        return ""
    ours, theirs = next(pair for pair in zip(got, wanted, strict=True) if pair[0] != pair[1])
    return (
        f"the letters only look alike: the solution has {unicodedata.name(ours)} "
        f"where the answer has {unicodedata.name(theirs)}"
    )


def lenient_hint(settings: Settings, passes: Callable[[Settings], bool]) -> str:
    changes = {"ignore_case = true": settings._replace(ignore_case=True)}
    for text in SUGGESTED_TOLERANCES:
        if float(text) > (settings.tolerance or 0):
            changes[f"tolerance = {text}"] = settings._replace(tolerance=float(text))
    for change, changed in changes.items():
        if changed != settings and passes(changed):
            return passes_with(change)
    return ""


def passes_with(change: str) -> str:
    return f"this passes with {change} in problem.toml, if the problem allows that"


def debug_line_hint(output: bytes, answer: bytes) -> str:
    """For the whole answer among other lines, which look like none of its own."""

    def look(line: bytes) -> bytes:
        words = re.sub(rb"[A-Za-z\x80-\xff]+", b"a", line)
        return re.sub(rb"(?:-?[\d.]+ ?)+", b"0", words)

    spare = output.count(b"\n") - answer.count(b"\n")
    if not 0 < spare <= MAX_DEBUG_LINES or len(answer) > MAX_SEARCHED_BYTES:
        return ""
    wanted, extra = answer.splitlines()[::-1], {}
    looks = set(map(look, wanted))
    for number, line in enumerate(output.splitlines(), 1):
        if wanted and line == wanted[-1]:
            wanted.pop()
        elif line:
            extra[number] = line
    unlike = [number for number, line in extra.items() if look(line[:200]) not in looks]
    if wanted or not unlike:
        return ""
    others = f" and {count(len(extra) - 1, 'other line')}" if len(extra) > 1 else ""
    return (
        f"the output is right without line {unlike[0]}{others}: "
        "remove debug prints, or send them to standard error"
    )
