"""How much of the judge there is to read."""

import importlib.util
from pathlib import Path

from tests.support import ROOT, Folder


def files_loaded(folder):
    names = (name for name in folder.modules_loaded() if name.split(".")[0] == "judge")
    return {Path(importlib.util.find_spec(name).origin) for name in names}


def size(rig):
    (folder := rig.folder()).problem()
    plain = files_loaded(folder)
    rig.heading("Python source", "files", "lines", "not blank")
    for what, files in [
        ("imported by `judge run` on a Python solution that passes", plain),
        ("imported by `make judge` here, which adds function style", files_loaded(Folder(ROOT))),
        ("the launcher, beyond those", set(ROOT.glob("judge/run/launcher/*.py")) - plain),
        ("all of `judge/`", set(ROOT.glob("judge/**/*.py"))),
    ]:
        lines = [line for file in files for line in file.read_bytes().splitlines()]
        counts = len(files), len(lines), sum(map(bool, lines))
        rig.row(what, *(f"{count:,}" for count in counts))
