"""A launcher's private folder, which is made ready for each job.

cwd/       the working directory, empty at the start of every job
program/   the copy of a Python script
io/        the job's standard streams and files
"""

import os
import tempfile
from collections.abc import Mapping
from contextlib import suppress

from judge.run.launcher.channel import read_up_to, write_all

FLOOD_SAMPLE_BYTES = 4096


class Scratch:
    def __init__(self) -> None:
        self.directory = tempfile.TemporaryDirectory(prefix="judge-", ignore_cleanup_errors=True)
        self.root = os.path.realpath(self.directory.name)
        self.cwd, self.program, self.io = (f"{self.root}/{n}" for n in ("cwd", "program", "io"))
        self.copied: tuple[str, bytes] | None = None

    def reset(self, files: Mapping[str, bytes]) -> None:
        self.empty(self.cwd)
        self.empty(self.io)
        for name, data in files.items():
            write(f"{self.io}/{name}", data)

    def hold_alone(self, name: str, source: bytes) -> None:
        if self.copied != (name, source) or listing(self.program) != [name]:
            self.empty(self.program)
            write(f"{self.program}/{name}", source)
            self.copied = (name, source)

    def empty(self, path: str) -> None:
        if (files := listing(path)) is not None:
            with suppress(OSError):
                for file in files:
                    os.unlink(f"{path}/{file}")
                return
        if os.path.lexists(path):  # this removal copes with subfolders and missing permissions
            with tempfile.TemporaryDirectory(dir=self.root) as bin:
                os.rename(path, f"{bin}/litter")
        os.makedirs(path)


def listing(path: str) -> list[str] | None:
    try:
        return os.listdir(path)
    except OSError:
        return None


def write(path: str, data: bytes) -> None:
    file = os.open(path, os.O_WRONLY | os.O_CREAT, 0o600)
    try:
        write_all(file, data)
    finally:
        os.close(file)


def read(path: str, limit: int) -> tuple[bytes | None, bool]:
    """The file, if there is one, and whether it is over the limit; then only its start."""
    try:
        if not (size := os.stat(path).st_size):
            return b"", False
        file = os.open(path, os.O_RDONLY)
        try:
            return read_up_to(file, FLOOD_SAMPLE_BYTES if size > limit else size), size > limit
        finally:
            os.close(file)
    except OSError:
        return None, False
