"""Turns the targets that a user types into problems and solutions."""

import re
from collections.abc import Sequence
from pathlib import Path

from judge.find.cases import natural_order, visible_files
from judge.find.text import composed
from judge.find.workspace import Workspace, find_root, is_labelled
from judge.model import JudgeError, Solution
from judge.phrases import suggest


def workspace_for(targets: Sequence[str]) -> Workspace:
    """The current folder's workspace, or else the one around a file that is named."""
    around_files = (find_root(Path(target).parent) for target in targets if Path(target).is_file())
    return Workspace(find_root() or next(around_files, None))


def named_solutions(targets: Sequence[str], needs_workspace: bool = True) -> list[Solution]:
    """Files need no workspace if their cases come from elsewhere."""
    missing = [target for target in targets if not Path(target).is_file()]
    if not needs_workspace and not missing:
        return [Solution(path, path.name.split(".")[0], Path()) for path in map(Path, targets)]
    if not needs_workspace and not find_root():
        raise JudgeError(f"{missing[0]} is not a file")
    workspace = workspace_for(targets)
    named = (found for target in targets for found in solutions_matching(workspace, target))
    return list(dict.fromkeys(named))


def find_one_solution(target: str) -> Solution:
    """The only solution that target names, or the only unlabelled one of its only problem."""
    found = named_solutions([target])
    unlabelled = [solution for solution in found if not is_labelled(solution)]
    if len(found) == 1:
        return found[0]
    if len(unlabelled) == 1 and len({solution.problem for solution in found}) == 1:
        return unlabelled[0]
    paths = "".join(f"\n  {solution.path}" for solution in found)
    raise JudgeError(f"name one solution of these:{paths}")


def problems_matching(workspace: Workspace, target: str) -> list[str]:
    problems = workspace.folders.keys() | {problem for problem, _ in workspace.files}
    path = Path(target)
    if path.is_dir() and path.resolve().parent == workspace.testcases.resolve():
        target = path.resolve().name
    target = composed(target)
    if target in problems:
        return [target]
    whole_part = re.compile(rf"(?<![^\W_]){re.escape(target)}(?![^\W_])", re.IGNORECASE)
    if target and (found := list(filter(whole_part.search, problems))):
        return sorted(found, key=natural_order)
    if solutions := files_named(workspace, target):
        return sorted({solution.problem for solution in solutions})
    parts = {part for problem in problems for part in problem.split("_")}
    raise JudgeError(f"nothing matches {target}{suggest(path.stem, problems | parts)}")


def files_named(workspace: Workspace, target: str) -> list[Solution]:
    """The files that target names: by path, folder, file name, or labelled name."""
    path, name = Path(target), composed(target)
    if path.is_file():
        return [workspace.solution_at(path)]
    if path.is_dir() and path.resolve().is_relative_to((workspace.root / "solutions").resolve()):
        below = {file.resolve() for _, file in visible_files(path)}
        return [found for found in workspace.solutions_of() if found.path.resolve() in below]
    return [
        workspace.solution_at(file)
        for problem, file in workspace.files
        if problem != name
        and problem in name
        and name in map(composed, (file.name, file.stem, str(file)))
    ]


def solutions_matching(workspace: Workspace, target: str) -> list[Solution]:
    if composed(target) not in workspace.folders and (named := files_named(workspace, target)):
        return named
    problems = problems_matching(workspace, target)
    if solutions := workspace.solutions_of(problems):
        return solutions
    raise JudgeError(f"{problems[0]} has no solution; `judge new {problems[0]}` writes one")
