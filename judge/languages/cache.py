"""Builds, one folder per key, shared safely by any number of judges.

Each folder has a manifest: the stamps of its own files, and of the other files that its build read.
It is used only while all of those are unchanged.
"""

import json
import math
import os
import sys
import tempfile
import time
from collections.abc import Callable, Iterable
from contextlib import suppress
from hashlib import sha256
from pathlib import Path

from judge.runner.model import MB, JudgeError
from judge.runner.process.scratch import DISK_FULL

MAX_BYTES = 512 * MB
IN_USE_S = 600  # another judge may be running what was used this recently
MANIFEST = "manifest.json"


def cache_folder() -> Path:
    default = "~/Library/Caches" if sys.platform == "darwin" else "~/.cache"
    given = os.environ.get("XDG_CACHE_HOME", "")
    above = given if os.path.isabs(given) else os.path.expanduser(default)
    return Path(os.path.realpath(above), "judge", "builds")


def entry_for(key: object) -> Path:
    return cache_folder() / sha256(ascii(key).encode()).hexdigest()[:32]


def stamp(path: str | Path, changed_before_ns: float = math.inf) -> str:
    """Every write changes it, because no program can set a file's ctime back."""
    try:
        status = os.stat(path)
    except OSError:
        return "missing"
    if status.st_ctime_ns >= changed_before_ns:
        return "changed during the build"
    return f"{status.st_size} {status.st_mtime_ns} {status.st_ctime_ns}"


def read_manifest(entry: Path) -> dict[str, str]:
    return dict(json.loads((entry / MANIFEST).read_bytes()))


def is_intact(entry: Path) -> bool:
    try:
        stamps = read_manifest(entry)
        os.utime(entry)
    except (OSError, ValueError):
        return False
    return all(stamp(os.path.join(entry, path)) == known for path, known in stamps.items())


def cached(key: object, build: Callable[[Path], Iterable[str]]) -> Path:
    """The folder for key, whole. If need be, build fills it and returns the files that it read."""
    entry = entry_for(key)
    if is_intact(entry):
        return entry
    try:
        entry.parent.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(prefix="building-", dir=entry.parent) as draft:
            started_ns = os.stat(draft).st_ctime_ns
            write_manifest(Path(draft), build(Path(draft)), started_ns)
            publish(Path(draft), entry)
    except OSError as error:
        if error.errno in DISK_FULL:
            raise full_disk() from None
        raise
    prune_now_and_then()
    return entry


def write_manifest(draft: Path, read: Iterable[str], started_ns: int) -> None:
    own = (file for file in draft.rglob("*") if file.is_file())
    stamps = {str(file.relative_to(draft)): stamp(file) for file in own}
    for path in read:
        if not path.startswith(f"{draft.parent}/"):  # what is in the cache is part of the key
            stamps[path] = stamp(path, changed_before_ns=started_ns)
    (draft / MANIFEST).write_text(json.dumps(stamps))


def publish(draft: Path, entry: Path) -> None:
    if entry.exists() and not is_intact(entry):
        remove(entry)
    try:
        draft.rename(entry)
    except OSError:
        if not is_intact(entry):  # otherwise another judge built it first
            raise


def remove(entry: Path) -> None:
    """It is moved away first, so that nobody finds half of it."""
    with suppress(OSError), tempfile.TemporaryDirectory(dir=entry.parent) as bin:
        entry.rename(Path(bin, entry.name))


def full_disk() -> JudgeError:
    return JudgeError(
        f"the disk that holds {cache_folder()} or {tempfile.gettempdir()} is full: "
        "free some space, or set XDG_CACHE_HOME and TMPDIR to folders on another disk"
    )


def prune_now_and_then() -> None:
    """Measuring a large cache takes longer than a build."""
    marker = cache_folder().with_name("pruned")
    with suppress(OSError):
        if not marker.exists() or abs(time.time() - marker.stat().st_mtime) > IN_USE_S:
            marker.touch()
            prune()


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
            remove(entry)
