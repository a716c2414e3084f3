"""`make picture`: judges the shipped solutions beside a wrong one, and saves the report as SVG."""

import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

ROOT = Path(__file__).parent.parent
COLUMNS = 100
TERMINAL = {"FORCE_COLOR": "1", "TERM": "xterm", "TTY_INTERACTIVE": "0", "COLUMNS": str(COLUMNS)}

with tempfile.TemporaryDirectory() as scratch:
    workspace = Path(scratch)
    (workspace / "solutions").mkdir()
    for problem in ("baekjoon_9207", "programmers_72415"):
        shutil.copy(ROOT / f"solutions/{problem}.py", workspace / "solutions")
        shutil.copytree(ROOT / "testcases" / problem, workspace / "testcases" / problem)
    source = (ROOT / "solutions/baekjoon_9207.py").read_text(encoding="utf-8")
    wraps_around = source.replace("WIDTH = 10", "WIDTH = 9")
    (workspace / "solutions/baekjoon_9207.wraps.py").write_text(wraps_around, encoding="utf-8")
    env = {**TERMINAL, "PATH": os.path.dirname(sys.executable)}
    run = subprocess.run(["judge"], cwd=workspace, env=env, stdout=subprocess.PIPE)

console = Console(record=True, width=COLUMNS)
console.print(Text.from_ansi(run.stdout.decode().rstrip()))
console.save_svg(str(ROOT / "docs/run.svg"), title="make judge", unique_id="run")
