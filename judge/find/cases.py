"""Pairs the files of a problem's folder into cases."""

import os
import re
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path

from judge.find.text import composed, read_clean
from judge.model import Case, CaseFiles, JudgeError

BY_EXTENSION = re.compile(r"(.+)\.(in|out|ans)(\.txt)?", re.IGNORECASE | re.DOTALL)
BY_PREFIX = re.compile(r"(in|out)put([-_ ]?\d*)\.txt", re.IGNORECASE)
EXECUTABLE_MAGIC = (b"\x7fELF", b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe")


def natural_order(name: str) -> tuple[list[str | int], str]:
    parts = re.split(r"(\d+)", name.casefold())
    return [int(part) if index % 2 else part for index, part in enumerate(parts)], name


def visible_files(folder: Path, above: tuple[Path, ...] = ()) -> Iterator[tuple[str, Path]]:
    """Each file below folder, with the path of its own folder from there, such as 'big/'."""
    for entry in list(os.scandir(folder)):
        if entry.name.startswith(".") or entry.name == "__pycache__":
            continue
        if not entry.is_dir():
            yield "", folder / entry.name
        elif not any(map(Path(entry).samefile, (*above, folder))):  # a link that loops
            for within, path in visible_files(folder / entry.name, (*above, folder)):
                yield f"{entry.name}/{within}", path


def find_cases(folder: Path) -> list[CaseFiles]:
    if not folder.is_dir():
        return []
    inputs: defaultdict[str, list[Path]] = defaultdict(list)
    answers: defaultdict[str, list[Path]] = defaultdict(list)
    for within, path in visible_files(folder):
        if match := BY_EXTENSION.fullmatch(path.name):
            stem, half = match[1], match[2]
        elif match := BY_PREFIX.fullmatch(path.name):
            stem, half = f"input{match[2]}", match[1]
        else:
            continue
        if not is_compiled(path):
            (inputs if half.lower() == "in" else answers)[composed(within + stem)].append(path)
    names = sorted(inputs.keys() | answers.keys(), key=natural_order)
    return [pair(name, inputs[name], answers[name]) for name in names]


def is_compiled(path: Path) -> bool:
    if path.name != "a.out" or not path.is_file():
        return False
    with path.open("rb") as file:
        return file.read(4) in EXECUTABLE_MAGIC or not any(path.parent.glob("a.[iI][nN]"))


def pair(name: str, inputs: list[Path], answers: list[Path]) -> CaseFiles:
    if not inputs:
        return CaseFiles(name, answers[0], None, f"{answers[0]} is an answer with no input file")
    for paths, half in ((inputs, "inputs"), (answers, "answers")):
        if len(paths) > 1:
            both = " and ".join(sorted(map(str, paths)))
            return CaseFiles(name, inputs[0], None, f"{both} are {half} of one case: keep one")
    return CaseFiles(name, inputs[0], answers[0] if answers else None)


def load_case(files: CaseFiles) -> Case:
    if files.fault:
        raise JudgeError(files.fault)
    answer = read_clean(files.answer) if files.answer else None
    return Case(files.name, read_clean(files.input), answer, str(files.input), str(files.answer))
