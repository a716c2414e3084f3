"""C, and all that C++ shares with it. Programs behave as on the sites' x86-64 Linux."""

import json
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path
from types import MappingProxyType

from judge.languages import sanitizers
from judge.languages.base import (
    COMPILER_LIMITS,
    DRIVERS,
    Command,
    Debugging,
    Entry,
    Language,
    Probe,
    Program,
    Role,
    Source,
    StopAt,
    driver_files,
)
from judge.model import CompileError, Finding, Grade, JudgeError, MissingTool, Usage, Verdict
from judge.process.job import Job
from judge.process.pool import Pool

SITE_FLAGS = ("-O2", "-DONLINE_JUDGE", "-DBOJ")
STAND_INS = DRIVERS / "include"
LIKE_X86 = ("-fsigned-char", "-ffp-contract=off")
TRAP_ON_DIVISION = ("-fsanitize=integer-divide-by-zero", "-fsanitize-undefined-trap-on-error")
MACOS_STACK = "-Wl,-stack_size,0x20000000"  # 512 MB, the most that arm64 allows
X86_DIRECTIVE = r"(?m)^[ \t]*#[ \t]*(pragma[ \t]+GCC[ \t]+target|include[ \t]*<\w*intrin\.h>).*"
X86_ATTRIBUTE = r'(__attribute__\s*\(\((?:[^()]|\([^()]*\))*?)\btarget\s*\((?:"[^"\n]*"|[, ])*\)'
# In a compiler's error, these name what the sites have and this machine lacks.
X86_ONLY = r"\b(_mm\d*_\w+|__m\d{2,3}|__builtin_ia32_\w+)"
GCC_ONLY = r"'(ext/(pb_ds/\S+|rope)|bits/extc\+\+\.h)' file not found|no member named '_Find_"
PATH_FLAG = r"(-I|-L|-isystem|-iquote|-idirafter|-include)(?!-)(.*)"
PATH_VARIABLES = ("CPATH", "C_INCLUDE_PATH", "CPLUS_INCLUDE_PATH", "LIBRARY_PATH", "SDKROOT")
SANITIZED = ("-g1", "-fsanitize=address,undefined", "-fno-omit-frame-pointer", "-w")
LIBCXX_CHECKS = "-D_LIBCPP_HARDENING_MODE=_LIBCPP_HARDENING_MODE_DEBUG"
# GCC's debug containers say more, but they make lower_bound take linear time.
QUICK_CHECKS = ("-O1", *SANITIZED, "-D_GLIBCXX_ASSERTIONS", LIBCXX_CHECKS)
LARGE_RUN_KB = 60 * 1024
PROBE_FLAGS = {
    Probe.CRASH: ("-O0", *SANITIZED, "-D_GLIBCXX_DEBUG", LIBCXX_CHECKS),
    Probe.TIME: QUICK_CHECKS,
    Probe.MEMORY: QUICK_CHECKS,
    Probe.DEBUGGER: ("-O0", "-g"),
}
COMPILER_LOG = "compiler.log"
READ_LIST = "read.d"
LOCAL_INCLUDE_FOLDERS = ("/usr/local/include/", "/opt/homebrew/include/")

STDIN_TEMPLATE = """\
#include <stdio.h>

int main(void) {
    return 0;
}
"""


