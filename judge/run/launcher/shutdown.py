"""Tells whether a forked script may skip the interpreter's shutdown."""

from __future__ import annotations

import _thread
import atexit
import gc
import sys
import time

CPYTHON = sys.implementation.name == "cpython"
SHORT_RUN_S = 0.02  # beyond this the shutdown's time is worth counting


def flush() -> bool:
    """As Python does when a script ends: errors wait for the shutdown, which flushes again."""
    flushed = True
    for name in ("stderr", "stdout"):
        try:
            getattr(sys, name).flush()
        except Exception:
            flushed = False
    return flushed


def exit_duties() -> tuple[int, ...]:
    """Changes when a script gives the shutdown work. Holding the streams would keep them open."""
    handlers = atexit._ncallbacks() if CPYTHON else 0
    return len(sys.modules), _thread._count(), handlers, id(sys.stdout), id(sys.stderr)


def nothing_to_finalise(before: tuple[int, ...]) -> bool:
    """The real shutdown takes longer than a small case. Skip it only if it would do nothing."""
    if not CPYTHON or time.process_time() > SHORT_RUN_S or exit_duties() != before:
        return False
    created = gc.get_objects()
    kinds = set(map(type, created))
    if any(hasattr(kind, "__del__") for kind in kinds):  # files and generators among them
        return False
    references = {kind for kind in kinds if hasattr(kind, "__callback__")}
    return not references or not any(o.__callback__ for o in created if type(o) in references)
