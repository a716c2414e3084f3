"""Turns a source file into a Program, or says why it does not compile."""

import codecs
import os
import re
import shutil
import sys
from collections.abc import Iterable, Mapping
from pathlib import Path

from judge.build import sources
from judge.build.languages import DRIVERS, Driver, Language
from judge.build.program import Program
from judge.find.text import clean, read_bytes
from judge.model import JudgeError
from judge.run.job import Job, Limits, Run, Script
from judge.run.pool import Pool

MAX_SOURCE_MB = 16
COMPILER_LIMITS = Limits(cpu_s=30, memory_mb=4096, output_bytes=2**29, idle_s=30)
NO_DRIVER = Driver(bytes, ())


class CompileError(Exception):
    def __init__(self, summary: str, diagnostics: str = "") -> None:
        self.summary = summary
        self.diagnostics = diagnostics


def find_python(name: str | None) -> str:
    """By default the base interpreter: the judge's own packages must not be importable."""
    if name is None:
        return getattr(sys, "_base_executable", sys.executable)
    if found := shutil.which(name):
        return os.path.abspath(found)
    raise JudgeError(f"--python: {name} was not found; install it, or give its path")


class Builder:
    def __init__(self, pool: Pool, languages: Mapping[str, Language], python: str | None) -> None:
        self.pool = pool
        self.languages = languages
        self.python = find_python(python)
        self.compiled_any = False

    def language_of(self, path: Path) -> Language:
        if language := self.languages.get(path.suffix.lower()):
            return language
        known = " ".join(self.languages)
        raise JudgeError(f"{path} has an unknown extension (known: {known}; judge.toml adds more)")

    def build(
        self,
        path: Path,
        style: str = "stdin",
        *,
        alone: bool = True,
        preload: bool = True,
        python_driver: Path | None = None,
    ) -> Program:
        """A solution is built alone, as on the site; helpers may use the files beside them."""
        language = self.language_of(path)
        source = read_bytes(path, MAX_SOURCE_MB)
        if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            clean(source, str(path))  # raises, naming the cure
        driver = language.driver if style == "function" else NO_DRIVER
        if driver is None or (driver.files and language.name == "python" and language.run):
            raise JudgeError(f'{path}: this language is judged with style = "stdin" only')
        if language.run:
            return self.compile(Program(path, language), source, driver, alone)
        script = Script(
            self.python,
            source,
            os.path.abspath(path),
            preload=sources.preloads(source) if preload else (),
            driver=str(DRIVERS / driver.files[0]) if driver.files else str(python_driver or ""),
            alone=alone,
        )
        return self.check_syntax(Program(path, language, script=script, alias=script.filename))

    def check_syntax(self, program: Program) -> Program:
        assert program.script
        run = self.pool.run(Job((), COMPILER_LIMITS, program.script._replace(compile_only=True)))
        if not run.succeeded:
            diagnostics = program.readable(run.stderr)
            places = re.findall(r'File ".*", line (\d+)', diagnostics)
            summary = program.crash(run.stderr) or first_errors(program, run).summary
            place = f"{program.path}:{places[-1]}: " if places else ""
            raise CompileError(place + summary, diagnostics)
        if run.stdout.strip() == b"pypy":
            return program._replace(language=program.language._replace(name="pypy"))
        return program

    def compile(self, program: Program, source: bytes, driver: Driver, alone: bool) -> Program:
        from judge.build import cache

        path, language = program.path, program.language
        name = f"judge_source.{language.extensions[0].lstrip('.')}"
        if language.name == "java":
            name = sources.java_file_name(source)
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
            self.compiled_any = True
            for file, content in files.items():
                (folder / file).write_bytes(content)
            if command:
                run = self.pool.run(Job(command, COMPILER_LIMITS, cwd=str(folder)))
                if not run.succeeded:
                    raise first_errors(program._replace(alias=f"{folder}/{name}"), run)

        entry = cache.cached((files, command, identity(command), headers), build_in)
        script = str(entry / driver.entry.replace("{source}", name))
        argv = expand(language, language.run, [script], str(entry / "program"))
        return program._replace(argv=argv, alias=str(entry / name))

    def close(self) -> None:
        if self.compiled_any:
            from judge.build import cache

            cache.prune()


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


def first_errors(program: Program, run: Run) -> CompileError:
    if run.stopped:
        return CompileError(f"the compiler broke its {run.stopped} limit")
    lines = program.readable(run.stderr or run.stdout).splitlines()
    errors = [n for n, line in enumerate(lines) if re.search(r"(?i)error\b|undefined ref", line)]
    if not errors:
        return CompileError(f"the compiler exited with code {run.exit_code}", "\n".join(lines))
    # An error inside a library header follows the line of the user's that led to it.
    own = [n for n, line in enumerate(lines[: errors[0] + 1]) if f"{program.path}:" in line]
    start = own[-1] if own else errors[0]
    summary = lines[errors[0]]
    if start != errors[0] and (place := re.search(r":\d+", lines[start])):
        summary = f"{program.path}{place[0]}: {summary}"
    return CompileError(summary[:300], "\n".join(lines[start:]))
