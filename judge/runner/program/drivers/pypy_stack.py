"""Ends a PyPy solution whose recursion limit alone reserves more than the memory limit."""

import os
import sys
from types import TracebackType

KB_PER_UNIT = 1.28  # of the recursion limit
LIMIT_MB = float(os.environ["JUDGE_MEMORY_LIMIT_MB"])
set_limit, get_limit = sys.setrecursionlimit, sys.getrecursionlimit


def setrecursionlimit(new_limit: int) -> None:
    set_limit(new_limit)
    reserved_mb = get_limit() * KB_PER_UNIT / 1024  # PyPy has capped the limit at 10**6
    if reserved_mb <= LIMIT_MB:
        return
    error = MemoryError(
        f"PyPy reserves {reserved_mb:.0f} MB for this recursion limit, and Baekjoon counts that. "
        f"The memory limit is {LIMIT_MB:g} MB. "
        "Lower the recursion limit, or check the memory limit in problem.toml"
    )
    # It is not raised, because the solution could catch it, or lose it in a thread.
    caller = sys._getframe(1)
    trace = TracebackType(None, caller, caller.f_lasti, caller.f_lineno)
    sys.__excepthook__(MemoryError, error.with_traceback(trace), trace)
    sys.stderr.flush()
    os._exit(1)


sys.setrecursionlimit = setrecursionlimit
