"""Measures the processes below the launcher: through /proc on Linux and ps elsewhere."""

from __future__ import annotations

import os
import sys

LINUX = sys.platform == "linux"
TICKS_PER_S = os.sysconf("SC_CLK_TCK")
PAGE_KB = os.sysconf("SC_PAGE_SIZE") // 1024
PR_SET_CHILD_SUBREAPER = 36
NEARBY_IDS = 64  # asking about each is faster than reading /proc


class Process:
    def __init__(self, parent: int, runnable: bool, cpu_s: float, memory_kb: int) -> None:
        self.parent = parent
        self.runnable = runnable
        self.cpu_s = cpu_s
        self.memory_kb = memory_kb


def adopt_orphans() -> bool:
    """On Linux, inherit every orphan below us, so that not even a new session escapes."""
    if not LINUX:
        return False
    try:
        import ctypes
    except ImportError:  # a Python built without libffi
        return False
    return not ctypes.CDLL(None).prctl(PR_SET_CHILD_SUBREAPER, 1, 0, 0, 0)


def first_child_after(pid: int) -> int:
    """Linux hands out ids in a rising cycle, so this is our eldest child born after pid."""
    for candidate in range(pid + 1, pid + NEARBY_IDS):
        try:
            os.waitid(os.P_PID, candidate, os.WEXITED | os.WNOHANG | os.WNOWAIT)
        except ChildProcessError:
            continue
        return candidate
    children = [child for child, found in descendants(set()).items() if found.parent == os.getpid()]
    if not children:
        raise ChildProcessError("no more processes can be started")
    return min(children, key=lambda child: (child < pid, child))


def read_proc(pids: set[int]) -> dict[int, Process]:
    table = {}
    for pid in pids:
        try:
            with open(f"/proc/{pid}/stat", "rb", buffering=0) as file:
                # The fields of proc(5) from the third on; the second may hold anything.
                fields = file.read(1024).rpartition(b")")[2].split()
            cpu_s = sum(map(int, fields[11:15])) / TICKS_PER_S
            table[pid] = Process(
                int(fields[1]), fields[0] == b"R", cpu_s, int(fields[21]) * PAGE_KB
            )
        except (OSError, IndexError):  # it has just ended
            continue
    return table


def read_ps() -> dict[int, Process]:
    table = {}
    with os.popen("echo $$; exec ps -A -o pid= -o ppid= -o state= -o time= -o rss=") as listing:
        ps_itself = int(listing.readline())
        for pid, parent, state, clock, rss in map(str.split, listing):
            parts = reversed(clock.rpartition("-")[2].split(":"))
            cpu_s = sum(float(part) * 60**place for place, part in enumerate(parts))
            table[int(pid)] = Process(int(parent), state[0] == "R", cpu_s, int(rss))
    table.pop(ps_itself, None)  # or we would always have a running child, and no job would be idle
    return table


def descendants(strangers: set[int]) -> dict[int, Process]:
    """Our descendants. Others are noted in strangers, so that the next call need not read them."""
    if LINUX:
        alive = {int(name) for name in os.listdir("/proc") if name.isdigit()}
        strangers &= alive
        table = read_proc(alive - strangers)
    else:
        table = read_ps()
    ours: dict[int, Process] = {}
    parents = {os.getpid()}
    while parents:
        children = {pid: found for pid, found in table.items() if found.parent in parents}
        ours.update(children)
        parents = set(children) - parents
    # A process whose parent ended during the scan may yet prove to be ours.
    known = strangers | table.keys() | {0}
    strangers.update(pid for pid in table.keys() - ours.keys() if table[pid].parent in known)
    return ours
