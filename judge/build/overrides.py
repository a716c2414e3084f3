"""The languages that a workspace's judge.toml adds or changes."""

from pathlib import Path
from typing import Any

from judge.build.languages import Language
from judge.find.settings import Rule, check, read_toml
from judge.model import JudgeError


def is_words(value: Any) -> bool:
    return isinstance(value, list) and all(isinstance(w, str) and "\0" not in w for w in value)


WORDS = Rule('a list of texts, such as ["rustc", "{source}"]', is_words)
TABLE = Rule("a table", lambda value: isinstance(value, dict))
ALIASES = {"c++": "cpp", "py": "python", "js": "javascript", "node": "javascript"}


def apply_overrides(table: dict[str, Language], path: Path) -> None:
    stored = read_toml(path)
    check(stored, {"languages": TABLE}, path)
    for title, entry in stored.get("languages", {}).items():
        origin = f"{path}, [languages.{title}]"
        check({title: entry}, {title: TABLE}, path)
        check(entry, dict.fromkeys(("extensions", "compile", "run"), WORDS), origin)
        name = ALIASES.get(title.lower(), title.lower())
        if name not in table and not (entry.get("extensions") and entry.get("run")):
            raise JudgeError(f"{origin}: a new language needs extensions and run")
        if entry.get("run") == []:
            raise JudgeError(f"{origin}: run must name a command")
        changes: dict[str, Any] = {key: tuple(words) for key, words in entry.items()}
        # Moved to the end of the table, where its extensions win over built-in ones.
        table[name] = table.pop(name, Language(name, ()))._replace(**changes)
