"""C++: what it adds to C is function style and precompiled headers."""

import os
import re
import tempfile
import threading
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

from judge.languages import cache
from judge.languages.base import (
    BINARY,
    DRIVERS,
    Command,
    Entry,
    Role,
    Source,
    driver_files,
    is_top_level,
)
from judge.languages.c import C, compiler_job, files_read
from judge.languages.calls import as_words
from judge.model import Settings
from judge.process.pool import Pool

LIKE_GCC = DRIVERS / "like_gcc.hpp"
BLANKS_AND_COMMENTS = r"(?:\s|//[^\r\n\\]*+[\r\n]|/\*(?s:.*?)\*/)*+"
OPTION = r"(#[ \t]*(?:define|pragma[ \t]+GCC[ \t]+(?:optimize|target))\b(?:[^\r\n\\/]|/(?![/*]))*+)"
STANDARD_HEADER = r"#[ \t]*include[ \t]*(<(?:[a-z_]+|[a-z]+\.h|bits/stdc\+\+\.h)>)[ \t]*"
LINE_END = r"(?=[\r\n]|//)"
HEADER = "first.hpp"
# Precompiling takes about as long as this many builds lose without it, and up to 120 MB.
# So it waits until one file has been built that often: somebody is editing it.
BUILDS_WITHOUT = 3
precompiling = threading.Lock()

STDIN_TEMPLATE = """\
#include <bits/stdc++.h>
using namespace std;

int main() {
    ios::sync_with_stdio(false);
    cin.tie(nullptr);
}
"""
FUNCTION_TEMPLATE = """\
#include <bits/stdc++.h>
using namespace std;

RESULT solution(PARAMETERS) {
    RESULT answer{};
    return answer;
}
"""


