"""The words that the stages share."""

from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

MB = 2**20


class JudgeError(Exception):
    """The judge cannot do its job. The message names the file, the cause and if possible a cure."""


class CompileError(Exception):
    def __init__(self, summary: str, diagnostics: str = "") -> None:
        self.summary = summary
        self.diagnostics = diagnostics


def describe(error: JudgeError | OSError) -> str:
    if isinstance(error, OSError) and error.filename:
        return f"{error.filename}: {error.strerror}"
    return str(error)


class Verdict(StrEnum):
    AC = "AC"
    WA = "WA"
    PE = "PE"
    TLE = "TLE"
    MLE = "MLE"
    OLE = "OLE"
    RE = "RE"
    CE = "CE"
    NA = "NA"
    JE = "JE"

    @property
    def failed(self) -> bool:
        return self not in (Verdict.AC, Verdict.NA)


class Settings(NamedTuple):
    """One field for each key of problem.toml."""

    site: str | None = None
    url: str | None = None
    style: str = "stdin"
    time_limit: float = 2
    memory_limit: float = 256
    extra_time: bool = True
    extra_memory: bool = True
    output_limit: float | None = None
    compare: str = "lines"
    ignore_case: bool = False
    tolerance: float | None = None
    checker: Path | None = None
    interactor: Path | None = None
    protocol: str = "testlib"


class Solution(NamedTuple):
    path: Path
    problem: str
    folder: Path  # of the problem's cases; need not exist


class CaseFiles(NamedTuple):
    name: str
    input: Path
    answer: Path | None
    fault: str = ""  # why these files make no case


class Case(NamedTuple):
    """A case in memory, as clean UTF-8. The two origins name its halves in messages."""

    name: str
    input: bytes
    answer: bytes | None
    input_origin: str = "the input"
    answer_origin: str = "the answer"


class Line(NamedTuple):
    """A line of an excerpt, split around the part to highlight."""

    before: str
    marked: str = ""
    after: str = ""
    number: int | None = None


class Excerpt(NamedTuple):
    """A short piece of a text of any size, and the counts of lines cut above and below it."""

    title: str
    lines: tuple[Line, ...]
    cut_above: int = 0
    cut_below: int = 0


class Grade(NamedTuple):
    verdict: Verdict
    message: str = ""
    hint: str = ""
    excerpts: tuple[Excerpt, ...] = ()


class Usage(NamedTuple):
    cpu_s: float = 0
    wall_s: float = 0
    memory_kb: int = 0


class CaseResult(NamedTuple):
    name: str
    grade: Grade
    usage: Usage = Usage()


class SolutionResult(NamedTuple):
    solution: Solution
    cases: tuple[CaseResult, ...] = ()
    time_limit: float = 0  # in force: with the language's allowance
    memory_limit: float = 0
    fault: Grade | None = None  # why no case could run
    skipped: str = ""  # why there was nothing to judge

    @property
    def grade(self) -> Grade:
        """JE if any case is, else the first failure, else NA, else AC."""
        rank = {Verdict.JE: 0, Verdict.NA: 2, Verdict.AC: 3}
        grades = (case.grade for case in self.cases)
        return self.fault or min(grades, key=lambda grade: rank.get(grade.verdict, 1))
