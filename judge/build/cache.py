"""Compiled programs, one folder per key, shared safely by any number of judges."""

import atexit
import hashlib
import os
import shutil
import tempfile
import time
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

import platformdirs

from judge.model import MB

MAX_BYTES = 512 * MB
IN_USE_S = 600  # another judge may be running what was used this recently


def cache_folder() -> Path:
    return platformdirs.user_cache_path("judge") / "builds"


def cached(key: object, build: Callable[[Path], object]) -> Path:
    """The folder for key, which build fills if need be. It appears whole or not at all."""
    entry = cache_folder() / hashlib.sha256(ascii(key).encode()).hexdigest()[:32]
    with suppress(FileNotFoundError):
        os.utime(entry)
        return entry
    atexit.unregister(prune)  # once is enough, and no verdict waits for it
    atexit.register(prune)
    entry.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(prefix="building-", dir=entry.parent) as draft:
        build(Path(draft))
        try:
            os.rename(draft, entry)
        except OSError:
            if not entry.is_dir():  # otherwise another judge built it first
                raise
    return entry


def prune() -> None:
    """Remove the builds that were used longest ago, until the rest fit."""
    entries = []
    for entry in cache_folder().glob("*"):
        with suppress(OSError):  # another judge is pruning too
            size = sum(file.stat().st_size for file in entry.rglob("*"))
            entries.append((entry.stat().st_mtime, size, entry))
    total = 0
    for used, size, entry in sorted(entries, reverse=True):
        total += size
        if total > MAX_BYTES and time.time() - used > IN_USE_S:
            # Renamed first, so that nobody finds half of it.
            with suppress(OSError):
                shutil.rmtree(entry.rename(entry.with_name(f"removing-{entry.name}"[:48])))
