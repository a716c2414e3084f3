"""Java. JudgeMain starts whichever class has main, and JudgeCall calls Solution.solution."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from judge.languages import cache
from judge.languages.base import Command, Program, driver_files, is_top_level, line_at
from judge.model import CompileError
from judge.problem.sites import site_of, with_allowance

DRIVER_FILES = ("JudgeMain.java", "JudgeCall.java")
ARCHIVE = "javac.jsa"  # the classes that javac loads, ready to be mapped into memory
RECORD_ARCHIVE, USE_ARCHIVE = "-J-XX:ArchiveClassesAtExit", "-J-XX:SharedArchiveFile"
MACOS_JDKS = "/Library/Java/JavaVirtualMachines"
TYPE = r"(?:class|interface|enum|record)\s+"
# Without safepoints in its loops, a thread could not be sampled there.
PROBE_ENV = {"JAVA_TOOL_OPTIONS": "-Djudge.probe -XX:+UseCountedLoopSafepoints"}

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


class Java(Program):
    name = "java"
    extensions = (".java",)
    file_name = "JudgeSource.java"  # unless it has a public class, which javac wants it named after
    compiler = (
        *("javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
        *("-encoding", "UTF-8", "-d", "{binary}", "{source}"),
    )
    runner = (
        *("java", "-Xms{heap}m", "-Xmx1920m", "-Xss512m", "-Dfile.encoding=UTF-8"),
        *("-DONLINE_JUDGE=1", "-DBOJ=1", "-XX:+UseSerialGC", "-XX:-UsePerfData"),
        *("-cp", "{binary}", "JudgeMain"),
    )
    install = (
        "a JDK (apt install default-jdk-headless; on macOS, brew install --cask temurin, "
        "because the system's javac does not find Homebrew's openjdk)"
    )
    smallest_program = "class Main { public static void main(String[] words) {} }\n"
    has_large_runtime = sets_own_stack = has_jit = True
    probe_env = PROBE_ENV
    stdin_template = STDIN_TEMPLATE
    function_template = FUNCTION_TEMPLATE
    type_names = ("long", "String", "boolean", "{}[]")
    stdin_entry = "main(...)", r"\bmain\s*\("
    function_entry = "Solution.solution(...)", r"(?s)\bclass\s+Solution\b.*\bsolution\s*\("
    cannot_start = (
        rf"{Program.cannot_start}|\A.*Unable to locate a Java Runtime.*"
        r"|\AError occurred during initialization of VM\n.*|UnsupportedClassVersionError: Judge.*"
    )
    out_of_memory = r'Exception in thread ".*" java\.lang\.OutOfMemoryError'
    uncaught = r'Exception in thread ".*?" (.*)'
    noise = r"\s+at (Judge[A-Z]\w+\b|java\.base/)"

    def prepare(self) -> Path:
        if public := public_class(self.bare_code):
            self.file_name = f"{public}.java"
        if not self.is_called and (wanted := site_of(self.settings).java_class):
            self.require_class(wanted, public)
        # The drivers are not compiled here, but a change in them must make a new build.
        files = {self.file_name: self.code, "drivers": f"{self.drivers()} {self.settings.style}"}
        return self.compiled(files, self.expand(self.compiler, [self.file_name]))

    def require_class(self, wanted: str, public: str) -> None:
        """For a site that runs the class by its name."""
        code = self.bare_code
        if wrong := re.search(r"\bpackage\s", code):
            cure = "remove the package declaration"
        elif public and public != wanted:
            wrong = re.search(rf"\b{re.escape(public)}\b", code)
            cure = f"rename {public} to {wanted}"
        elif not re.search(rf"\b{TYPE}{wanted}\b", code):
            wrong, cure = re.search(r"\bclass\b", code), f"name the class with main {wanted}"
        else:
            return
        line = line_at(code, wrong.start() if wrong else 0)
        summary = f"{self.path}:{line}: the site runs the class {wanted}, so {cure}"
        raise CompileError(summary, line=line)

    def identity(self, command: Command) -> object:
        """On macOS, javac is a stub that stays the same when another JDK is chosen."""
        return super().identity(command), os.environ.get("JAVA_HOME"), cache.stamp(MACOS_JDKS)

    def drivers(self) -> Path:
        command = self.expand(self.compiler, DRIVER_FILES)
        return self.own_program().compiled(driver_files(*DRIVER_FILES), command)

    def compile(self, command: Command, folder: Path, faster: Command = ()) -> Iterable[str]:
        if DRIVER_FILES[0] in command:  # their build records the archive for all later ones
            return super().compile(command, folder, (*command, f"{RECORD_ARCHIVE}={ARCHIVE}"))
        drivers = self.drivers()
        if (drivers / ARCHIVE).exists():
            faster = (*command, f"{USE_ARCHIVE}={drivers / ARCHIVE}")
        super().compile(command, folder, faster)
        for file in drivers.rglob("Judge*.class"):
            if self.is_called or not file.name.startswith("JudgeCall"):
                (copy := folder / file.relative_to(drivers)).parent.mkdir(exist_ok=True)
                shutil.copyfile(file, copy)
        return ()

    def run_command(self, file: str = "") -> Command:
        # A JVM fills its initial heap with garbage before it collects any, and that is resident.
        limit_mb = with_allowance(self.settings, self.name).memory_limit
        heap_mb = site_of(self.settings).java_heap_mb or int(min(max(limit_mb / 2, 8), 1024))
        return tuple(word.replace("{heap}", str(heap_mb)) for word in super().run_command())


def public_class(code: str) -> str:
    for found in re.finditer(rf"\bpublic\s+(?:\w+\s+)*?{TYPE}([\w$]+)", code):
        if is_top_level(code, found.start()):
            return found[1]
    return ""
