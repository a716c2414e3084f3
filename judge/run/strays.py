"""Ends the processes of a job whose launcher is gone."""

import os
from contextlib import suppress

from judge.run.launcher.guard import kill
from judge.run.scratch import Scratch


def kill_strays(scratch: Scratch) -> None:
    """They are known by their TMPDIR on Linux, and elsewhere by a link that the job left."""
    with suppress(OSError):
        kill(-int(os.readlink(f"{scratch.io}/pid")))
    marker = os.fsencode(f"TMPDIR={scratch.cwd}\0")
    while marked := [pid for pid, env in environments() if marker in env]:
        for pid in marked:
            kill(-pid)
            kill(pid)


def environments() -> list[tuple[int, bytes]]:
    found = []
    for name in filter(str.isdigit, os.listdir("/proc") if os.path.isdir("/proc") else ()):
        with suppress(OSError), open(f"/proc/{name}/environ", "rb") as file:
            found.append((int(name), file.read()))
    return found
