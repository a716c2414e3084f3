"""The table of languages."""

import os
import shlex
from pathlib import Path
from typing import NamedTuple

from judge.model import JudgeError

DRIVERS = Path(__file__).parent / "drivers"
NEVER = r"(?!)"


class Language(NamedTuple):
    name: str
    extensions: tuple[str, ...]
    compile: tuple[str, ...] = ()
    run: tuple[str, ...] = ()  # none: Python, forked by the launcher
    install: str = "it"  # what to install when a command is missing
    appended: tuple[str, ...] = ()  # to `compile`, even where judge.toml changes that
    support: tuple[str, ...] = ()  # files from drivers/ that are compiled with every source
    # Patterns for standard error:
    out_of_memory: str = NEVER
    crash: str = NEVER  # an uncaught error; captures its summary
    noise: str = NEVER  # lines that are not about the user's code


def compiler(variable: str, *names: str) -> list[str]:
    found = (n for n in names for folder in os.get_exec_path() if os.path.exists(f"{folder}/{n}"))
    try:
        return shlex.split(os.environ.get(variable, "")) or [next(found, names[0])]
    except ValueError as error:
        raise JudgeError(f"the variable {variable} is no command: {error}") from None


def built_in() -> list[Language]:
    c_flags = ("-O2", "-DONLINE_JUDGE", "-DBOJ", "{source}", "-o", "{binary}")
    c_crash = r"(Assertion .*failed.*|terminat(?:e called after|ing) .*|\b\w+Sanitizer: \S+)"
    return [
        Language(
            "python",
            (".py",),
            out_of_memory=r"(?m)^[\w.]*MemoryError\b.*\s*\Z",
            crash=r'(?m)\A(?s:.*)^  File ".*\n(?: .*\n)*(\S.*)',
        ),
        Language(
            "cpp",
            (".cpp", ".cc", ".cxx"),
            compile=(*compiler("CXX", "g++", "clang++"), "-std=gnu++17", *c_flags),
            run=("{binary}",),
            install="g++ (apt install g++; on macOS, xcode-select --install)",
            appended=("-idirafter", str(DRIVERS / "include")),
            out_of_memory=r"std::bad_alloc",
            crash=c_crash,
        ),
        Language(
            "c",
            (".c",),
            compile=(*compiler("CC", "gcc", "clang"), "-std=gnu11", *c_flags, "-lm"),
            run=("{binary}",),
            install="gcc (apt install gcc; on macOS, xcode-select --install)",
            crash=c_crash,
        ),
        Language(
            "java",
            (".java",),
            compile=(
                *("javac", "-J-XX:+UseSerialGC", "-J-XX:TieredStopAtLevel=1", "-J-XX:-UsePerfData"),
                *("-encoding", "UTF-8", "-d", "{binary}", "{source}"),
            ),
            run=(
                *("java", "-Xms{heap}m", "-Xmx1920m", "-Xss512m", "-Dfile.encoding=UTF-8"),
                *("-XX:+UseSerialGC", "-XX:-UsePerfData", "-cp", "{binary}", "JudgeMain"),
            ),
            install="a JDK (apt install default-jdk-headless; on macOS, brew install openjdk)",
            support=("JudgeMain.java",),
            out_of_memory=r'Exception in thread ".*" java\.lang\.OutOfMemoryError',
            crash=r'Exception in thread ".*?" (.*)',
            noise=r"\s+at (Judge(Main|Call)\b|java\.base/)",
        ),
        Language(
            "javascript",
            (".js",),
            compile=("node", "--check", "{source}"),
            run=("node", "--stack-size=65536", "{source}"),
            install="Node.js (apt install nodejs; on macOS, brew install node)",
            out_of_memory=r"heap out of memory|Array buffer allocation failed",
            crash=r"(?m)^(\w*Error\b.*)$|^Node\.js v\d",
            noise=r"\s+at .*(node:|\bcall\.js)|Node\.js v\d|$",
        ),
    ]


def load_languages(root: Path | None) -> dict[str, Language]:
    """The languages by extension."""
    table = {language.name: language for language in built_in()}
    if (path := (root or Path()) / "judge.toml").exists():
        from judge.build.overrides import apply_overrides

        apply_overrides(table, path)
    return {
        "." + extension.lower().lstrip("."): language
        for language in table.values()
        for extension in language.extensions
    }
