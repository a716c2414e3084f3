"""Watches a running child, stops it at a limit, and leaves none of its processes behind."""

from __future__ import annotations

import os
import time

from .processes import LINUX, descendants

TYPE_CHECKING = False
if TYPE_CHECKING:
    from resource import struct_rusage
    from typing import Any

    from .channel import Waiter

POLL_S = 0.01 if LINUX else 0.05
SIGKILL = 9


def peak_kb(usage: struct_rusage) -> int:
    return usage.ru_maxrss if LINUX else usage.ru_maxrss // 1024


def kill(pid: int) -> None:
    """Kill a process or, with a negative id, a group. macOS denies this for a finished group."""
    try:  # noqa: SIM105 (contextlib is a heavy import)
        os.kill(pid, SIGKILL)
    except (ProcessLookupError, PermissionError):
        pass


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
        self.strangers: set[int] = set()

    def watch(self, child_ended: Waiter, started: float) -> tuple[Any, ...]:
        """Return the exit code, why it was stopped if so, CPU and wall seconds, and peak KiB."""
        stopped = ""
        polled_at = started
        try:
            while self.exit_code is None and not stopped:
                if child_ended.wait(polled_at + POLL_S - time.monotonic()):
                    os.read(child_ended.pipe, 256)
                    self.reap()
                now = time.monotonic()
                if self.exit_code is None and now >= polled_at + POLL_S:
                    stopped = self.broken_limit(now - polled_at)
                    polled_at = now
            wall_s = time.monotonic() - started
        finally:
            self.kill_all()
        cpu_s = max(self.reaped_s, self.polled_s) + self.uncounted_s
        return self.exit_code, stopped, cpu_s, wall_s, self.memory_kb + self.uncounted_kb

    def broken_limit(self, elapsed_s: float) -> str:
        processes = descendants(self.strangers).values()
        cpu_s = self.reaped_s + sum(process.cpu_s for process in processes)
        # Waiting for a core is not idleness, so a busy machine cannot cause a TLE.
        if cpu_s <= self.polled_s and not any(process.runnable for process in processes):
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
