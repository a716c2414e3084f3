"""`make picture`: judges a solution with a mistake in it, and saves the report as SVG."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from rich.console import Console
from rich.text import Text

from tests.support import ROOT, Folder

COLUMNS = 90
TERMINAL = {"FORCE_COLOR": "1", "TERM": "xterm", "COLUMNS": str(COLUMNS)}

SOLUTION = """n = int(input())
heights = list(map(int, input().split()))

climbs = 0
for i in range(n):
    if heights[i] > 0 and heights[i + 1] > heights[i]:
        climbs += 1
print(climbs)
"""
FILES = {
    "solutions/climbs.py": SOLUTION,
    "testcases/climbs/sample-1.in": "3\n1 2 0\n",
    "testcases/climbs/sample-1.out": "1\n",
    "testcases/climbs/sample-2.in": "5\n3 1 4 1 5\n",
    "testcases/climbs/sample-2.out": "2\n",
}

with tempfile.TemporaryDirectory() as scratch:
    workspace = Path(scratch)
    Folder(workspace).write(FILES)
    env = {**TERMINAL, "PATH": os.path.dirname(sys.executable)}
    run = subprocess.run(["judge"], cwd=workspace, env=env, stdout=subprocess.PIPE)

console = Console(record=True, width=COLUMNS)
console.print(Text.from_ansi(run.stdout.decode().rstrip()))
console.save_svg(str(ROOT / "docs/run.svg"), title="make judge", unique_id="run")
