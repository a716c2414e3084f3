"""Locates the workspace and turns the targets that a user types into solutions."""

import os
import re
from collections.abc import Sequence
from pathlib import Path

from judge.find.cases import natural_order, visible_files
from judge.find.text import composed
from judge.model import JudgeError, Solution
from judge.phrases import suggest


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

    def problems_matching(self, target: str) -> list[str]:
        problems = self.folders.keys() | {problem for problem, _ in self.files}
        path = Path(target)
        if path.is_dir() and path.resolve().parent == self.testcases.resolve():
            target = path.resolve().name
        target = composed(target)
        if target in problems:
            return [target]
        whole_part = re.compile(rf"(?<![^\W_]){re.escape(target)}(?![^\W_])", re.IGNORECASE)
        if target and (found := list(filter(whole_part.search, problems))):
            return sorted(found, key=natural_order)
        if solutions := self.solutions_named(target):
            return sorted({solution.problem for solution in solutions})
        parts = {part for problem in problems for part in problem.split("_")}
        raise JudgeError(f"nothing matches {target}{suggest(path.stem, problems | parts)}")

    def solutions_named(self, target: str) -> list[Solution]:
        """The files that target names: by path, folder, file name, or labelled name."""
        path, name = Path(target), composed(target)
        if path.is_file():
            return [self.solution_at(path)]
        if path.is_dir() and path.resolve().is_relative_to((self.root / "solutions").resolve()):
            below = {file.resolve() for _, file in visible_files(path)}
            return [found for found in self.solutions_of() if found.path.resolve() in below]
        return [
            self.solution_at(file)
            for problem, file in self.files
            if problem != name
            and problem in name
            and name in map(composed, (file.name, file.stem, str(file)))
        ]

    def solutions_matching(self, target: str) -> list[Solution]:
        if composed(target) not in self.folders and (named := self.solutions_named(target)):
            return named
        problems = self.problems_matching(target)
        if solutions := self.solutions_of(problems):
            return solutions
        raise JudgeError(f"{problems[0]} has no solution; `judge new {problems[0]}` writes one")


def is_labelled(solution: Solution) -> bool:
    return composed(solution.path.stem) != solution.problem


def workspace_for(targets: Sequence[str]) -> Workspace:
    """The current folder's workspace, or else the one around a file that is named."""
    around_files = (find_root(Path(target).parent) for target in targets if Path(target).is_file())
    return Workspace(find_root() or next(around_files, None))


def find_solutions(targets: Sequence[str], cases: Path | None = None) -> list[Solution]:
    if cases and not cases.is_dir():
        raise JudgeError(f"--cases: {cases} is not a folder")
    if cases and targets and all(Path(target).is_file() for target in targets):
        return [Solution(path, path.name.split(".")[0], cases) for path in map(Path, targets)]
    if cases and targets and not find_root():
        missing = next(target for target in targets if not Path(target).is_file())
        raise JudgeError(f"{missing} is not a file")
    workspace = workspace_for(targets)
    named = (found for target in targets for found in workspace.solutions_matching(target))
    solutions = list(dict.fromkeys(named)) if targets else workspace.solutions_of()
    return [found._replace(folder=cases) for found in solutions] if cases else solutions


def find_one_solution(target: str) -> Solution:
    """The only solution that target names, or the only unlabelled one of its only problem."""
    found = find_solutions([target])
    unlabelled = [solution for solution in found if not is_labelled(solution)]
    if len(found) == 1:
        return found[0]
    if len(unlabelled) == 1 and len({solution.problem for solution in found}) == 1:
        return unlabelled[0]
    paths = "".join(f"\n  {solution.path}" for solution in found)
    raise JudgeError(f"name one solution of these:{paths}")
