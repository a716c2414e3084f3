"""C, and all that C++ shares with it. Programs behave as on the sites' x86-64 Linux."""

import json
import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

from judge.languages import base, sanitizers
from judge.languages.base import DRIVERS, Command, Probe, Program, Role, StopAt
from judge.model import CompileError, Finding, Grade, JudgeError, MissingTool, Verdict
from judge.process.job import Run

SITE_FLAGS = ("-O2", "-DONLINE_JUDGE", "-DBOJ")
# GCC 14 and Clang 16 made errors of what the sites' compilers only warn about.
LIKE_OLDER_GCC = (
    *("-fpermissive", "-Wno-error=implicit-function-declaration", "-Wno-error=implicit-int"),
    *(
        "-Wno-error=int-conversion",
        "-Wno-error=incompatible-pointer-types",
        "-Wno-error=return-type",
    ),
)
STAND_INS = DRIVERS / "include"
LIKE_X86 = ("-fsigned-char", "-ffp-contract=off")
TRAP_ON_DIVISION = ("-fsanitize=integer-divide-by-zero", "-fsanitize-undefined-trap-on-error")
MACOS_STACK = "-Wl,-stack_size,0x20000000"  # 512 MB, the most that arm64 allows
X86_DIRECTIVE = r"(?m)^[ \t]*#[ \t]*(pragma[ \t]+GCC[ \t]+target|include[ \t]*<\w+intrin\.h>).*"
X86_ATTRIBUTE = r'(__attribute__\s*\(\((?:[^()]|\([^()]*\))*?)\btarget\s*\((?:"[^"\n]*"|[, ])*\)'
# In a compiler's error, these name what the sites have and this machine lacks.
X86_ONLY = r"\b(_mm\d*_\w+|__m\d{2,3}|__builtin_ia32_\w+)"
GCC_ONLY = r"'(ext/(pb_ds/\S+|rope)|bits/extc\+\+\.h)' file not found|no member named '_Find_"
PATH_FLAG = r"(-I|-L|-isystem|-iquote|-idirafter|-include)(?!-)(.*)"
SEARCH_FLAGS = ("-I", "-isystem", "-iquote")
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
PROBE_ENV = {
    # Looking for leaks takes seconds, and no site minds them.
    "ASAN_OPTIONS": "detect_leaks=0:handle_abort=1:handle_sigtrap=1:handle_sigill=1",
    "UBSAN_OPTIONS": "print_stacktrace=1",
}
LOCAL_INCLUDE_FOLDERS = ("/usr/local/include/", "/opt/homebrew/include/")

STDIN_TEMPLATE = """\
#include <stdio.h>

int main(void) {
    return 0;
}
"""


