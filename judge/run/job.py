"""What to run, and what came of it."""

from collections.abc import Mapping
from typing import NamedTuple


class JobFile(str):
    """As an argument, stands for the path of the job's private file of this name."""


class Script(NamedTuple):
    """Python source for a launcher to run in a fork of itself."""

    interpreter: str
    source: bytes
    filename: str  # for tracebacks
    preload: tuple[str, ...] = ()
    driver: str = ""  # a file whose drive(code) is called in place of running the code
    alone: bool = True  # runs from a copy, where no neighbouring file can be reached
    compile_only: bool = False  # and print the name of the implementation


class Limits(NamedTuple):
    cpu_s: float
    memory_mb: float
    output_bytes: int = 64 * 2**20
    idle_s: float = 0  # by default, 5 × cpu_s + 2


class Job(NamedTuple):
    argv: tuple[str, ...]  # with a script: its arguments
    limits: Limits
    script: Script | None = None
    stdin: bytes = b""
    files: Mapping[str, bytes] = {}  # written before the run
    result: str = ""  # the file to read after it
    pipes: tuple[str, str] | None = None  # named pipes in place of standard input and output
    cwd: str = ""  # by default, an empty scratch directory


class Run(NamedTuple):
    exit_code: int  # negative: killed by that signal
    stopped: str  # "", or the reason: "time", "idle", "memory", "output" or "launcher"
    cpu_s: float
    wall_s: float
    memory_kb: int
    stdout: bytes = b""
    stderr: bytes = b""
    result: bytes | None = None

    @property
    def succeeded(self) -> bool:
        return self.exit_code == 0 and not self.stopped


class LaunchError(OSError):
    """The interpreter did not get as far as running the job."""
