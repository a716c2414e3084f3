"""A language's commands, as they are on this machine."""

import os
import shutil
from collections.abc import Iterable

from judge.build.languages import Language
from judge.model import JudgeError

BINARY = "program"


def compile_command(language: Language, source_files: list[str]) -> tuple[str, ...]:
    command = expand(language, language.compile, source_files, f"./{BINARY}")
    return command and command + language.appended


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