class C(Program):
    name = "c"
    extensions: Sequence[str] = (".c",)
    file_name = "judge_source.c"
    runner = ("{binary}",)
    install = "gcc (apt install gcc; on macOS, xcode-select --install)"
    smallest_program = "int main(void) { return 0; }\n"
    sets_own_stack = has_debugger = True
    probe_env = PROBE_ENV
    stdin_template = STDIN_TEMPLATE
    uncaught = r"(Assertion .*failed.*|terminat(?:e called after|ing) .*|\b\w+Sanitizer: \S+)"

    variable = "CC"
    compilers = ("gcc", "clang")
    standard = "-std=gnu11"
    own_flags: Command = (*LIKE_OLDER_GCC, "-lm")

    def site_command(self, compiler: Sequence[str] | None = None) -> Command:
        """The command that applies unless judge.toml has its own."""
        try:
            compiler = (
                shlex.split(os.environ.get(self.variable, "")) if compiler is None else compiler
            )
        except ValueError as error:
            raise JudgeError(f"the variable {self.variable} is not a command: {error}") from None
        compiler = compiler or [next(filter(shutil.which, self.compilers), self.compilers[0])]
        files = ("{source}", "-o", "{binary}", *self.own_flags)
        return (*compiler, self.standard, *SITE_FLAGS, *sanitizers.WARNING_FLAGS, *files)

    def use_site_flags(self) -> None:
        own = self.compiler or self.site_command()
        self.compiler = base.with_choices(self.site_command(()), own)

    def compile_command(self, *files: str) -> Command:
        command = self.expand(self.from_root(self.compiler or self.site_command()), files)
        command += PROBE_FLAGS[self.probe] if self.probe else ()
        if not self.on_x86:
            has_sanitizer = any(word.startswith("-fsanitize") for word in command)
            command += LIKE_X86 + (() if has_sanitizer else TRAP_ON_DIVISION)
        if self.on_macos:
            command += (MACOS_STACK,)
        if self.role in (Role.HELPER, Role.GENERATOR):
            command += ("-I", os.path.abspath(self.path.parent))
        return (*command, "-idirafter", str(STAND_INS), "-MD", "-MF", "-")

    def from_root(self, command: Sequence[str]) -> Iterator[str]:
        """The compiler runs in the cache, but the user's paths start at judge.toml."""
        words = iter(command)
        for word in words:
            if flag := re.fullmatch(PATH_FLAG, word):
                path = flag[2] or next(words, "")
                is_ours = "{" in path or (flag[1] == "-include" and not (self.root / path).exists())
                yield from (flag[1], path if is_ours else os.path.abspath(self.root / path))
            else:
                yield word

    def prepare(self) -> Path:
        files, compiled = self.inputs()
        if self.probe is Probe.TIME:
            compiled.append(f"probe{Path(self.file_name).suffix}")
            files[compiled[-1]] = (DRIVERS / "probe.cpp").read_text("utf-8")
        try:
            return self.compiled(files, self.compile_command(*compiled))
        except CompileError as error:
            if not self.on_x86 and re.search(X86_ONLY, error.summary):
                cure = "x86 instructions, so it can be judged only on an x86 machine"
            elif re.search(GCC_ONLY, error.summary):
                cure = "GCC's own library: install GCC (brew install gcc), and set CXX to its g++"
            else:
                raise
            raise JudgeError(f"{self.path} uses {cure}") from None

    def inputs(self) -> tuple[dict[str, str], list[str]]:
        """The files of a build, and those of them that the compiler is given."""
        code = self.portable_code
        if self.probe is Probe.DEBUGGER:  # which then shows the user's own file
            code = f"#line 1 {json.dumps(os.path.abspath(self.path), ensure_ascii=False)}\n{code}"
        return {self.file_name: code}, [self.file_name]

    @property
    def portable_code(self) -> str:
        """Requests for x86 instruction sets change only speed, so other machines ignore them."""
        if self.on_x86:
            return self.code
        return re.sub(X86_ATTRIBUTE, r"\1unused", re.sub(X86_DIRECTIVE, "", self.code))

    def identity(self, command: Command) -> object:
        return super().identity(command), path_variables()

    def files_read(self, command: Command, run: Run) -> Iterable[str]:
        """The headers that the compiler lists, and the places where a new file would hide one."""
        words = re.findall(r"(?:\\[ #]|\S)+", os.fsdecode(run.stdout))
        paths = (re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words)
        read = {path for path in paths if path.startswith("/")}
        searched = [path for flag, path in pairwise(command) if flag in SEARCH_FLAGS]
        searched += filter(None, ":".join(path_variables().values()).split(":"))
        names = {"/".join(path.split("/")[-depth:]) for path in read for depth in (1, 2)}
        return read | {f"{above}/{name}" for above in searched for name in names}

    def run_compiler(self, command: Command, folder: Path, env: Mapping[str, str] = {}) -> Run:
        return super().run_compiler(command, folder, {**path_variables(), **env})

    def try_compiler(self, command: Command, env: Mapping[str, str] = {}) -> Run:
        """Outside the cache, for what the compiler says."""
        with tempfile.TemporaryDirectory(prefix="judge-") as folder:
            base.write_files(Path(folder), {self.file_name: self.portable_code})
            return self.run_compiler(command, Path(folder), env)

    def site_faults(self) -> Iterator[Finding]:
        """Asks the preprocessor which headers it reads under the site's own flags."""
        name, unset = self.file_name, dict.fromkeys(path_variables().keys() - {"SDKROOT"}, "")
        command = self.expand(self.site_command(), [name], "-")
        run = self.try_compiler((*command, "-E", "-idirafter", str(STAND_INS)), unset)
        missing = rf"{name}:(\d+):.*error: '?([^\s':]+)(?:: No such file|' file not found)"
        absent = re.findall(missing, run.stderr.decode(errors="replace"))
        for line, header in [*absent, *private_headers(run.stdout.decode(errors="replace"), name)]:
            yield Finding(int(line), f"the site does not have the header {header}")

    def warnings(self) -> Iterator[Finding]:
        return sanitizers.read_warnings(self, (self.folder / base.COMPILER_LOG).read_bytes())

    def probe_for(self, grade: Grade, memory_kb: int) -> Probe | None:
        if grade.verdict is Verdict.TLE:
            return Probe.TIME
        # The thorough build would be too slow to get as far as a run that used this much.
        return Probe.MEMORY if memory_kb > LARGE_RUN_KB else Probe.CRASH

    def read_probe(self, stderr: bytes, grade: Grade) -> Iterator[Finding]:
        # Sanitizers make frames larger, so their overflow says nothing about a run that ended.
        if grade.verdict in (Verdict.AC, Verdict.WA, Verdict.PE):
            stderr = stderr.partition(b"AddressSanitizer: stack-overflow")[0]
        return sanitizers.read_reports(self, stderr)

    def debug_command(self, stop_at: StopAt, call: Command, stdin: str, keyboard: int) -> Command:
        if stop_at is StopAt.BREAKPOINTS:
            return *self.argv, *call
        names = ("lldb", "gdb") if self.on_macos else ("gdb", "lldb")
        if not (name := next(filter(shutil.which, names), None)):
            raise MissingTool("no debugger was found: install gdb or lldb")
        binary = self.probed(Probe.DEBUGGER).argv[0]
        entry, words = "solution" if self.is_called else "main", shlex.join(call)
        if name == "gdb":
            run = f"run {words} < {shlex.quote(stdin)}" if stdin else "run"
            return "gdb", "-q", "-ex", f"tbreak {entry}", "-ex", run, binary
        run = f"process launch -i {shlex.quote(stdin)} -- {words}" if stdin else "process launch"
        return "lldb", "-o", f"breakpoint set -n {entry}", "-o", run, binary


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
