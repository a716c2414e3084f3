"""What all languages share: compiling through the cache, and reading a program's errors."""

import codecs
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping, Sequence
from enum import Enum, StrEnum, auto
from itertools import dropwhile, takewhile
from pathlib import Path
from typing import Any, Self

from judge.languages import cache
from judge.languages.calls import as_words
from judge.model import CompileError, Finding, Grade, JudgeError, MissingTool, Settings, Verdict
from judge.phrases import shortened
from judge.process.job import Job, Limits, Run, Script
from judge.process.pool import Pool

DRIVERS = Path(__file__).parent / "drivers"
BINARY = "program"
COMPILER_LIMITS = Limits(cpu_s=30, memory_mb=4096, output_bytes=2**29, idle_s=30)
COMPILER_LOG = "compiler.log"
PROBE_BUILD_S = 5
KEPT_STDERR_BYTES = 2**18
SAMPLE_HEADING = b"Stack (most recent call first):"  # as Python's faulthandler writes it
NEVER = r"(?!)"
ERROR = r"(?i)error\b|undefined (ref|symbols)"
DISK_FULL = r"(?m)^[^|\n]*(No space left on device|Disk quota exceeded)"
# On macOS Python cannot raise the limit of its own stack, but a shell below it can.
MACOS_STACK = ("/bin/sh", "-c", 'ulimit -S -s 65520 2>/dev/null; exec "$@"', "sh")

Command = tuple[str, ...]


class Role(Enum):
    SOLUTION = auto()  # is built alone, as on the site
    HELPER = auto()  # a checker, interactor or reference: may use the files beside it
    GENERATOR = auto()  # likewise; in Python, its draws can be steered
    OWN = auto()  # the judge's own code: if it does not compile, the compiler is at fault


class Probe(StrEnum):
    """What a second build of a failed solution looks for.

    A probe writes to standard error. To find where time goes, it writes SAMPLE_HEADING and then a
    stack trace, many times. The language's read_probe understands whatever else it writes.
    """

    CRASH = "crash"
    TIME = "time"
    MEMORY = "memory"
    DEBUGGER = "debugger"  # only debug information


class StopAt(StrEnum):
    """Where a debugger takes over, apart from the breakpoints in the source."""

    BREAKPOINTS = "breakpoints"
    ENTRY = "entry"
    CRASH = "crash"


