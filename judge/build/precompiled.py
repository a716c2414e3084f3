"""Precompiles the standard headers that a C++ source starts with: they are most of its build."""

import os
import re
import tempfile
import threading
from pathlib import Path

from judge.build import cache
from judge.build.program import COMPILER_LIMITS, Program
from judge.build.toolchain import BINARY, compile_command, identity
from judge.run.job import Job
from judge.run.pool import Pool

BLANKS_AND_COMMENTS = rb"(?:\s|//[^\r\n\\]*+[\r\n]|/\*(?s:.*?)\*/)*+"
STANDARD_HEADER = rb"#[ \t]*include[ \t]*(<[a-z_]+>|<bits/stdc\+\+\.h>)[ \t]*(?=[\r\n]|//)"
INCLUDE = re.compile(BLANKS_AND_COMMENTS + STANDARD_HEADER)
# Precompiling takes about as long as this many builds lose without it, and up to 120 MB.
# So it waits until one file has been built that often: somebody is editing it.
BUILDS_WITHOUT = 3
precompiling = threading.Lock()


def leading_includes(source: bytes) -> bytes:
    """Only what the compiler reads first anyway can be read ahead with the same meaning."""
    includes, at = [], 0
    while match := INCLUDE.match(source, at):
        includes.append(b"#include %s\n" % match[1])
        at = match.end()
    return b"".join(includes)


def header_flags(pool: Pool, program: Program, source: bytes) -> tuple[str, ...]:
    if not (includes := leading_includes(source)):
        return ()
    command = compile_command(program.language, ["first.hpp"])
    key = includes, command, identity(command)
    folder = cache.cached(key, lambda draft: (draft / "first.hpp").write_bytes(includes))
    header, precompiled = folder / "first.hpp", folder / "first.hpp.gch"  # g++ and clang look there
    with precompiling:
        wanted = header.exists() and not precompiled.exists()
        if wanted and count_build(folder / "builds", program.path) > BUILDS_WITHOUT:
            precompile(pool, program, header, precompiled)
    return ("-include", str(header)) if precompiled.exists() else ()


def precompile(pool: Pool, program: Program, header: Path, precompiled: Path) -> None:
    command = (*compile_command(program.language, [str(header)]), "-c")
    with tempfile.TemporaryDirectory(dir=header.parent) as draft:
        built = Path(draft, BINARY)
        if pool.run(Job(command, COMPILER_LIMITS, cwd=draft)).succeeded and built.is_file():
            built.replace(precompiled)
        else:
            header.unlink(missing_ok=True)  # so that it is not tried again


def count_build(log: Path, source: Path) -> int:
    entry = os.fsencode(source.resolve())
    with log.open("ab") as file:
        file.write(entry + b"\0")
    return log.read_bytes().split(b"\0").count(entry)
