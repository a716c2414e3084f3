"""What all languages share: compiling through the cache, and reading a program's errors."""

import codecs
import os
import re
import shutil
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import Enum, StrEnum, auto
from pathlib import Path
from typing import Any, NamedTuple

from judge.languages import cache
from judge.model import (
    CompileError,
    Finding,
    Grade,
    JudgeError,
    MissingTool,
    Settings,
    Usage,
    Verdict,
)
from judge.phrases import shortened
from judge.process.job import Job, Limits, Run, Script
from judge.process.pool import Pool

DRIVERS = Path(__file__).parent / "drivers"
BINARY = "program"
COMPILER_LIMITS = Limits(cpu_s=30, memory_mb=4096, output_bytes=2**29, idle_s=30)
PROBE_BUILD_S = 5
KEPT_STDERR_BYTES = 2**18
SAMPLE_HEADING = b"Stack (most recent call first):"  # as Python's faulthandler writes it
NEVER = r"(?!)"
ERROR = r"(?i)error\b|undefined (ref|symbols)"
DISK_FULL = r"(?m)^[^|\n]*(No space left on device|Disk quota exceeded)"
COMMENT_OR_TEXT = r'''(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(?:\\.|[^"\\\n])*"|'(?:\\.|[^'\\\n])*\''''
# On macOS Python cannot raise the limit of its own stack, but a shell below it can.
MACOS_STACK = ("/bin/sh", "-c", 'ulimit -S -s 65520 2>/dev/null; exec "$@"', "sh")

Command = tuple[str, ...]


class Role(Enum):
    SOLUTION = auto()  # is built alone, as on the site
    HELPER = auto()  # a checker, interactor, generator or reference: may use the files beside it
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


class Debugging(NamedTuple):
    stop_at: StopAt
    arguments: Command  # for the driver of function style
    stdin: str  # the file with the case; none: the user types the input
    keyboard: int  # a descriptor for a debugger's commands


class Source(NamedTuple):
    path: Path
    text: bytes
    settings: Settings
    role: Role = Role.SOLUTION
    driver: str = ""  # a file in drivers/ to run a Python source under
    probe: Probe | None = None

    @property
    def is_called(self) -> bool:
        return self.settings.style == "function"

    @property
    def code(self) -> str:
        return self.text.removeprefix(codecs.BOM_UTF8).decode(errors="surrogateescape")


class Entry(NamedTuple):
    """What a site calls, and how to find it in a source."""

    name: str
    pattern: str


class Program(NamedTuple):
    """A source that is ready to run."""

    source: Source
    language: "Language"
    argv: Command = ()
    script: Script | None = None
    alias: str = ""  # the name that the source was compiled or run under
    hash_lines: tuple[int, ...] = ()  # where it may come to depend on Python's hash seed
    env: Mapping[str, str] = {}

    @property
    def path(self) -> Path:
        return self.source.path

    def job(
        self, limits: Limits, *arguments: str, hash_seed: int | None = None, **fields: Any
    ) -> Job:
        env = self.env
        if self.hash_lines and hash_seed is not None:
            env = {**env, "PYTHONHASHSEED": str(hash_seed)}
        return Job((*self.argv, *arguments), limits, self.script, env=env, **fields)

    def readable(self, stderr: bytes) -> str:
        """Error output with the user's own file in place of our copy, and our frames left out."""
        if len(stderr) > KEPT_STDERR_BYTES:
            half = KEPT_STDERR_BYTES // 2
            stderr = stderr[:half] + "\n…\n".encode() + stderr[-half:]
        text = stderr.decode(errors="backslashreplace")
        if text and self.alias:
            folder, name = os.path.split(self.alias)
            # Debug information names the folder it was built in, a sibling of the one it runs in.
            sibling = re.escape(os.path.dirname(folder)) + "/[^/\n]+/"
            copy = rf"(?<![\w/])(?:{sibling}|\./)?{re.escape(name)}"
            text = re.sub(copy, lambda _: str(self.path), text)
        lines = (line for line in text.splitlines() if not re.match(self.language.noise, line))
        return "".join(re.sub(r"^\t", "    ", line) + "\n" for line in lines)

    def lines_named_in(self, readable: str) -> list[int]:
        place = rf'(?<![\w/]){re.escape(str(self.path))}(?:", line |:)(\d{{1,9}})'
        return list(map(int, re.findall(place, readable)))

    def crash(self, stderr: bytes) -> str:
        """The summary of the uncaught error that ended it, if one did."""
        match = search_end(self.language.crash, stderr)
        return (match[1] or "an uncaught exception")[:200] if match else ""

    def crash_line(self, stderr: bytes) -> int | None:
        lines = self.lines_named_in(self.readable(stderr)) if self.crash(stderr) else []
        return lines[-1 if self.language.cause_comes_last else 0] if lines else None


def search_end(pattern: str, stream: bytes) -> re.Match[str] | None:
    return re.search(pattern, stream[-KEPT_STDERR_BYTES:].decode(errors="backslashreplace"))


