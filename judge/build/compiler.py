"""Compiles a source through the cache, and fills in the command that runs the result."""

import codecs
import os
from pathlib import Path

from judge.build import cache, sources
from judge.build.calls import Driver, driver_for
from judge.build.diagnostics import first_errors
from judge.build.languages import DRIVERS
from judge.build.precompiled import header_flags
from judge.build.program import COMPILER_LIMITS, Program
from judge.build.toolchain import BINARY, compile_command, expand, identity
from judge.find.sites import site_of, with_allowance
from judge.model import CompileError, Settings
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
    command = compile_command(language, compiled)
    headers = {}
    if not alone and language.name in ("c", "cpp"):
        headers = sources.local_headers(path, source)
        command += ("-I", os.path.abspath(path.parent))

    def build_in(folder: Path) -> None:
        for file, content in files.items():
            (folder / file).write_bytes(content)
        if not command:
            return
        job = Job(command, COMPILER_LIMITS, cwd=str(folder))
        flags = header_flags(pool, program, files[name]) if alone and language.name == "cpp" else ()
        # Precompiled headers are only a speed-up: a failure counts if it happens without them.
        if flags and pool.run(job._replace(argv=command + flags)).succeeded:
            return
        if not (run := pool.run(job)).succeeded:
            raise first_errors(program._replace(alias=f"{folder}/{name}"), run)

    entry = cache.cached((files, command, identity(command), headers), build_in)
    script = str(entry / driver.entry.replace("{source}", name))
    heap = str(heap_mb(settings))
    template = (word.replace("{heap}", heap) for word in language.run)
    argv = expand(language, template, [script], str(entry / BINARY))
    return program._replace(argv=argv, alias=str(entry / name))


def heap_mb(settings: Settings) -> int:
    """A JVM fills its initial heap with garbage before it collects any, and that is resident."""
    limit_mb = with_allowance(settings, "java").memory_limit
    return site_of(settings).java_heap_mb or int(min(max(limit_mb / 2, 8), 1024))
