"""Java. JudgeMain starts whichever class has main, and JudgeCall calls Solution.solution."""

import os
import re
import shutil
from collections.abc import Iterable
from pathlib import Path

from judge.languages import cache
from judge.languages.base import Command, Program, driver_files
from judge.model import CompileError, Finding
from judge.problem.sites import site_of, with_allowance

DRIVER_FILES = ("JudgeMain.java", "JudgeCall.java")
ARCHIVE = "javac.jsa"  # the classes that javac loads, ready to be mapped into memory
RECORD_ARCHIVE, USE_ARCHIVE = "-J-XX:ArchiveClassesAtExit", "-J-XX:SharedArchiveFile"
MACOS_JDKS = "/Library/Java/JavaVirtualMachines"
PUBLIC_CLASS = r"is public, should be declared in a file named (\S+\.java)"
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
    file_name = "Main.java"  # unless it has another public class, which javac wants it named after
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
    out_of_memory = r"^java\.lang\.OutOfMemoryError"
    uncaught = r'Exception in thread ".*?" (.*)'
    noise = r"\s+at (Judge[A-Z]\w+\b|java\.base/)"

    def prepare(self) -> Path:
        if not self.is_called and site_of(self.settings).java_class:
            return self.prepare_as_main()
        if self.is_called or re.fullmatch(r"[A-Z]\w*", self.path.stem, re.ASCII):
            self.file_name = "Solution.java" if self.is_called else f"{self.path.stem}.java"
        try:
            return self.classes()
        except CompileError as error:
            if not (wanted := re.search(PUBLIC_CLASS, error.diagnostics)):
                raise
        self.file_name = wanted[1]
        return self.classes()

    def prepare_as_main(self) -> Path:
        """For a site that runs the class Main."""
        try:
            folder = self.classes()
        except CompileError as error:
            if wrong := re.search(PUBLIC_CLASS, error.summary):
                cure = f"rename {Path(wrong[1]).stem} to Main"
                error.summary = f"{self.path}:{error.line}: the site runs the class Main, so {cure}"
            raise
        if not any(folder.glob("*/Main.class")):
            cure = (
                "remove the package declaration"
                if any(folder.rglob("Main.class"))
                else "name the class with main Main"
            )
            raise CompileError(f"{self.path}: the site runs the class Main, so {cure}")
        return folder

    def classes(self) -> Path:
        # The drivers are not compiled here, but a change in them must make a new build.
        files = {self.file_name: self.code, "drivers": f"{self.drivers()} {self.settings.style}"}
        command = self.expand(self.compiler, [self.file_name])
        return self.compiled(files, (*command, "-parameters"))

    def site_warnings(self) -> Iterable[Finding]:
        if version := site_of(self.settings).java_version:
            command = (*self.expand(self.compiler, [self.file_name]), "--release", str(version))
            try:
                self.compiled({self.file_name: self.code}, command)
            except CompileError as error:
                if error.line:  # otherwise this JDK is the older one
                    said = error.summary.partition("error: ")[2]
                    text = f"the site was last reported to run Java {version}, and there: {said}"
                    yield Finding(error.line, text)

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
        java, *words = (word.replace("{heap}", str(heap_mb)) for word in super().run_command())
        is_fixed = site_of(self.settings).java_class and not self.is_called and "JudgeMain" in words
        return java, *words, *(["--only-Main"] if is_fixed else [])
