"""The shape of the code that docs/internals.md describes."""

import ast

import pytest

from judge.languages.python import imported_by
from tests.support import ROOT

BOTTOM_UP = "process model phrases problem languages compare judging session watch explain author stress show commands cli __main__"
LAYERS = BOTTOM_UP.split()
FILES = sorted(ROOT.glob("judge/*/**/*.py")) + sorted(ROOT.glob("judge/[a-z]*.py"))
ONLY_IN = {"rich": {"show"}, "argparse": {"commands", "cli"}}


@pytest.mark.parametrize("path", FILES, ids=lambda path: str(path.relative_to(ROOT)))
def test_a_package_imports_only_those_below_it(path):
    layer = path.relative_to(ROOT / "judge").parts[0].removesuffix(".py")
    for node in ast.walk(ast.parse(path.read_bytes())):
        for top, _, rest in (module.partition(".") for module in imported_by(node)):
            assert layer in ONLY_IN.get(top, LAYERS)
            if top == "judge" and rest:
                assert LAYERS.index(rest.partition(".")[0]) <= LAYERS.index(layer)
                assert layer != "compare" or not rest.startswith(("process", "languages"))
