"""C, and all that C++ shares with it. Programs behave as on the sites' x86-64 Linux."""

import os
import re
import shlex
import shutil
import tempfile
from collections.abc import Iterable, Iterator
from itertools import pairwise
from pathlib import Path

from judge.languages.base import (
    BINARY,
    COMPILER_LIMITS,
    DRIVERS,
    Command,
    Entry,
    Finding,
    Language,
    Role,
    Source,
)
from judge.model import CompileError, JudgeError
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
        return (*compiler, self.standard, *SITE_FLAGS, *files)

    def compile_command(self, source: Source, *files: str) -> Command:
        command = self.expand(self.from_root(self.compile or self.site_command()), files)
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
        name = self.file_name(source)
        files = {name: self.portable_code(source)}
        return self.compiled(pool, source, files, self.compile_command(source, name))

    def portable_code(self, source: Source) -> str:
        """Requests for x86 instruction sets change only speed, so other machines ignore them."""
        if self.on_x86:
            return source.code
        return re.sub(X86_ATTRIBUTE, r"\1unused", re.sub(X86_DIRECTIVE, "", source.code))

    def run_command(self, source: Source, folder: Path) -> Command:
        return self.expand(self.run, [str(folder / self.file_name(source))], str(folder / BINARY))

    def identity(self, command: Command) -> object:
        return super().identity(command), path_variables()

    def compile_in(
        self, pool: Pool, source: Source, command: Command, folder: Path, faster: Command = ()
    ) -> Iterable[Path]:
        try:
            self.run_compiler(pool, source, compiler_job(command, folder), faster)
        except CompileError as error:
            if not self.on_x86 and re.search(X86_ONLY, error.summary):
                cure = "x86 instructions, so it can be judged only on an x86 machine"
            elif re.search(GCC_ONLY, error.summary):
                cure = "GCC's own library: install GCC (brew install gcc), and set CXX to its g++"
            else:
                raise
            raise JudgeError(f"{source.path} uses {cure}") from None
        return files_read(command, folder)

    def site_faults(self, pool: Pool, source: Source) -> Iterator[Finding]:
        """Asks the preprocessor which headers it reads under the site's own flags."""
        name = self.file_name(source)
        with tempfile.TemporaryDirectory(prefix="judge-") as folder:
            Path(folder, name).write_bytes(self.portable_code(source).encode(errors="replace"))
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


def files_read(command: Command, folder: Path) -> set[Path]:
    """The headers that the compiler lists, and the places where a new file would hide one."""
    if not (folder / READ_LIST).exists():
        return set()
    words = re.findall(r"(?:\\[ #]|\S)+", os.fsdecode((folder / READ_LIST).read_bytes()))
    paths = (re.sub(r"\\([ #])|\$(\$)", r"\1\2", word) for word in words)
    read = {Path(path) for path in paths if path.startswith("/")}
    searched = [path for flag, path in pairwise(command) if flag in ("-I", "-isystem", "-iquote")]
    searched += (path for paths in path_variables().values() for path in paths.split(":") if path)
    names = {Path(*path.parts[-depth:]) for path in read for depth in (1, 2)} if searched else ()
    return read | {above / name for above in searched for name in names}
