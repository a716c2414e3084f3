"""Pairs the files of a problem's folder into cases."""

import os
import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from itertools import chain
from pathlib import Path
from typing import NamedTuple

from judge.model import Case, CaseFiles, JudgeError, Solution
from judge.problem.text import composed, read_clean

LIMITS_FOLDER = "limits/"  # its inputs need no answer
BY_EXTENSION = re.compile(r"(.+)\.(in|out|ans)(\.txt)?", re.IGNORECASE | re.DOTALL)
BY_PREFIX = re.compile(r"(.*/|)(in|out)put([-_ ]?\d*)\.txt", re.IGNORECASE | re.DOTALL)
HALF_WORD = r"(?:(?<![A-Za-z])|(?=[A-Z][a-z]))(?i:input|in|output|out|answer|ans)(?![a-z])"
POLYGON_NAME = r"((?:.*/)?\d+)(\.a)?"
SOURCE_SUFFIXES = {".py", ".c", ".cc", ".cpp", ".cxx", ".java", ".js", ".go", ".kt", ".rs", ".sh"}
ARCHIVE_SUFFIXES = {".zip", ".gz", ".tgz", ".tar", ".7z", ".rar", ".xz", ".bz2"}
NOT_DATA = SOURCE_SUFFIXES | ARCHIVE_SUFFIXES | {".h", ".hpp", ".class", ".toml", ".md", ".png"}
EXECUTABLE_MAGIC = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")

Files = dict[str, Path]  # by their path from the problem's folder, such as 'big/1.in'
Place = tuple[str, bool]  # what a file has in common with its other half; whether it is the input


class Halves(NamedTuple):
    """The files that claim to be the input and the answer of one case."""

    inputs: Files
    answers: Files


def natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def visible_files(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[tuple[str, Path]]:
    """Each file below folder, with its path from there."""
    for entry in list(os.scandir(folder)) if folder.is_dir() else ():
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if not entry.is_dir():
            yield entry.name, folder / entry.name
        elif not any(map(Path(entry).samefile, (*above, folder))):  # a link that loops
            for name, path in visible_files(folder / entry.name, (*above, folder)):
                yield f"{entry.name}/{name}", path


def files_of(solution: Solution) -> Files:
    """The files that may be cases. Below a lone file, only limits/ is searched."""
    folder = solution.folder
    if not solution.is_lone:
        return dict(visible_files(folder))
    beside = {path.name: path for path in folder.glob("[!.]*") if path.is_file()}
    below = visible_files(folder / LIMITS_FOLDER)
    return beside | {LIMITS_FOLDER + name: path for name, path in below}


def find_cases(folder: Path) -> list[CaseFiles]:
    return pair_files(dict(visible_files(folder)))


def cases_of(solution: Solution) -> list[CaseFiles]:
    """A lone file gets the cases named after it; if there are none, those named after no file."""
    files = files_of(solution)
    cases = pair_files(files)
    if not solution.is_lone:
        return cases
    if own := [case for case in cases if is_named_after(case, solution.problem)]:
        return own
    sources = [path for path in files.values() if path.suffix in SOURCE_SUFFIXES]
    others = {composed(path.name).partition(".")[0] for path in sources} - {"in", "input"}
    return [case for case in cases if not any(is_named_after(case, name) for name in others)]


def is_named_after(case: CaseFiles, problem: str) -> bool:
    """As 1000.in, 1000-2.in and input_1000.txt are after 1000, and sample-1.in is not after 1."""
    name = case.name.removeprefix(LIMITS_FOLDER)
    pattern = rf"(?:in(?:put)?[-_ ]?)?{re.escape(problem)}(?![^\W_])"
    return bool(re.match(pattern, name, re.IGNORECASE))


def pair_files(files: Files) -> list[CaseFiles]:
    files = {composed(name): path for name, path in files.items() if not is_compiled(path)}
    cases = grouped(files, by_usual_name)
    paired = {name for halves in cases.values() if all(halves) for name in chain(*halves)}
    others = {name: path for name, path in files.items() if name not in paired}
    # In the forms of downloaded data, only whole pairs count.
    downloaded = list(filter(all, grouped(others, by_changed_word).values()))
    taken = {name for halves in downloaded for name in chain(*halves)}
    cases = {name: halves for name, halves in cases.items() if taken.isdisjoint(chain(*halves))}
    cases |= {re.sub(r"(?i)\.(txt|in)$", "", min(halves.inputs)): halves for halves in downloaded}
    return [pair(name, cases[name]) for name in sorted(cases, key=natural_order)]


def grouped(files: Files, place_of: Callable[[str], Place | None]) -> dict[str, Halves]:
    groups: dict[str, Halves] = defaultdict(lambda: Halves({}, {}))
    for name, path in files.items():
        if place := place_of(name):
            key, is_input = place
            (groups[key].inputs if is_input else groups[key].answers)[name] = path
    return groups


def by_usual_name(name: str) -> Place | None:
    """X.in goes with X.out, and input1.txt with output1.txt."""
    if found := BY_EXTENSION.fullmatch(name):
        return found[1], found[2].lower() == "in"
    found = BY_PREFIX.fullmatch(name)
    return found and (f"{found[1]}input{found[3]}", found[2].lower() == "in")


def by_changed_word(name: str) -> Place | None:
    """Paths go together if they differ only in words such as in and out, or by Polygon's .a."""
    if Path(name).suffix.lower() in NOT_DATA:
        return None
    if words := re.findall(HALF_WORD, name):
        return re.sub(HALF_WORD, "\0", name).lower(), words[-1][0] in "iI"
    found = re.fullmatch(POLYGON_NAME, name)
    return found and (found[1], not found[2])


def is_compiled(path: Path) -> bool:
    if path.name != "a.out" or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in EXECUTABLE_MAGIC or not any(path.parent.glob("a.[iI][nN]"))


def pair(name: str, halves: Halves) -> CaseFiles:
    inputs, answers = list(halves.inputs.values()), list(halves.answers.values())
    if not inputs:
        return CaseFiles(name, answers[0], None, f"{answers[0]} is an answer with no input file")
    for paths, half in ((inputs, "inputs"), (answers, "answers")):
        if len(paths) > 1:
            both = " and ".join(sorted(map(str, paths)))
            return CaseFiles(name, inputs[0], None, f"{both} are {half} of one case: keep one")
    return CaseFiles(name, inputs[0], answers[0] if answers else None)


def why_no_cases(solution: Solution) -> str:
    files = files_of(solution)
    names = sorted(files, key=natural_order)
    message = f"no cases in {solution.folder}"
    if solution.is_lone:
        message = f"no cases beside {solution.path}, or in a test/ folder there"
    if archives := [name for name in names if files[name].suffix.lower() in ARCHIVE_SUFFIXES]:
        return f"{message}; {files[archives[0]]} is an archive: unpack it there"
    if passed := [name for name in names if files[name].suffix.lower() not in NOT_DATA]:
        more = f" and {len(passed) - 4:,} more" if len(passed) > 4 else ""
        message += f" (passed over: {', '.join(passed[:4])}{more})"
    if solution.is_lone or passed:
        return f"{message}; a case is a pair such as 1.in and 1.out"
    return f"{message}; `judge add {solution.problem}` adds one"


def load_case(files: CaseFiles) -> Case:
    if files.fault:
        raise JudgeError(files.fault)
    answer = read_clean(files.answer) if files.answer else None
    limits_only = answer is None and files.name.startswith(LIMITS_FOLDER)
    origins = str(files.input), str(files.answer)
    return Case(files.name, read_clean(files.input), answer, *origins, limits_only=limits_only)


def readable_cases(found: Iterable[CaseFiles]) -> Iterator[Case]:
    for files in found:
        with suppress(JudgeError, OSError):  # `judge run` reports those
            yield load_case(files)
