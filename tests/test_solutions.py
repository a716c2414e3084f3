"""One test for each solution and case in this workspace, found from the folders."""

import glob

import pytest

from judge.find.cases import find_cases
from judge.find.workspace import Workspace
from judge.model import Verdict
from judge.session import Options, Session
from tests.support import ROOT

PAIRS = [
    pytest.param(solution, case.name, id=f"{solution.path.name}-{case.name}")
    for solution in Workspace(ROOT).solutions_of()
    for case in find_cases(solution.folder)
]


@pytest.mark.parametrize(("solution", "case"), PAIRS)
def test_case(solution, case):
    with Session(Options(jobs=1, case=[glob.escape(case)]), [solution]) as session:
        (result,) = session.judge([solution], named=False)
    if result.skipped or "was not found: install" in result.grade.message:
        pytest.skip(result.skipped or result.grade.message)
    assert result.grade.verdict is Verdict.AC, result.grade.message