class C(Language):
    name = "c"
    extensions: tuple[str, ...] = (".c",)
    run: Command = ("{binary}",)
    install = "gcc (apt install gcc; on macOS, xcode-select --install)"
    smallest_program = "int main(void) { return 0; }\n"
    stdin_template = STDIN_TEMPLATE
    stdin_entry = Entry("main()", r"\bmain\s*\(")
    crash = r"(Assertion .*failed.*|terminat(?:e called after|ing) .*|\b\w+Sanitizer: \S+)"

    sets_own_stack = True
    has_debugger = True
    probe_env = MappingProxyType(
        {
            # Looking for leaks takes seconds, and no site minds them.
            "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigtrap=1:handle_sigill=1",
            "UBSAN_OPTIONS": "print_stacktrace=1",
        }
    )

    variable = "CC"
    compilers = ("gcc", "clang")
    standard = "-std=gnu11"
    libraries: Command = ("-lm",)

    def site_command(self) -> Command:
        """The command that applies unless judge.toml has its own."""
        try:
            compiler = shlex.split(os.environ.get(self.variable, ""))
        except ValueError as error:
            raise JudgeError(f"the variable {self.variable} is not a command: {error}") from None
        compiler = compiler or [next(filter(shutil.which, self.compilers), self.compilers[0])]
        files = ("{source}", "-o", "{binary}", *self.libraries)
        return (*compiler, self.standard, *SITE_FLAGS, *sanitizers.WARNING_FLAGS, *files)

    def compile_command(self, source: Source, *files: str) -> Command:
        command = self.expand(self.from_root(self.compile or self.site_command()), files)
        command += PROBE_FLAGS[source.probe] if source.probe else ()
        if not self.on_x86:
            has_sanitizer = any(word.startswith("-fsanitize") for word in command)
            command += LIKE_X86 + (() if has_sanitizer else TRAP_ON_DIVISION)
        if self.on_macos:
            command += (MACOS_STACK,)
        if source.role is Role.HELPER:
            command += ("-I", os.path.abspath(source.path.parent))
        return (*command, "-idirafter", str(STAND_INS), "-MD", "-MF", READ_LIST)

    def from_root(self, command: Command) -> Iterator[str]:
        """The compiler runs in the cache, but the user's paths start at judge.toml."""
        words = iter(command)
        for word in words:
            if flag := re.fullmatch(PATH_FLAG, word):
                path = flag[2] or next(words, "")
                is_ours = "{" in path or (flag[1] == "-include" and not (self.root / path).exists())
                yield from (flag[1], path if is_ours else os.path.abspath(self.root / path))
            else:
                yield word

    def prepare(self, pool: Pool, source: Source) -> Path:
        files, compiled = self.inputs(pool, source)
        if source.probe is Probe.TIME:
            # It goes first, because the compiler lists the headers of its last source only.
            compiled.insert(0, f"probe{Path(self.file_name(source)).suffix}")
            files[compiled[0]] = driver_files("probe.cpp")["probe.cpp"]
        return self.compiled(pool, source, files, self.compile_command(source, *compiled))

    def inputs(self, pool: Pool, source: Source) -> tuple[dict[str, str], list[str]]:
        """The files of a build, and those of them that the compiler is given."""
        name, code = self.file_name(source), self.portable_code(source)
        if source.probe is Probe.DEBUGGER:  # which then shows the user's own file
            code = f"#line 1 {json.dumps(os.path.abspath(source.path), ensure_ascii=False)}\n{code}"
        return {name: code}, [name]

    def portable_code(self, source: Source) -> str:
        """Requests for x86 instruction sets change only speed, so other machines ignore them."""
        if self.on_x86:
            return source.code
        return re.sub(X86_ATTRIBUTE, r"\1unused", re.sub(X86_DIRECTIVE, "", source.code))

    def identity(self, command: Command) -> object:
        return super().identity(command), path_variables()

    def compile_in(
        self, pool: Pool, source: Source, command: Command, folder: Path, faster: Command = ()
    ) -> Iterable[str]:
        try:
            run = self.run_compiler(pool, source, compiler_job(command, folder), faster)
        except CompileError as error:
            if not self.on_x86 and re.search(X86_ONLY, error.summary):
                cure = "x86 instructions, so it can be judged only on an x86 machine"
            elif re.search(GCC_ONLY, error.summary):
                cure = "GCC's own library: install GCC (brew install gcc), and set CXX to its g++"
            else:
                raise
            raise JudgeError(f"{source.path} uses {cure}") from None
        (folder / COMPILER_LOG).write_bytes(run.stderr)
        return files_read(command, folder)

    def warnings(self, program: Program) -> Iterator[Finding]:
        log = Path(program.alias).with_name(COMPILER_LOG)
        return sanitizers.read_warnings(program, log.read_bytes())

    def probe_for(self, grade: Grade, usage: Usage) -> Probe | None:
        if grade.verdict is Verdict.TLE:
            return Probe.TIME
        # The thorough build would be too slow to get as far as a run that used this much.
        return Probe.MEMORY if usage.memory_kb > LARGE_RUN_KB else Probe.CRASH

    def read_probe(self, program: Program, stderr: bytes, grade: Grade) -> Iterator[Finding]:
        # Sanitizers make frames larger, so their overflow says nothing about a run that ended.
        ended = grade.verdict in (Verdict.AC, Verdict.WA, Verdict.PE)
        stderr = stderr.partition(b"AddressSanitizer: stack-overflow")[0] if ended else stderr
        return sanitizers.read_reports(program, stderr)

    def debug_command(self, pool: Pool, program: Program, plan: Debugging) -> tuple[Command, bool]:
        if plan.stop_at is StopAt.BREAKPOINTS:
            return super().debug_command(pool, program, plan)
        names = ("lldb", "gdb") if self.on_macos else ("gdb", "lldb")
        if not (name := next(filter(shutil.which, names), None)):
            raise MissingTool("no debugger was found: install gdb or lldb")
        built = self.build(pool, program.source._replace(probe=Probe.DEBUGGER))
        entry = "solution" if program.source.is_called else "main"
        arguments = shlex.join(plan.arguments)
        if name == "gdb":
            stdin = f"< {shlex.quote(plan.stdin)}" if plan.stdin else ""
            steps = "-ex", f"tbreak {entry}", "-ex", f"run {arguments} {stdin}"
            return ("gdb", "-q", *steps, built.argv[0]), True
        stdin = f"-i {shlex.quote(plan.stdin)}" if plan.stdin else ""
        steps = "-o", f"breakpoint set -n {entry}", "-o", f"process launch {stdin} -- {arguments}"
        return ("lldb", *steps, built.argv[0]), True

    def copy_to(self, folder: str, source: Source) -> str:
        name = self.file_name(source)
        Path(folder, name).write_bytes(self.portable_code(source).encode(errors="surrogateescape"))
        return name

    def site_faults(self, pool: Pool, source: Source) -> Iterator[Finding]:
        """Asks the preprocessor which headers it reads under the site's own flags."""
        with tempfile.TemporaryDirectory(prefix="judge-") as folder:
            name = self.copy_to(folder, source)
            command = self.expand(self.site_command(), [name], "-")
            command += ("-E", "-idirafter", str(STAND_INS))
            unset = dict.fromkeys(path_variables().keys() - {"SDKROOT"}, "")
            run = pool.run(Job(command, COMPILER_LIMITS, cwd=folder, env=unset))
        missing = rf"{name}:(\d+):.*error: '?([^\s':]+)(?:: No such file|' file not found)"
        absent = re.findall(missing, run.stderr.decode(errors="replace"))
        for line, header in [*absent, *private_headers(run.stdout.decode(errors="replace"), name)]:
            yield Finding(int(line), f"the site does not have the header {header}")
        yield from super().site_faults(pool, source)


