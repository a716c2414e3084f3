"""`make picture`: judges a shipped solution with a mistake put in, and saves the report as SVG."""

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
TERMINAL = {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": str(COLUMNS)}

with tempfile.TemporaryDirectory() as scratch:
    workspace = Path(scratch)
    (workspace / "solutions").mkdir()
    shutil.copytree(ROOT / "testcases/baekjoon_9207", workspace / "testcases/baekjoon_9207")
    source = (ROOT / "solutions/baekjoon_9207.py").read_text(encoding="utf-8")
    off_by_one = source.replace("x < COLUMNS", "x <= COLUMNS")
    (workspace / "solutions/baekjoon_9207.py").write_text(off_by_one, encoding="utf-8")
    env = {**TERMINAL, "PATH": os.path.dirname(sys.executable)}
    run = subprocess.run(["judge"], cwd=workspace, env=env, stdout=subprocess.PIPE)

console = Console(record=True, width=COLUMNS)
console.print(Text.from_ansi(run.stdout.decode().rstrip()))
console.save_svg(str(ROOT / "docs/run.svg"), title="make judge", unique_id="run")