class Language:
    """On its own, a language from judge.toml. Each built-in one refines it."""

    name = ""
    aliases: tuple[str, ...] = ()
    extensions: tuple[str, ...] = ()
    compile: Command = ()
    run: Command = ()
    install = "it"  # what to install when a command is missing
    smallest_program = ""  # shows whether the compiler works, and how large the runtime is
    has_large_runtime = False
    sets_own_stack = False  # through a flag, so it needs no shell for that on macOS
    has_debugger = False
    has_jit = False  # so a probe can stop it only at loops and calls

    stdin_template = ""
    own_template: Path | None = None  # from judge.toml, in place of stdin_template
    function_template = ""  # PARAMETERS and RESULT are filled in; none: no function style
    type_names: tuple[str, ...] = ()  # a long, a string, a boolean, and a list of {}
    stdin_entry: Entry | None = None
    function_entry: Entry | None = None
    signature = r"\bsolution\s*(?:=\s*(?:function\s*)?)?\(([^()]*)\)\s*(?:[{:]|[-=]>|throws)"

    # Patterns for what a program prints:
    cannot_start = r"\A(setsid: )?failed to execute .*"
    out_of_memory = NEVER
    crash = NEVER  # an uncaught error; captures its summary
    noise = NEVER  # lines that are not about the user's code
    cause_comes_last = False  # in a traceback

    probe_env: Mapping[str, str] = {}  # turns on the probe for time, or tunes the others

    on_macos = sys.platform == "darwin"
    on_x86 = os.uname().machine == "x86_64"

    def __init__(self, root: Path) -> None:
        self.root = root  # of the workspace

    def configure(self, entry: Mapping[str, Any]) -> None:
        """Apply this language's table in judge.toml."""
        extensions = entry.get("extensions", self.extensions)
        self.extensions = tuple("." + each.lower().lstrip(".") for each in extensions)
        self.compile = tuple(entry.get("compile", self.compile))
        self.run = tuple(entry.get("run", self.run))
        if "template" in entry:
            self.own_template = self.root / os.path.expanduser(entry["template"])

    def build(self, pool: Pool, source: Source) -> Program:
        if source.is_called and not self.function_template:
            raise JudgeError(f'{source.path}: this language is judged with style = "stdin" only')
        folder = self.prepare(pool, source)
        argv = self.run_command(source, folder)
        if not os.access(argv[0], os.X_OK) and argv[0].startswith(str(folder)):
            raise JudgeError(
                f"programs cannot be run from {folder.parent}; its disk may be mounted noexec. "
                "Set XDG_CACHE_HOME to a folder on another disk"
            )
        alias = str(folder / self.file_name(source))
        return Program(source, self, argv, alias=alias, env=self.probe_env if source.probe else {})

    def file_name(self, source: Source) -> str:
        return f"judge_source{(self.extensions or ('',))[0]}"

    def prepare(self, pool: Pool, source: Source) -> Path:
        """The folder in the cache that holds all that is needed to run the source."""
        name = self.file_name(source)
        files = {name: source.code}
        return self.compiled(pool, source, files, self.expand(self.compile, [name]))

    def run_command(self, source: Source, folder: Path) -> Command:
        argv = self.expand(self.run, [str(folder / self.file_to_run(source))], str(folder / BINARY))
        return MACOS_STACK + argv if self.on_macos and not self.sets_own_stack else argv

    def file_to_run(self, source: Source) -> str:
        return self.file_name(source)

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

    def compiled(
        self, pool: Pool, source: Source, files: Mapping[str, str], command: Command
    ) -> Path:
        def fill(folder: Path) -> Iterable[str]:
            for name, text in files.items():
                (folder / name).write_bytes(text.encode(errors="surrogateescape"))
            return self.compile_in(pool, source, command, folder) if command else ()

        return cache.cached((files, self.identity(command)), fill)

    def compile_in(
        self, pool: Pool, source: Source, command: Command, folder: Path
    ) -> Iterable[str]:
        """Compile the files in folder, and return the other files that the result depends on."""
        self.run_compiler(pool, source, Job(command, COMPILER_LIMITS, cwd=str(folder)))
        return ()

    def run_compiler(self, pool: Pool, source: Source, job: Job, faster: Command = ()) -> Run:
        """A faster command is tried first, but only the plain one can cause a CE."""
        if source.probe and source.probe is not Probe.DEBUGGER:
            job = job._replace(limits=job.limits._replace(cpu_s=PROBE_BUILD_S))
        if faster and (run := pool.run(job._replace(argv=faster))).succeeded:
            return run
        if (run := pool.run(job)).succeeded:
            return run
        program = Program(source, self, alias=f"{job.cwd}/{self.file_name(source)}")
        error = first_error(program, run)
        if re.search(DISK_FULL, program.readable(run.stderr)):
            raise cache.full_disk()
        if source.role is Role.OWN:
            raise JudgeError(
                f"{os.path.basename(job.argv[0])} cannot build any program ({error.summary}): "
                f"correct its command, or install {self.install}"
            )
        if not (error.line or run.stopped or source.probe) and self.smallest_program:
            self.build_smallest(pool)  # raises if the compiler, not the source, is at fault
        raise error

    def build_smallest(self, pool: Pool) -> Program:
        text = self.smallest_program.encode()
        return self.build(pool, Source(Path("an empty program"), text, Settings(), Role.OWN))

    def identity(self, command: Command) -> object:
        """Changes with the command and the files that it names, also behind a wrapper."""
        programs = (shutil.which(word) for word in command[:2] if not word.startswith(("-", ".")))
        files = (word for word in command if word.startswith("/") and os.path.isfile(word))
        return command, [cache.stamp(path) for path in (*filter(None, programs), *files)]

    def runtime_mb(self, pool: Pool) -> int:
        """The memory that a program takes here before it does anything."""

        def measure(folder: Path) -> Iterable[str]:
            run = pool.run(self.build_smallest(pool).job(COMPILER_LIMITS))
            if not run.succeeded:
                said = shortened(
                    " ".join((run.stderr or run.stdout).decode(errors="replace").split()), 200
                )
                raise JudgeError(
                    f"{self.run[0]} cannot run any program ({said}): install {self.install}"
                )
            (folder / "mb").write_text(str(run.memory_kb // 1024))
            return ()

        key = "runtime", self.identity(self.expand(self.run, [""]))
        return int((cache.cached(key, measure) / "mb").read_text())

    def check_syntax(self, pool: Pool, program: Program) -> None:
        """Raise CompileError, in a language whose build leaves this until a run has crashed."""

    def encode_arguments(self, arguments: list[Any]) -> bytes:
        """For the driver of function style. calls.py describes the exchange."""
        raise NotImplementedError

    def parameter_names(self, source: Source) -> list[str]:
        """Of the first definition of solution, as far as its text shows them."""
        found = re.search(self.signature, self.bare_code(source))
        listed = re.sub(r"<[^()]*?>+|\[[^()]*?\]+", "", found[1]) if found else ""
        declared = (re.findall(r"\w+", re.split("[:=]", each)[0]) for each in listed.split(","))
        return [words[-1] for words in declared if words]

    def site_faults(self, pool: Pool, source: Source) -> Iterator[Finding]:
        """Why the site could not run the file as it is."""
        entry = self.function_entry if source.is_called else self.stdin_entry
        if entry and not re.search(entry.pattern, self.bare_code(source)):
            yield Finding(None, f"the site calls {entry.name}, which the file does not define")

    def site_warnings(self, source: Source) -> Iterator[Finding]:
        """What the site's version of the language may not have."""
        return iter(())

    def probe_for(self, grade: Grade, usage: Usage) -> Probe | None:
        return Probe.TIME if self.probe_env and grade.verdict is Verdict.TLE else None

    def read_probe(self, program: Program, stderr: bytes, grade: Grade) -> Iterator[Finding]:
        return iter(())

    def warnings(self, program: Program) -> Iterator[Finding]:
        """Those from its build that predict wrong behaviour."""
        return iter(())

    def newer_standard(self, pool: Pool, source: Source) -> str:
        """For a source that does not compile: how it would, under a later version."""
        return ""

    def debug_command(self, pool: Pool, program: Program, plan: Debugging) -> tuple[Command, bool]:
        """The command, and whether it is a debugger that takes over all the standard streams."""
        return (*program.argv, *plan.arguments), False

    def bare_code(self, source: Source) -> str:
        """The source with blanks in place of its comments and strings."""
        return re.sub(COMMENT_OR_TEXT, lambda found: re.sub(".", " ", found[0]), source.code)


def driver_files(*names: str) -> dict[str, str]:
    return {name: (DRIVERS / name).read_text("utf-8") for name in names}


def line_at(code: str, offset: int) -> int:
    return code.count("\n", 0, offset) + 1


def is_top_level(bare_code: str, offset: int) -> bool:
    return bare_code.count("{", 0, offset) == bare_code.count("}", 0, offset)


def first_error(program: Program, run: Run) -> CompileError:
    """The first error in what a compiler said, and the line of the user's that caused it."""
    if run.stopped:
        return CompileError(f"the compiler broke its {run.stopped} limit")
    lines = program.readable(run.stderr or run.stdout).splitlines()
    first = next((n for n, line in enumerate(lines) if re.search(ERROR, line)), None)
    if first is None:
        said = f": {lines[0][:300]}" if lines else ""
        return CompileError(
            f"the compiler exited with code {run.exit_code}{said}", "\n".join(lines)
        )
    summary = lines[first]
    if summary.endswith(":"):  # Apple's linker names the symbol on the next line
        summary = " ".join(line.strip() for line in lines[first : first + 2])
    # An error inside a library header follows the line of the user's that led to it.
    for start in reversed(range(first + 1)):
        if named := program.lines_named_in(lines[start]):
            place = "" if start == first else f"{program.path}:{named[0]}: "
            return CompileError((place + summary)[:300], "\n".join(lines[start:]), named[0])
    return CompileError(summary[:300], "\n".join(lines[first:]))