class Program:
    """One source file, with all that is needed to build it, run it and read its errors.

    Each language is a subclass. This class alone is enough for one that judge.toml adds.
    """

    name = ""  # of the language
    aliases: Sequence[str] = ()
    extensions: Sequence[str] = ()
    file_name = ""  # of the copy that is compiled and run
    compiler: Sequence[str] = ()  # commands, as judge.toml has them
    runner: Sequence[str] = ()
    root = Path()  # where the paths in those commands start
    install = "it"  # what to install when a command is missing
    smallest_program = ""  # shows whether the compiler works, and how large the runtime is
    has_large_runtime = False
    sets_own_stack = False  # through a flag, so it needs no shell for that on macOS
    has_debugger = False
    has_jit = False  # so a probe can stop it only at loops and calls
    probe_env: Mapping[str, str] = {}  # turns on the probe for time, or tunes the others

    stdin_template = ""
    own_template: Path | None = None  # from judge.toml, in place of stdin_template
    function_template = ""  # PARAMETERS and RESULT are filled in; none: no function style
    type_names: Sequence[str] = ()  # a long, a string, a boolean, and a list of {}

    # Patterns for what a program prints:
    uncaught = NEVER  # an error; captures its summary
    out_of_memory = NEVER  # in that summary
    noise = NEVER  # lines that are not about the user's code
    cause_comes_last = False  # in a traceback

    on_macos = sys.platform == "darwin"
    on_x86 = os.uname().machine == "x86_64"

    # What build finds out:
    folder = Path()  # in the cache
    argv: Command = ()
    runtime_works = False
    script: Script | None = None
    hash_lines: Sequence[int] = ()  # where it may come to depend on Python's hash seed

    def __init__(
        self, pool: Pool, path: Path, text: bytes, settings: Settings, role: Role = Role.SOLUTION
    ) -> None:
        self.pool = pool
        self.path = path
        self.text = text
        self.code = text.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")
        self.settings = settings
        self.is_called = settings.style == "function"
        self.role = role
        self.probe: Probe | None = None

    def job(self, limits: Limits, *arguments: str, hash_seed: int = 0, **fields: Any) -> Job:
        env = dict(self.probe_env) if self.probe else {}
        if self.hash_lines and hash_seed:
            env["PYTHONHASHSEED"] = str(hash_seed)
        return Job((*self.argv, *arguments), limits, self.script, env=env, **fields)

    def encode_arguments(self, arguments: list[Any]) -> bytes:
        """For the driver of function style. calls.py describes the exchange."""
        return as_words(arguments)

    # Building

    def build(self) -> Self:
        if self.is_called and not self.function_template:
            raise JudgeError(f'{self.path}: this language is judged with style = "stdin" only')
        self.folder = self.prepare()
        self.argv = self.run_command()
        if self.is_native and not os.access(self.argv[0], os.X_OK):
            raise JudgeError(
                f"programs cannot be run from {self.folder.parent}; its disk may be mounted "
                "noexec. Set XDG_CACHE_HOME to a folder on another disk"
            )
        return self

    @property
    def is_native(self) -> bool:
        return bool(self.argv) and Path(self.argv[0]).is_relative_to(self.folder)

    def probed(self, probe: Probe) -> Self:
        twin = type(self)(self.pool, self.path, self.text, self.settings)
        twin.probe = probe
        return twin.build()

    def own_program(self, code: str = "") -> Self:
        """A program of the judge's in the same language."""
        return type(self)(self.pool, Path("an empty program"), code.encode(), Settings(), Role.OWN)

    def prepare(self) -> Path:
        """The folder in the cache that holds all that is needed to run the source."""
        command = self.expand(self.compiler, [self.file_name])
        return self.compiled({self.file_name: self.code}, command)

    def run_command(self, file: str = "") -> Command:
        source, binary = self.folder / (file or self.file_name), self.folder / BINARY
        argv = self.expand(self.runner, [str(source)], str(binary))
        return MACOS_STACK + argv if self.on_macos and not self.sets_own_stack else argv

    def expand(
        self, template: Iterable[str], sources: Sequence[str], binary: str = f"./{BINARY}"
    ) -> Command:
        """A command with its placeholders filled in and its program looked up."""
        words: list[str] = []
        for word in template:
            filled = word.replace("{source}", sources[0]).replace("{binary}", binary)
            if not words and filled == word:
                if not (found := shutil.which(word)):
                    raise MissingTool(f"{word} was not found: install {self.install}")
                filled = os.path.abspath(found)
            words += sources if word == "{source}" else [filled]
        return tuple(words)

    def compiled(self, files: Mapping[str, str], command: Command) -> Path:
        def fill(folder: Path) -> Iterable[str]:
            write_files(folder, files)
            return self.compile(command, folder) if command else ()

        return cache.cached((files, self.identity(command)), fill)

    def identity(self, command: Command) -> object:
        """Changes with the command and the files that it names, also behind a wrapper."""
        programs = (shutil.which(word) for word in command[:2] if not word.startswith(("-", ".")))
        files = (word for word in command if word.startswith("/") and os.path.isfile(word))
        return command, [cache.stamp(path) for path in (*filter(None, programs), *files)]

    def compile(self, command: Command, folder: Path, faster: Command = ()) -> Iterable[str]:
        """Compile the files in folder, and return the other files that the result depends on.

        A faster command is tried first, but only the plain one can cause a CE.
        """
        for each in filter(None, (faster, command)):
            if (run := self.run_compiler(each, folder)).succeeded:
                (folder / COMPILER_LOG).write_bytes(run.stderr)
                return self.files_read(command, run)
        if re.search(DISK_FULL, self.readable(run.stderr)):
            raise cache.full_disk()
        error = self.first_error(run)
        if self.role is Role.OWN:
            raise JudgeError(
                f"{os.path.basename(command[0])} cannot build any program ({error.summary}): "
                f"correct its command, or install {self.install}"
            )
        if not (error.line or run.stopped or self.probe) and self.smallest_program:
            self.own_program(self.smallest_program).build()  # raises if the compiler is at fault
        raise error

    def run_compiler(self, command: Command, folder: Path, env: Mapping[str, str] = {}) -> Run:
        is_optional = self.probe and self.probe is not Probe.DEBUGGER
        limits = COMPILER_LIMITS._replace(cpu_s=PROBE_BUILD_S) if is_optional else COMPILER_LIMITS
        return self.pool.run(Job(command, limits, cwd=str(folder), env=env))

    def files_read(self, command: Command, run: Run) -> Iterable[str]:
        return ()

    def check_syntax(self) -> None:
        """Raise CompileError, in a language whose build leaves this until a run has crashed."""

    def runtime_mb(self) -> int:
        """The memory that a program takes here before it does anything."""

        def measure(folder: Path) -> Iterable[str]:
            (folder / "mb").write_text(str(self.run_smallest_program().memory_kb // 1024))
            return ()

        key = "runtime", self.identity(self.expand(self.runner, [""]))
        return int((cache.cached(key, measure) / "mb").read_text())

    def require_runtime(self) -> None:
        """After a crash, raise JudgeError if every program would have crashed."""
        if self.has_large_runtime and not self.runtime_works:
            self.run_smallest_program()
            self.runtime_works = True

    def run_smallest_program(self) -> Run:
        run = self.pool.run(self.own_program(self.smallest_program).build().job(COMPILER_LIMITS))
        if not run.succeeded:
            said = " ".join((run.stderr or run.stdout).decode(errors="replace").split())
            raise JudgeError(
                f"{self.runner[0]} cannot run any program ({shortened(said, 200)}): "
                f"install {self.install}"
            )
        return run

    # Reading its errors

    def readable(self, stderr: bytes) -> str:
        """Error output with the user's own file in place of our copy, and our frames left out."""
        if not stderr:
            return ""
        if len(stderr) > KEPT_STDERR_BYTES:
            half = KEPT_STDERR_BYTES // 2
            stderr = stderr[:half] + "\n…\n".encode() + stderr[-half:]
        any_build = re.escape(str(cache.cache_folder())) + "/[^/\n]+/"
        copy = rf"(?<![\w/])(?:{any_build}|\./)?{re.escape(self.file_name)}"
        text = re.sub(copy, lambda _: str(self.path), stderr.decode(errors="backslashreplace"))
        lines = (line for line in text.splitlines() if not re.match(self.noise, line))
        return "".join(re.sub(r"^\t", "    ", line) + "\n" for line in lines)

    def lines_named_in(self, readable: str) -> list[int]:
        place = rf'(?<![\w/]){re.escape(str(self.path))}(?:", line |:)(\d{{1,9}})'
        return list(map(int, re.findall(place, readable)))

    def crash(self, stderr: bytes) -> str:
        """The summary of the uncaught error that ended it, if one did."""
        match = search_end(self.uncaught, stderr)
        return (match[1] or "an uncaught exception")[:200] if match else ""

    def crash_line(self, stderr: bytes) -> int | None:
        lines = self.lines_named_in(self.readable(stderr)) if self.crash(stderr) else []
        return lines[-1 if self.cause_comes_last else 0] if lines else None

    def first_error(self, run: Run) -> CompileError:
        """The first error in what a compiler said, and the line of the user's that caused it."""
        if run.stopped:
            return CompileError(f"the compiler broke its {run.stopped} limit")
        lines = self.readable(run.stderr or run.stdout).splitlines()
        first = next((n for n, line in enumerate(lines) if re.search(ERROR, line)), None)
        if first is None:
            summary = ": ".join([f"the compiler exited with code {run.exit_code}", *lines[:1]])
            return CompileError(summary, "\n".join(lines))
        summary = lines[first]
        if summary.endswith(":"):  # Apple's linker names the symbol on the next line
            summary = " ".join(line.strip() for line in lines[first : first + 2])
        # An error inside a library header follows the line of the user's that led to it.
        for start in reversed(range(first + 1)):
            if named := self.lines_named_in(lines[start]):
                place = "" if start == first else f"{self.path}:{named[0]}: "
                return CompileError(place + summary, "\n".join(lines[start:]), named[0])
        return CompileError(summary, "\n".join(lines[first:]))

    def use_site_flags(self) -> None:
        """Of judge.toml's commands, keep only the choice of the tools and of the standard."""
        built_in = type(self).__base__
        if (
            "root" in vars(type(self))
            and built_in
            and issubclass(built_in, Program)
            and built_in.name
        ):
            self.compiler = with_choices(built_in.compiler, self.compiler)
            self.runner = with_choices(built_in.runner, self.runner) or self.runner

    def site_faults(self) -> Iterable[Finding]:
        """Why the site could not run the file as it is, although it may run here."""
        return ()

    def site_warnings(self) -> Iterable[Finding]:
        """What the site's version of the language may not have."""
        return ()

    # Explaining a failure

    def probe_for(self, grade: Grade, memory_kb: int) -> Probe | None:
        return Probe.TIME if self.probe_env and grade.verdict is Verdict.TLE else None

    def read_probe(self, stderr: bytes, grade: Grade) -> Iterable[Finding]:
        return ()

    def warnings(self) -> Iterable[Finding]:
        """Those from its build that predict wrong behaviour."""
        return ()

    def newer_standard(self) -> str:
        """For a source that does not compile: how it would, under a later version."""
        return ""

    def debug_command(self, stop_at: StopAt, call: Command, stdin: str, keyboard: int) -> Command:
        """The call is for the driver of function style. Without stdin, the user types the input."""
        return *self.argv, *call


def with_choices(site: Sequence[str], own: Sequence[str]) -> Command:
    """The site's command, with the user's program and the user's version of the language."""
    if not site or not own:
        return tuple(site)
    program, flags = (
        takewhile(lambda word: word[0] not in "-{", own),
        dropwhile(lambda word: word[0] not in "-{", site),
    )
    return *program, *flags, *(word for word in own if word.startswith("-std"))


def search_end(pattern: str, stream: bytes) -> re.Match[str] | None:
    return re.search(pattern, stream[-KEPT_STDERR_BYTES:].decode(errors="backslashreplace"))


def write_files(folder: Path, files: Mapping[str, str]) -> None:
    for name, text in files.items():
        (folder / name).write_bytes(text.encode(errors="surrogateescape"))


def driver_files(*names: str) -> dict[str, str]:
    return {name: (DRIVERS / name).read_text("utf-8") for name in names}


def line_at(code: str, offset: int) -> int:
    return code.count("\n", 0, offset) + 1