class Cpp(C):
    name = "cpp"
    aliases = ("c++",)
    extensions = (".cpp", ".cc", ".cxx")
    install = "g++ (apt install g++; on macOS, xcode-select --install)"
    stdin_template = STDIN_TEMPLATE
    function_template = FUNCTION_TEMPLATE
    type_names = ("long long", "string", "bool", "vector<{}>")
    function_entry = Entry("solution(...)", r"\bsolution\s*\(")
    out_of_memory = r"std::bad_alloc"

    variable = "CXX"
    compilers = ("g++", "clang++")
    standard = "-std=gnu++17"
    libraries = ()

    def file_name(self, source: Source) -> str:
        return "judge_source.cpp"  # call.cpp includes it

    def compile_command(self, source: Source, *files: str) -> Command:
        command = super().compile_command(source, *files)
        is_clang = self.on_macos or any("clang" in word for word in command[:2])
        return command + (("-include", str(LIKE_GCC)) if is_clang else ())

    def inputs(self, pool: Pool, source: Source) -> tuple[dict[str, str], list[str]]:
        files, compiled = super().inputs(pool, source)
        if not source.is_called:
            return files, compiled
        files |= driver_files("call.cpp", "call.hpp")
        overloads = list(self.parameter_lists(source))
        if len(overloads) > 1:  # the name alone no longer tells the driver any types
            files["call.cpp"] = files["call.cpp"].replace(
                "#define JUDGE_SIGNATURES solution",
                "".join(f"void judge_{n}({each});\n" for n, each in enumerate(overloads) if each)
                + "#define JUDGE_SIGNATURES "
                + ", ".join(f"judge_{n}" for n, each in enumerate(overloads) if each),
            )
        return files, ["call.cpp", str(self.wire(pool))]

    def parameter_lists(self, source: Source) -> Iterator[str]:
        """Of each top-level definition of solution; empty for a template."""
        code = self.bare_code(source)
        definition = r"\bsolution\s*\(((?:[^()]++|\([^()]*+\))*+)\)[^;{}()]*\{"
        for found in re.finditer(definition, code):
            before = code[: found.start()]
            if is_top_level(code, found.start()) and not before.rstrip().endswith("::"):
                is_template = re.search(r"\btemplate\b[^;{}]*\Z", before)
                yield "" if is_template else source.code[slice(*found.span(1))].strip() or "void"

    def wire(self, pool: Pool) -> Path:
        """The part of the driver that no edit changes, as an object file."""
        own = Source(Path("wire.cpp"), b"", Settings(), Role.OWN)
        command = (*self.compile_command(own, "wire.cpp"), "-c")
        return self.compiled(pool, own, driver_files("wire.cpp", "call.hpp"), command) / BINARY

    def newer_standard(self, pool: Pool, source: Source) -> str:
        with tempfile.TemporaryDirectory(prefix="judge-") as folder:
            command = (*self.compile_command(source, self.copy_to(folder, source)), "-fsyntax-only")

            def compiles(flag: str) -> bool:
                return pool.run(compiler_job((*command, flag), Path(folder))).succeeded

            if not compiles("-std=gnu++2b"):  # one try is enough for most errors
                return ""
            version = 20 if compiles("-std=gnu++20") else 23
        return (
            f"this needs C++{version}. If you submit it as that, "
            f"put -std=gnu++{version} in the compile command of judge.toml"
        )

    def encode_arguments(self, arguments: list[Any]) -> bytes:
        return as_words(arguments)

    def compile_in(
        self, pool: Pool, source: Source, command: Command, folder: Path, faster: Command = ()
    ) -> Iterable[str]:
        is_edited = source.role is Role.SOLUTION and not source.probe
        if not (precompiled := self.precompiled(pool, source) if is_edited else None):
            return super().compile_in(pool, source, command, folder)
        # Only the first header that a compiler reads can be a precompiled one.
        at = command.index("-include") if "-include" in command else len(command)
        faster = (*command[:at], "-include", str(precompiled / HEADER), *command[at:])
        read = super().compile_in(pool, source, command, folder, faster)
        return [
            *read,
            *(os.path.join(precompiled, path) for path in cache.read_manifest(precompiled)),
        ]

    def precompiled(self, pool: Pool, source: Source) -> Path | None:
        """The folder with the source's leading headers, which are most of its build, if it pays."""
        if not (text := leading_directives(self.portable_code(source))):
            return None
        # The source makes its macros again after these headers, which must not have changed them.
        for definition, name in re.findall(r"(?m)^(#[ \t]*define[ \t]+(\w+).*)", text):
            text += f"#ifndef {name}\n#error\n#endif\n{definition}\n"
        if source.is_called:
            text = driver_files("call.hpp")["call.hpp"] + text
        # Clang wants to find the header again where it was, so it has a folder of its own.
        header = self.compiled(pool, source, {HEADER: text}, ()) / HEADER
        command = (*self.compile_command(source, str(header)), "-c")

        def precompile(folder: Path) -> Iterable[str]:
            run = pool.run(compiler_job(command, folder))
            if run.succeeded and b"redefined" not in run.stderr and (folder / BINARY).exists():
                (folder / BINARY).rename(folder / f"{HEADER}.gch")  # where -include looks first
            return files_read(command, folder)

        key = self.identity(command)
        with precompiling:
            if cache.entry_for(key).exists() or count_build(header, source) > BUILDS_WITHOUT:
                folder = cache.cached(key, precompile)
                return folder if (folder / f"{HEADER}.gch").exists() else None
        return None


def leading_directives(code: str) -> str:
    """Options and then standard headers: only what is read first anyway can be read ahead."""
    at = 0
    lines: list[str] = []
    for pattern, form in ((OPTION, "{}\n"), (STANDARD_HEADER, "#include {}\n")):
        options = len(lines)
        while found := re.compile(BLANKS_AND_COMMENTS + pattern + LINE_END).match(code, at):
            lines.append(form.format(found[1]))
            at = found.end()
    return "".join(lines) if len(lines) > options else ""


def count_build(header: Path, source: Source) -> int:
    log, entry = header.with_name("builds"), os.fsencode(source.path.resolve())
    with log.open("ab") as file:
        file.write(entry + b"\0")
    return log.read_bytes().split(b"\0").count(entry)
