"""One-line cures for common mistakes. To add one, write a function and put it in HINTS.

A wrong hint is worse than none, so each needs evidence from the failure, not only from the source.
"""

import re
from pathlib import Path
from typing import NamedTuple

from judge.languages.base import Program, line_at
from judge.model import Finding, Grade, SolutionResult, Verdict
from judge.problem.text import is_utf8

MISSING_FILE = r"FileNotFoundError|FileNotFoundException|NoSuchFileException|ENOENT"
CHECKS_FILE = r"\bif\s*\(.*\b(fopen|access|getenv|is_open|good)\b"
OPENS_FILE = r'(?m)^(?!.*\bif\b).*?\b(?:freopen\s*\(|ifstream\s+\w+\s*[({])\s*"([^"/][^"]*)"'


class Evidence(NamedTuple):
    program: Program
    result: SolutionResult
    grade: Grade  # of the failure to explain

    @property
    def shown(self) -> str:
        """The message, and what the report shows of the solution's output and errors."""
        written = (each for each in self.grade.excerpts if each.title not in ("input", "expected"))
        return "\n".join([self.grade.message, *(each.text for each in written)])

    def find(self, pattern: str) -> int | None:
        found = re.search(pattern, self.program.code)
        return line_at(self.program.code, found.start()) if found else None


def recursion_limit(evidence: Evidence) -> Finding | None:
    if not re.search(r"(?m)^RecursionError\b", evidence.shown):
        return None
    if evidence.find(r"(?m)^[^#\n]*\bsetrecursionlimit\("):
        return Finding(None, "the recursion goes past the limit that you set: check its base case")
    cure = "if the recursion does end, add sys.setrecursionlimit(10**6) at the top"
    return Finding(None, f"Python stops at 1,000 nested calls: {cure}")


def leftover_file(evidence: Evidence) -> Finding | None:
    cure = "the site has no such file: read standard input, and remove this before you submit"
    if re.search(MISSING_FILE, evidence.shown):
        return Finding(evidence.grade.line, cure)
    # A name that is compiled in was not left out by an #ifdef or a comment.
    if (program := evidence.program).is_native and not evidence.find(CHECKS_FILE):
        for found in re.finditer(OPENS_FILE, program.code):
            if found[1].encode(errors="replace") + b"\0" in Path(program.argv[0]).read_bytes():
                return Finding(line_at(program.code, found.start()), cure)
    return None


def leftover_breakpoint(evidence: Evidence) -> Finding | None:
    line = evidence.find(r"(?m)^[^#\n]*\b(breakpoint|set_trace)\(\)")
    if line and re.search(r"\(Pdb\)|BdbQuit|(?m:^> .*\(\d+\).*\(\))", evidence.shown):
        return Finding(line, "a breakpoint reads the case as commands: use it under `judge debug`")
    return None


def saved_as_cp949(evidence: Evidence) -> Finding | None:
    text = evidence.program.text
    is_about_text = r"(?i)utf-?8|unmappable|encoding|unicode|\ufffd"
    if is_utf8(text) or not re.search(is_about_text, evidence.shown):
        return None
    if "\ufffd" in text.decode("cp949", errors="replace"):
        return None
    line = evidence.find("[\udc80-\udcff]") if evidence.grade.verdict is Verdict.CE else None
    return Finding(line, "the file is saved as CP949 (EUC-KR): save it again as UTF-8")


def missing_quotes(evidence: Evidence) -> Finding | None:
    """Some example tables show their string results without quotes."""
    failures = [case.grade for case in evidence.result.cases if case.grade.verdict.failed]
    if not failures or not all(grade.lacks_quotes for grade in failures):
        return None
    return Finding(
        None,
        "every failure differs only by quotes. If the problem returns a string, its table left "
        "them out: add returns_string = true to problem.toml",
    )


HINTS = (
    *(leftover_breakpoint, recursion_limit, leftover_file, saved_as_cp949),
    missing_quotes,
)
