"""One-line cures for common mistakes. To add one, write a function and put it in HINTS.

A wrong hint is worse than none, so each needs evidence from the failure, not only from the source.
"""

import re
from collections.abc import Callable
from typing import NamedTuple

from judge.languages.base import Language, Source, line_at
from judge.model import Finding, Grade, Verdict
from judge.problem.text import is_utf8

MISSING_FILE = r"FileNotFoundError|FileNotFoundException|NoSuchFileException|ENOENT"
OPENS_FILE = r'(?m)^(?!.*\bif\b).*?\b(?:freopen\s*\(|ifstream\s+\w+\s*[({])\s*"([^"/][^"]*)"'


class Evidence(NamedTuple):
    source: Source
    language: Language
    grade: Grade
    binary: bytes = b""  # of a compiled solution

    @property
    def shown(self) -> str:
        """The message, and what the report shows of the solution's output and errors."""
        written = (each for each in self.grade.excerpts if each.title not in ("input", "expected"))
        return "\n".join([self.grade.message, *(each.text for each in written)])

    def find(self, pattern: str) -> int | None:
        found = re.search(pattern, self.source.code)
        return line_at(self.source.code, found.start()) if found else None


def recursion_limit(evidence: Evidence) -> Finding | None:
    if not re.search(r"(?m)^RecursionError\b", evidence.shown):
        return None
    if evidence.find(r"(?m)^[^#\n]*\bsetrecursionlimit\("):
        return Finding(
            None, "the recursion passes even the limit that you set: check its base case"
        )
    cure = "if the recursion does end, add sys.setrecursionlimit(10**6) at the top"
    return Finding(None, f"Python stops at 1,000 nested calls: {cure}")


def leftover_file(evidence: Evidence) -> Finding | None:
    cure = "the site has no such file: read standard input, and remove this before you submit"
    if re.search(MISSING_FILE, evidence.shown):
        return Finding(evidence.grade.line, cure)
    # A name that is compiled in was not left out by an #ifdef or a comment.
    is_guarded = evidence.find(r"\bif\s*\(.*\b(fopen|access|getenv|is_open|good)\b")
    for found in () if is_guarded else re.finditer(OPENS_FILE, evidence.source.code):
        if found[1].encode(errors="replace") + b"\0" in evidence.binary:
            return Finding(line_at(evidence.source.code, found.start()), cure)
    return None


def leftover_breakpoint(evidence: Evidence) -> Finding | None:
    line = evidence.find(r"(?m)^[^#\n]*\b(breakpoint|set_trace)\(\)")
    if line and re.search(r"\(Pdb\)|BdbQuit|(?m:^> .*\(\d+\).*\(\))", evidence.shown):
        return Finding(line, "a breakpoint reads the case as commands: use it under `judge debug`")
    return None


def saved_as_cp949(evidence: Evidence) -> Finding | None:
    text = evidence.source.text
    is_about_text = r"(?i)utf-?8|unmappable|encoding|unicode|\ufffd"
    if is_utf8(text) or not re.search(is_about_text, evidence.shown):
        return None
    if "\ufffd" in text.decode("cp949", errors="replace"):
        return None
    line = evidence.find("[\udc80-\udcff]") if evidence.grade.verdict is Verdict.CE else None
    return Finding(line, "the file is saved as CP949 (EUC-KR): save it again as UTF-8")


def parameter_order(evidence: Evidence) -> Finding | None:
    settings = evidence.source.settings
    stored, own = list(settings.parameters), evidence.language.parameter_names(evidence.source)
    if settings.by_name or stored == own or sorted(stored) != sorted(own):
        return None
    return Finding(
        None,
        f"the cases give {', '.join(stored)}, but solution takes {', '.join(own)}: "
        "if that is the site's signature, add by_name = true to problem.toml",
    )


HINTS: tuple[Callable[[Evidence], Finding | None], ...] = (
    leftover_breakpoint,
    recursion_limit,
    leftover_file,
    saved_as_cp949,
    parameter_order,
)
