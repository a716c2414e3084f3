"""Turns a source file into a Program, or says why it does not compile."""

import codecs
import os
from collections import Counter
from collections.abc import Mapping
from pathlib import Path

from judge.build.languages import DRIVERS, Language
from judge.build.program import Contestant, Program
from judge.build.python import build_script, preloads
from judge.find.sites import with_allowance
from judge.find.text import clean, read_bytes
from judge.model import CompileError, JudgeError, Settings
from judge.run.job import Script
from judge.run.pool import Pool

MAX_SOURCE_MB = 16
# Below this many cases with the same imports, a launcher of their own costs more than those do.
CASES_WORTH_PRELOADING = 12


class Builder:
    def __init__(self, pool: Pool, languages: Mapping[str, Language], python: str) -> None:
        self.pool = pool
        self.languages = languages
        self.python = python
        self.cases_by_imports: Counter[tuple[str, ...]] = Counter()

    def language_of(self, path: Path) -> Language:
        if language := self.languages.get(path.suffix.lower()):
            return language
        known = " ".join(self.languages)
        raise JudgeError(f"{path} has an unknown extension (known: {known}; judge.toml adds more)")

    def contestant(
        self, path: Path, settings: Settings, cases: int = CASES_WORTH_PRELOADING
    ) -> Contestant:
        program = self.build(path, settings, cases, alone=True)
        checker = self.helper(settings.checker) if settings.checker else None
        interactor = self.helper(settings.interactor) if settings.interactor else None
        return Contestant(
            program, with_allowance(settings, program.language.name), checker, interactor
        )

    def helper(self, path: Path, style: str = "stdin", driver: str = "") -> Program:
        """A checker, interactor, generator or reference: its failures are never the solution's."""
        try:
            return self.build(
                path, Settings(style=style), CASES_WORTH_PRELOADING, alone=False, driver=driver
            )
        except CompileError as error:
            raise JudgeError(f"{path} does not compile: {error.summary}") from None

    def build(
        self, path: Path, settings: Settings, cases: int, alone: bool, driver: str = ""
    ) -> Program:
        """A solution is built alone, as on the site; helpers may use the files beside them."""
        program = Program(path, self.language_of(path))
        source = read_bytes(path, MAX_SOURCE_MB)
        if source.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
            clean(source, str(path))  # raises, naming the cure
        if program.language.run:
            from judge.build.compiler import compile_source

            return compile_source(self.pool, program, source, settings, alone)
        if settings.style == "function":
            from judge.build.calls import driver_for

            (driver,) = driver_for(program).files
        self.cases_by_imports[modules := preloads(source)] += cases
        if self.cases_by_imports[modules] < CASES_WORTH_PRELOADING:
            modules = ()
        driver = driver and str(DRIVERS / driver)
        script = Script(self.python, source, os.path.abspath(path), modules, driver, alone)
        return build_script(self.pool, program, script)
