"""How a site would take a solution: what it has, how it builds, and where to submit."""

import ast
import re
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import suppress
from itertools import dropwhile, takewhile
from pathlib import Path

from judge.languages import BUILT_IN
from judge.languages.c import STAND_INS, C, path_variables
from judge.languages.compiled import Command, Compiled, Extras, write_files
from judge.languages.java import Java
from judge.runner.model import CompileError, Finding, Settings
from judge.runner.problem.sites import SITES, Toolchain
from judge.runner.program.base import Program
from judge.runner.program.python import Python, imported_by

PYPY_MODULES = {"__pypy__", "pypyjit", "cffi", "greenlet"}
LOCAL_INCLUDE_FOLDERS = ("/usr/local/include/", "/opt/homebrew/include/")


def submit_page(problem: str, settings: Settings) -> str | None:
    """Known only if the name holds the site's own id, as baekjoon_1000, 1000 and 1000_sum do."""
    if settings.url or not (site := settings.site):
        return settings.url
    named = rf"(?:{site}_)?(\d+)(?:_.*)?|{site}_({SITES[site].problem_id})"
    found = re.fullmatch(named, problem, re.IGNORECASE)
    return found and SITES[site].submit_page.format(found[1] or found[2])


def with_site_flags(language: type[Program], toolchain: Toolchain) -> type[Program]:
    """Of the user's commands, only the tools are kept, and a standard that the site offers."""
    site = BUILT_IN.get(language.name, Program)
    if not (issubclass(language, Compiled) and issubclass(site, Compiled)):
        return language
    compile_template = with_tool(site.compile_template, language.compile_template)
    if issubclass(site, C):
        own = language.compile_template or site.chosen_compiler()
        standards = (
            word for word in own if word.startswith("-std") and toolchain.offers_other_standards
        )
        compile_template = (*with_tool(site.site_arguments(), own), *standards)
    run_template = with_tool(site.run_template, language.run_template)
    commands = {"compile_template": compile_template, "run_template": run_template}
    return type(language.__name__, (language,), commands)


def with_tool(site: Sequence[str], own: Sequence[str]) -> Command:
    def is_program(word: str) -> bool:
        return not word.startswith(("-", "{"))

    return *takewhile(is_program, own or site), *dropwhile(is_program, site)


def missing_on_site(program: Program) -> Iterator[Finding]:
    """What the file needs and the site lacks, although it may run here."""
    if program.name == "python":
        yield from missing_modules(program)
    elif isinstance(program, C):
        yield from missing_headers(program)


def missing_modules(program: Program) -> Iterator[Finding]:
    provided = {*sys.stdlib_module_names, *program.toolchain.python_packages}
    try:
        tree = ast.parse(program.source.text)
    except (SyntaxError, ValueError) as error:
        line = getattr(error, "lineno", None)
        yield Finding(line, f"its imports cannot be checked: {error.args[0]}")
        return
    with suppress(CompileError):  # judging it will say so
        if isinstance(program, Python) and program.build().name == "pypy":
            provided |= PYPY_MODULES
    lacks = "does not" if program.toolchain.hides_packages else "may not"
    tries = (node for node in ast.walk(tree) if isinstance(node, ast.Try) and node.handlers)
    may_fail = {node for each in tries for statement in each.body for node in ast.walk(statement)}
    for node in ast.walk(tree):
        for module in () if node in may_fail else imported_by(node):
            if module.partition(".")[0] not in provided:
                line = getattr(node, "lineno", None)
                yield Finding(line, f"the site {lacks} provide the module {module}")


def missing_headers(program: C) -> Iterator[Finding]:
    """Asks the preprocessor which headers it reads."""
    name, unset = program.file_name, dict.fromkeys(path_variables().keys() - {"SDKROOT"}, "")
    compiler = program.expand(program.compile_template, [name], "-")
    command = (*compiler, "-E", "-idirafter", str(STAND_INS))
    with tempfile.TemporaryDirectory(prefix="judge-") as folder:
        write_files(Path(folder), {name: program.portable_code})
        run = program.run_compiler(command, Path(folder), unset)
    missing = rf"{name}:(\d+):.*error: '?([^\s':]+)(?:: No such file|' file not found)"
    absent = re.findall(missing, run.stderr.decode(errors="replace"))
    for line, header in [*absent, *private_headers(run.stdout.decode(errors="replace"), name)]:
        yield Finding(int(line), f"the site does not have the header {header}")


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


def too_new(program: Program) -> Iterator[Finding]:
    """What the site's version of Java may not have."""
    if isinstance(program, Java) and (version := program.toolchain.java_version):
        try:
            program.rebuilt(Extras(("--release", str(version))))
        except CompileError as error:
            if error.line:  # otherwise this JDK is the older one
                site = f"the site was last reported to run Java {version}"
                yield Finding(error.line, f"{site}, and there: {error.reason}")
