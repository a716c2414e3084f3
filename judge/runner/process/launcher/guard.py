"""Measures a running child, stops it at a limit, and leaves none of its processes behind."""

from __future__ import annotations

import os
import resource
import sys
import time

TYPE_CHECKING = False
if TYPE_CHECKING:
    from typing import Any

    from .channel import Waiter

LINUX = sys.platform == "linux"  # processes are measured through /proc there, and ps elsewhere
POLL_S = 0.01 if LINUX else 0.05
TICKS_PER_S = os.sysconf("SC_CLK_TCK")
PAGE_KB = os.sysconf("SC_PAGE_SIZE") // 1024
SIGKILL = 9


class Guard:
    def __init__(self, child: int, job: dict[str, Any], uncounted_s: float, uncounted_kb: int):
        """The uncounted amounts are what a fresh process would use and a forked one does not."""
        self.child = child
        self.job = job
        self.uncounted_s = uncounted_s
        self.uncounted_kb = uncounted_kb
        self.exit_code: int | None = None
        self.reaped_s = self.polled_s = self.idle_s = 0.0
        self.memory_kb = 0
        self.unrelated: set[int] = set()

    def watch(self, child_ended: Waiter, started: float) -> dict[str, Any]:
        """Return the fields of a Run."""
        stopped = ""
        looked_at = polled_at = started  # the start and the end of the last poll
        try:
            while self.exit_code is None and not stopped:
                if child_ended.wait(polled_at + POLL_S - time.monotonic()):
                    os.read(child_ended.pipe, 256)
                    self.reap()
                now = time.monotonic()
                if self.exit_code is None and now >= polled_at + POLL_S:
                    stopped = self.broken_limit(now - looked_at)
                    # The pause starts now, because ps can take longer than it.
                    looked_at, polled_at = now, time.monotonic()
            wall_s = time.monotonic() - started
        finally:
            self.kill_all()
        return {
            "exit_code": self.exit_code,
            "stopped": stopped,
            "cpu_s": max(self.reaped_s, self.polled_s) + self.uncounted_s,
            "wall_s": wall_s,
            "memory_kb": self.memory_kb + self.uncounted_kb,
        }

    def broken_limit(self, elapsed_s: float) -> str:
        """The value of a Stop, or nothing."""
        processes = descendants(self.unrelated).values()
        cpu_s = self.reaped_s + sum(process.cpu_s for process in processes)
        # Waiting for a core is not idleness, so a busy machine cannot cause a TLE.
        is_idle = cpu_s <= self.polled_s and all(process.state != "R" for process in processes)
        if is_idle and not (self.job["relay"] and is_suspended(self.job["relay"])):
            self.idle_s += elapsed_s
        self.polled_s = max(self.polled_s, cpu_s)
        self.memory_kb = max([self.memory_kb] + [process.memory_kb for process in processes])
        if self.memory_kb + self.uncounted_kb > self.job["memory_kb"]:
            return "memory"
        for path, limit in self.job["size_limits"]:
            if os.path.exists(path) and os.path.getsize(path) > limit:
                return "output"
        if cpu_s + self.uncounted_s > self.job["cpu_s"]:
            return "time"
        return "idle" if self.idle_s > self.job["idle_s"] else ""

    def reap(self) -> bool:
        """Account for the children that have ended, and tell whether any is left."""
        while True:
            try:
                pid, status, usage = os.wait4(-1, os.WNOHANG)
            except ChildProcessError:
                return False
            if not pid:
                return True
            self.reaped_s += usage.ru_utime + usage.ru_stime
            self.memory_kb = max(self.memory_kb, peak_kb(usage))
            if pid == self.child:
                signalled = os.WIFSIGNALED(status)
                self.exit_code = -os.WTERMSIG(status) if signalled else os.WEXITSTATUS(status)

    def kill_all(self) -> None:
        kill(-self.child)
        # Repeated, because a process can fork between being listed and being killed.
        while self.reap():
            for pid in descendants(set()):
                kill(pid)
            time.sleep(0.001)


def soft_limit(kind: int, wanted: int) -> tuple[int, int]:
    """For setrlimit, which cannot go above the hard limit that we inherited.

    Never send the result to another Python: its number for "no limit" may be another one.
    """
    hard = resource.getrlimit(kind)[1]
    return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard


def peak_kb(usage: resource.struct_rusage) -> int:
    return usage.ru_maxrss if LINUX else usage.ru_maxrss // 1024


def kill(pid: int) -> None:
    """Kill a process or, with a negative id, a group. macOS denies this for a finished group."""
    try:  # noqa: SIM105 (contextlib is a heavy import)
        os.kill(pid, SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


class Process:
    def __init__(self, parent: int, state: str, cpu_s: float, memory_kb: int) -> None:
        self.parent = parent
        self.state = state  # R: it runs or waits for a core; T: it is suspended
        self.cpu_s = cpu_s
        self.memory_kb = memory_kb


def read_proc(pids: set[int]) -> dict[int, Process]:
    table = {}
    for pid in pids:
        try:
            with open(f"/proc/{pid}/stat", "rb", buffering=0) as file:
                # The fields of proc(5) from the third on; the second may hold anything.
                fields = file.read(1024).rpartition(b")")[2].split()
            cpu_s = sum(map(int, fields[11:15])) / TICKS_PER_S
            table[pid] = Process(
                int(fields[1]), fields[0].decode(), cpu_s, int(fields[21]) * PAGE_KB
            )
        except (OSError, IndexError):  # it has just ended
            continue
    return table


def read_ps() -> dict[int, Process]:
    table = {}
    with os.popen(
        "echo $$; exec /bin/ps -A -o pid= -o ppid= -o state= -o time= -o rss="
    ) as listing:
        ps_itself = int(listing.readline())
        for pid, parent, state, clock, rss in map(str.split, listing):
            parts = reversed(clock.rpartition("-")[2].split(":"))
            cpu_s = sum(float(part) * 60**place for place, part in enumerate(parts))
            table[int(pid)] = Process(int(parent), state[0], cpu_s, int(rss))
    table.pop(ps_itself, None)  # or we would always have a running child, and no job would be idle
    return table


def is_suspended(pid: int) -> bool:
    table = read_proc({pid}) if LINUX else read_ps()
    return pid in table and table[pid].state == "T"


def descendants(unrelated: set[int]) -> dict[int, Process]:
    """Our descendants. Others are noted in unrelated, so that the next call need not read them."""
    if LINUX:
        alive = {int(name) for name in os.listdir("/proc") if name.isdigit()}
        unrelated &= alive
        table = read_proc(alive - unrelated)
    else:
        table = read_ps()
    ours: dict[int, Process] = {}
    parents = {os.getpid()}
    while parents:
        children = {pid: found for pid, found in table.items() if found.parent in parents}
        ours.update(children)
        parents = set(children) - parents
    # A process whose parent ended during the scan may yet prove to be ours.
    known = unrelated | table.keys() | {0}
    unrelated.update(pid for pid in table.keys() - ours.keys() if table[pid].parent in known)
    return ours
