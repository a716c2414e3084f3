"""Reads the samples and limits in the text of a Baekjoon page, or of another with such headings."""

import re
from itertools import takewhile
from typing import Any, NamedTuple

from judge.author.files import Imported, sample
from judge.author.statement import HANGUL
from judge.model import JudgeError
from judge.problem.settings import RULES, check

HEADING = re.compile(
    r"(?i)(?P<margin>[ \t]*(?:(?://|\*|#) ?)?)[#* ]*"
    r"(?:예제 ?|sample )(?P<half>입력|출력|input|output) ?#?\d* *(?:복사|copy)?[*:\s]*"
)
NEXT_SECTION = re.compile(
    r"(?i)[#* ]*(힌트|노트|출처|알고리즘 분류|비슷한 문제|채점 및 기타 정보|서브태스크|예제 설명"
    r"|제출할 수 있는 언어|(시간 |메모리 )?제한|메모|첨부|점수|Baekjoon Online Judge"
    r"|hints?|notes?|source|(sample )?explanation)( #?\d+)?[*:\s]*|\s*(\*/|'''|\"\"\")\s*"
)
DECORATION = re.compile(r"(?i)\s*(복사|copy|-{3,}|={3,})?\s*")
FENCE = re.compile(r"\s*(```|~~~)\w*\s*")
LIMITS = re.compile(r"(\d+(?:\.\d+)?) ?초( \([^)]*\))?[\t |]+(\d+) ?MB( \([^)]*\))?")
# Words at the top of the page, and what each means here.
NOTES = {
    "스페셜 저지": "several answers may be right, so a WA here may be wrong. Set a tolerance for "
    "decimals, or else write a checker, as docs/checkers.md shows",
    "인터랙티브": "the samples are only transcripts. See docs/checkers.md for interactors",
    "하단 참고": "some languages have limits of their own, at the foot of the page. "
    "Those were not read: put yours in problem.toml",
}


class Half(NamedTuple):
    """A sample's input or output: its heading, and the lines up to the next one."""

    heading: str
    is_input: bool
    lines: list[str]


def read_page(text: str, origin: str) -> Imported | None:
    halves = find_halves(without_margin(text.split("\n")))
    limits = LIMITS.search(text) if "메모리 제한" in text else None
    if not halves and limits:
        raise JudgeError(
            f"{origin}: found limits but no 예제 입력. Select all of the page, and copy it"
        )
    if not halves:
        return None
    drop_decorations(halves)
    notes: list[str] = []
    cases, given = [], ""
    for half, following in zip(halves, [*halves[1:], None], strict=True):
        if half.is_input and (not following or following.is_input):
            raise JudgeError(f"{origin}: {half.heading} has no output after it")
        if (lines := fenced(half.lines)) is None:
            lines = half.lines if half.is_input else answer_lines(half, notes)
        content = "\n".join(lines).rstrip("\n")
        if not half.is_input:
            cases.append(sample(given, content, origin))
        given = content if half.is_input else ""
    settings = {**(read_limits(limits) if limits else {}), "style": "stdin"}
    check(settings, RULES, origin)
    top = text[: limits.end()] if limits else text
    notes += [f"{words}: {note}" for words, note in NOTES.items() if words in top]
    site = "baekjoon" if limits or HANGUL.search(halves[0].heading) else None
    return Imported(cases, settings, notes, site)


def without_margin(lines: list[str]) -> list[str]:
    """A page that was kept in a comment has the same mark or indent before every line."""
    headings = [n for n, line in enumerate(lines) if HEADING.fullmatch(line)]
    if not headings or not (found := HEADING.fullmatch(lines[headings[0]])):
        return lines
    margin = found["margin"]

    def has_margin(line: str) -> bool:
        return line.startswith(margin) or line.strip() in ("", margin.strip())

    kept = list(takewhile(has_margin, lines[headings[0] :]))
    last_sample = kept[headings[-1] - headings[0] + 1 :]
    return [line[len(margin) :] for line in kept] if "".join(last_sample).strip() else lines


def find_halves(lines: list[str]) -> list[Half]:
    halves: list[Half] = []
    for line in lines:
        if found := HEADING.fullmatch(line):
            halves.append(Half(line.strip(" #*"), found["half"].lower() in ("입력", "input"), []))
        elif halves:
            halves[-1].lines.append(line)
    return halves


def drop_decorations(halves: list[Half]) -> None:
    """A blank line or a Copy button comes from the page only if every heading has one."""
    while filled := [half for half in halves if "".join(half.lines).strip()]:
        if not all(DECORATION.fullmatch(half.lines[0]) for half in filled):
            return
        for half in filled:
            del half.lines[0]


def fenced(lines: list[str]) -> list[str] | None:
    first = next((n for n, line in enumerate(lines) if line.strip()), None)
    if first is None:
        return []
    if not FENCE.fullmatch(lines[first]):
        return None
    return list(takewhile(lambda line: not FENCE.fullmatch(line), lines[first + 1 :]))


def answer_lines(half: Half, notes: list[str]) -> list[str]:
    """Up to the next section, or to the explanation that Baekjoon prints with no heading."""
    lines = list(takewhile(lambda line: not NEXT_SECTION.fullmatch(line), half.lines))
    korean = next((n for n, line in enumerate(lines) if HANGUL.search(line)), 0)
    if not "".join(lines[:korean]).strip():
        return lines
    notes.append(f"took the Korean text after {half.heading} as an explanation, and left it out")
    return lines[:korean]


def read_limits(found: re.Match[str]) -> dict[str, Any]:
    seconds = float(found[1]) if "." in found[1] else int(found[1])
    settings: dict[str, Any] = {"time_limit": seconds, "memory_limit": int(found[3])}
    if "추가 시간 없음" in (found[2] or ""):
        settings["extra_time"] = False
    if "추가 메모리 없음" in (found[4] or ""):
        settings["extra_memory"] = False
    return settings
