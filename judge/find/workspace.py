"""Locates the workspace, and tells which problem each of its solutions belongs to."""

import os
from collections.abc import Sequence
from pathlib import Path

from judge.find.cases import natural_order, visible_files
from judge.find.text import composed
from judge.model import JudgeError, Solution


def find_root(start: Path = Path()) -> Path | None:
    """The nearest workspace, as a path from the current folder, which keeps messages short."""
    here = start.resolve()
    for folder in (here, *here.parents):
        if (folder / "solutions").is_dir() or (folder / "testcases").is_dir():
            return Path(os.path.relpath(folder))
    return None


class Workspace:
    """The names in solutions/ and testcases/. No file is opened and no problem's folder listed."""

    def __init__(self, root: Path | None) -> None:
        if root is None:
            raise JudgeError(
                "no solutions/ or testcases/ folder here or above. Start one with "
                "`judge new PROBLEM`, or judge a single file with `judge FILE --cases DIR`"
            )
        self.root = root
        self.testcases = root / "testcases"
        entries = os.scandir(self.testcases) if self.testcases.is_dir() else ()
        self.folders = {composed(entry.name): entry.name for entry in entries if entry.is_dir()}
        files = visible_files(root / "solutions") if (root / "solutions").is_dir() else ()
        self.files = [(self.problem_of(path.name), path) for _, path in files]

    def problem_of(self, filename: str) -> str:
        """The longest dotted prefix that has a folder; failing that, the shortest."""
        name = composed(filename).rsplit(".", 1)[0]
        while name not in self.folders and "." in name:
            name = name.rsplit(".", 1)[0]
        return name

    def folder_of(self, problem: str) -> Path:
        return self.testcases / self.folders.get(problem, problem)

    def solution_at(self, path: Path) -> Solution:
        problem = self.problem_of(path.name)
        return Solution(path, problem, self.folder_of(problem))

    def solutions_of(self, problems: Sequence[str] | None = None) -> list[Solution]:
        wanted = set(problems or ())
        paths = [path for problem, path in self.files if problems is None or problem in wanted]
        return sorted(
            map(self.solution_at, paths),
            key=lambda found: (natural_order(found.problem), is_labelled(found), found.path),
        )


def is_labelled(solution: Solution) -> bool:
    return composed(solution.path.stem) != solution.problem