def private_headers(preprocessed: str, name: str) -> Iterator[tuple[str, str]]:
    """The line and path of each header that the source includes and the compiler did not bring.

    A marker ends in 1 where a file is entered, 2 where one is returned to, and 3 for a system file.
    """
    entered, current = "", ""
    for line, file, flags in re.findall(r'(?m)^# (\d+) "(.*)"([ \d]*)$', preprocessed):
        if "1" in flags and current == name:
            is_local = "3" not in flags or file.startswith(LOCAL_INCLUDE_FOLDERS)
            entered = file if is_local and not file.endswith(("/bits/stdc++.h", ">")) else ""
        elif "2" in flags and file == name and entered:
            yield str(int(line) - 1), entered
        current = file


def path_variables() -> dict[str, str]:
    """With their paths made absolute, because the compiler runs in another folder."""
    return {
        name: ":".join(map(os.path.abspath, filter(None, os.environ[name].split(":"))))
        for name in PATH_VARIABLES
        if name in os.environ
    }


def compiler_job(command: Command, folder: Path) -> Job:
    return Job(command, COMPILER_LIMITS, cwd=str(folder), env=path_variables())


def files_read(command: Command, folder: Path) -> set[str]:
    """The headers that the compiler lists, and the places where a new file would hide one."""
    if not (folder / READ_LIST).exists():
        return set()
    words = re.findall(r"(?:\\[ #]|\S)+", os.fsdecode((folder / READ_LIST).read_bytes()))
    paths = (re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words)
    read = {path for path in paths if path.startswith("/")}
    searched = [path for flag, path in pairwise(command) if flag in ("-I", "-isystem", "-iquote")]
    searched += (path for paths in path_variables().values() for path in paths.split(":") if path)
    names = {"/".join(path.split("/")[-depth:]) for path in read for depth in (1, 2)}
    return read | {f"{above}/{name}" for above in searched for name in names}
