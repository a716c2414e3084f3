"""One test for each solution and case in this workspace, found from the folders."""

import glob

import pytest

from judge.model import MissingTool, Verdict
from judge.problem.cases import cases_of
from judge.problem.workspace import Workspace
from judge.session import Options, Session
from tests.support import ROOT

PAIRS = [
    pytest.param(solution, case, id=f"{solution.path.name}-{case.name}")
    for solution in Workspace(ROOT).solutions_of()
    for case in cases_of(solution)
]


@pytest.mark.parametrize(("solution", "case"), PAIRS)
def test_case(solution, case):
    with Session(Options(jobs=1, case_globs=[glob.escape(case.name)]), [solution]) as session:
        (result,) = session.judge([solution], named=False)
        if result.fault and result.fault.verdict is Verdict.JE:
            try:
                session.contestant(solution)
            except MissingTool as error:
                pytest.skip(str(error))
    if result.skipped:
        pytest.skip(result.skipped)
    grade = result.fault or result.cases[0].grade
    if grade.verdict is Verdict.NA:
        pytest.skip(grade.message)
    assert grade.verdict is Verdict.AC, grade.message
