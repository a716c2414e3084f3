"""Java. JudgeMain starts whichever class has main, and JudgeCall calls Solution.solution."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path
from types import MappingProxyType
from typing import Any

from judge.languages import cache
from judge.languages.base import (
    COMPILER_LIMITS,
    DRIVERS,
    Command,
    Entry,
    Language,
    Role,
    Source,
    driver_files,
    is_top_level,
    line_at,
)
from judge.languages.calls import as_words
from judge.model import CompileError, Settings
from judge.problem.sites import site_of, with_allowance
from judge.process.job import Job
from judge.process.pool import Pool

DRIVER_FILES = ("JudgeMain.java", "JudgeCall.java")
ARCHIVE = "javac.jsa"  # the classes that javac loads, ready to be mapped into memory
MACOS_JDKS = "/Library/Java/JavaVirtualMachines"
TYPE = r"(?:class|interface|enum|record)\s+"

STDIN_TEMPLATE = """\
import java.io.*;
import java.util.*;

public class Main {
    public static void main(String[] args) throws IOException {
        BufferedReader in = new BufferedReader(new InputStreamReader(System.in));
    }
}
"""
FUNCTION_TEMPLATE = """\
import java.util.*;

class Solution {
    public RESULT solution(PARAMETERS) {
        throw new UnsupportedOperationException("not written yet");
    }
}
"""


class Java(Language):
    name = "java"
    extensions: tuple[str, ...] = (".java",)
    compile: Command = (
        *("javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
        *("-encoding", "UTF-8", "-d", "{binary}", "{source}"),
    )
    run: Command = (
        *("java", "-Xms{heap}m", "-Xmx1920m", "-Xss512m", "-Dfile.encoding=UTF-8"),
        *("-DONLINE_JUDGE=1", "-DBOJ=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"),
        *("-cp", "{binary}", "JudgeMain"),
    )
    install = (
        "a JDK (apt install default-jdk-headless; on macOS, brew install --cask temurin, "
        "because the system's javac does not find Homebrew's openjdk)"
    )
    smallest_program = "class Main { public static void main(String[] words) {} }\n"
    has_large_runtime = True
    sets_own_stack = True
    has_jit = True
    stdin_template = STDIN_TEMPLATE
    function_template = FUNCTION_TEMPLATE
    type_names = ("long", "String", "boolean", "{}[]")
    stdin_entry = Entry("main(...)", r"\bmain\s*\(")
    function_entry = Entry("Solution.solution(...)", r"(?s)\bclass\s+Solution\b.*\bsolution\s*\(")
    cannot_start = (
        rf"{Language.cannot_start}|\A.*Unable to locate a Java Runtime.*"
        r"|\AError occurred during initialization of VM\n.*|UnsupportedClassVersionError: Judge.*"
    )
    out_of_memory = r'Exception in thread ".*" java\.lang\.OutOfMemoryError'
    crash = r'Exception in thread ".*?" (.*)'
    noise = r"\s+at (Judge[A-Z]\w+\b|java\.base/)"

    # Without safepoints in its loops, a thread could not be sampled there.
    probe_env = MappingProxyType(
        {"JAVA_TOOL_OPTIONS": "-Djudge.probe -XX:+UseCountedLoopSafepoints"}
    )

    def file_name(self, source: Source) -> str:
        """javac wants a file to be named after its public top-level class."""
        return f"{public_class(self.bare_code(source)) or 'JudgeSource'}.java"

    def prepare(self, pool: Pool, source: Source) -> Path:
        if not source.is_called and (wanted := site_of(source.settings).java_class):
            require_class(source, self.bare_code(source), wanted)
        name = self.file_name(source)
        # The drivers are not compiled here, but a change in them must make a new build.
        files = {name: source.code, "drivers": f"{self.drivers(pool)} {source.settings.style}"}
        return self.compiled(pool, source, files, self.expand(self.compile, [name]))

    def identity(self, command: Command) -> object:
        """On macOS, javac is a stub that stays the same when another JDK is chosen."""
        return super().identity(command), os.environ.get("JAVA_HOME"), cache.stamp(MACOS_JDKS)

    def drivers(self, pool: Pool) -> Path:
        own = Source(DRIVERS, b"", Settings(), Role.OWN)
        command = self.expand(self.compile, DRIVER_FILES)
        return self.compiled(pool, own, driver_files(*DRIVER_FILES), command)

    def compile_in(
        self, pool: Pool, source: Source, command: Command, folder: Path
    ) -> Iterable[str]:
        job = Job(command, COMPILER_LIMITS, cwd=str(folder))
        if source.path == DRIVERS:  # their build records the archive for all later ones
            self.run_compiler(
                pool, source, job, (*command, f"-J-XX:ArchiveClassesAtExit={ARCHIVE}")
            )
            return ()
        drivers = self.drivers(pool)
        archive = drivers / ARCHIVE
        faster = (*command, f"-J-XX:SharedArchiveFile={archive}") if archive.exists() else ()
        self.run_compiler(pool, source, job, faster)
        for file in drivers.rglob("Judge*.class"):
            if source.is_called or not file.name.startswith("JudgeCall"):
                (copy := folder / file.relative_to(drivers)).parent.mkdir(exist_ok=True)
                shutil.copyfile(file, copy)
        return ()

    def run_command(self, source: Source, folder: Path) -> Command:
        # A JVM fills its initial heap with garbage before it collects any, and that is resident.
        limit_mb = with_allowance(source.settings, self.name).memory_limit
        heap_mb = site_of(source.settings).java_heap_mb or int(min(max(limit_mb / 2, 8), 1024))
        argv = super().run_command(source, folder)
        return tuple(word.replace("{heap}", str(heap_mb)) for word in argv)

    def encode_arguments(self, arguments: list[Any]) -> bytes:
        return as_words(arguments)


def public_class(code: str) -> str:
    for found in re.finditer(rf"\bpublic\s+(?:\w+\s+)*?{TYPE}([\w$]+)", code):
        if is_top_level(code, found.start()):
            return found[1]
    return ""


def require_class(source: Source, code: str, wanted: str) -> None:
    """For a site that runs the class by its name."""
    public = public_class(code)
    if wrong := re.search(r"\bpackage\s", code):
        cure = "remove the package declaration"
    elif public and public != wanted:
        wrong, cure = re.search(rf"\b{re.escape(public)}\b", code), f"rename {public} to {wanted}"
    elif not re.search(rf"\b{TYPE}{wanted}\b", code):
        wrong, cure = re.search(r"\bclass\b", code), f"name the class with main {wanted}"
    else:
        return
    line = line_at(code, wrong.start() if wrong else 0)
    summary = f"{source.path}:{line}: the site runs the class {wanted}, so {cure}"
    raise CompileError(summary, line=line)
