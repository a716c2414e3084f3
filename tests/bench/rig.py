"""The tools under comparison, scratch workspaces, and the stopwatch."""

import json
import os
import statistics
import subprocess
import sys
import time
from pathlib import Path

from tests.support import ROOT, Folder

JUDGE = Path(sys.executable).with_name("judge")
PEER = ROOT / ".venv/peer"
OJ = PEER / "bin/oj"
# Has no start-up hooks of installed packages, which would slow only the tools that do not fork.
PYTHON = ROOT / ".venv/bare/bin/python"
MEASURE_MEMORY = """import resource, subprocess, sys
subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL)
print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"""


def install_peer():
    if not OJ.exists():
        subprocess.run([sys.executable, "-m", "venv", PEER], check=True)
        packages = ["online-judge-tools", "setuptools"]
        subprocess.run([PEER / "bin/pip", "install", "--quiet", *packages], check=True)
    if not PYTHON.exists():
        subprocess.run(
            [sys.executable, "-m", "venv", "--without-pip", PYTHON.parent.parent], check=True
        )


class Rig:
    def __init__(self, scratch):
        self.scratch = Path(scratch)
        self.missed = []
        self.env = {k: v for k, v in os.environ.items() if not k.startswith(("PYTHON", "MAKE"))}
        self.env["XDG_CACHE_HOME"] = str(self.scratch / "cache")
        # Marks oj's check for updates as just done, so that it stays off the network.
        checked = {"time": int(time.time()), "version": "0"}
        record = dict.fromkeys(("online-judge-tools", "online-judge-api-client"), checked)
        Folder(self.scratch).write({"cache/online-judge-tools/pypi.json": json.dumps(record)})

    def folder(self):
        path = self.scratch / str(len(os.listdir(self.scratch)))
        path.mkdir()
        return Folder(path)

    def judge(self, *words):
        return [JUDGE, *words, "-j", "2", "--python", PYTHON]

    def seconds(self, folder, command, status=0):
        with (self.scratch / "log").open("w+") as log:
            started = time.perf_counter()
            shell = isinstance(command, str)
            run = subprocess.run(
                command, shell=shell, cwd=folder.path, env=self.env, stdout=log, stderr=log
            )
            elapsed = time.perf_counter() - started
            log.seek(0)
            assert run.returncode == status, (
                f"{command} ended with {run.returncode}: {log.read(2000)}"
            )
        return elapsed

    def medians(self, folder, *commands, status=0, rounds=7):
        """The commands take turns. One that is slow is run once, without a warm-up."""
        times = [[self.seconds(folder, command, status)] for command in commands]
        for _ in range(rounds):
            for command, taken in zip(commands, times, strict=True):
                if taken[0] < 8:
                    taken.append(self.seconds(folder, command, status))
        return [statistics.median(taken[1:] or taken) for taken in times]

    def peak_mb(self, folder, command):
        """Measured from a small process, whose size the command's figure starts at."""
        measure = [PYTHON, "-c", MEASURE_MEMORY, *command]
        peak = int(subprocess.check_output(measure, cwd=folder.path, env=self.env))
        return peak / (1024 if sys.platform == "linux" else 2**20)

    def heading(self, *columns):
        print(f"\n| {' | '.join(columns)} |\n{'|---' * len(columns)}|")

    def row(self, *cells, met=True):
        print(f"| {' | '.join(cells)} |{'' if met else ' under its target'}", flush=True)
        if not met:
            self.missed.append(cells[0])
