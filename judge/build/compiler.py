"""Compiles a source through the cache, and fills in the command that runs the result."""

import codecs
import os
import shutil
from collections.abc import Iterable
from pathlib import Path

from judge.build import cache, sources
from judge.build.calls import Driver, driver_for
from judge.build.diagnostics import first_errors
from judge.build.languages import DRIVERS, Language
from judge.build.program import COMPILER_LIMITS, Program
from judge.find.sites import site_of, with_allowance
from judge.model import CompileError, JudgeError, Settings
from judge.run.job import Job
from judge.run.pool import Pool

NO_DRIVER = Driver(bytes, ())


def compile_source(
    pool: Pool, program: Program, source: bytes, settings: Settings, alone: bool
) -> Program:
    path, language = program.path, program.language
    driver = driver_for(program) if settings.style == "function" else NO_DRIVER
    name = f"judge_source.{language.extensions[0].lstrip('.')}"
    if language.name == "java":
        name = sources.java_file_name(source)
        run_by_name = site_of(settings).java_class if settings.style == "stdin" else ""
        if run_by_name and (fault := sources.java_entry_fault(source, run_by_name)):
            raise CompileError(f"{path}, {fault}")
    files = {file: (DRIVERS / file).read_bytes() for file in language.support + driver.files}
    files[name] = source.removeprefix(codecs.BOM_UTF8)
    compiled = [file.replace("{source}", name) for file in driver.compiled + language.support]
    command = expand(language, language.compile, compiled, "./program")
    command += language.appended if command else ()
    headers = {}
    if not alone and language.name in ("c", "cpp"):
        headers = sources.local_headers(path, source)
        command += ("-I", os.path.abspath(path.parent))

    def build_in(folder: Path) -> None:
        for file, content in files.items():
            (folder / file).write_bytes(content)
        if command:
            run = pool.run(Job(command, COMPILER_LIMITS, cwd=str(folder)))
            if not run.succeeded:
                raise first_errors(program._replace(alias=f"{folder}/{name}"), run)

    entry = cache.cached((files, command, identity(command), headers), build_in)
    script = str(entry / driver.entry.replace("{source}", name))
    template = (word.replace("{heap}", str(heap_mb(settings))) for word in language.run)
    argv = expand(language, template, [script], str(entry / "program"))
    return program._replace(argv=argv, alias=str(entry / name))


def heap_mb(settings: Settings) -> int:
    """A JVM fills its initial heap with garbage before it collects any, and that is resident."""
    limit_mb = with_allowance(settings, "java").memory_limit
    return site_of(settings).java_heap_mb or int(min(max(limit_mb / 2, 8), 1024))


def expand(
    language: Language, template: Iterable[str], source_files: list[str], binary: str
) -> tuple[str, ...]:
    """A command with its placeholders filled in and its program looked up."""
    words: list[str] = []
    for word in template:
        filled = word.replace("{source}", source_files[0]).replace("{binary}", binary)
        if not words and filled == word:
            if not (found := shutil.which(word)):
                raise JudgeError(f"{word} was not found: install {language.install}")
            filled = os.path.abspath(found)
        words += source_files if word == "{source}" else [filled]
    return tuple(words)


def identity(command: tuple[str, ...]) -> list[tuple[str, int, int]]:
    """Changes when the compiler does, also behind a wrapper such as ccache."""
    found = (shutil.which(word) for word in command[:2] if not word.startswith(("-", ".")))
    paths = map(os.path.realpath, filter(None, found))
    return [(path, os.stat(path).st_size, os.stat(path).st_mtime_ns) for path in paths]
