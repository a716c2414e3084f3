"""A problem's settings: the site's defaults, then problem.toml, then the command line."""

from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any, NamedTuple

from judge.find.sites import SITES, site_named_in
from judge.find.text import clean, read_bytes
from judge.model import JudgeError, Settings
from judge.phrases import suggest

MAX_NUMBER = 1_000_000


class Rule(NamedTuple):
    wanted: str
    accepts: Callable[[Any], bool]
    choices: tuple[str, ...] = ()


def one_of(*choices: str) -> Rule:
    return Rule(" or ".join(f'"{choice}"' for choice in choices), choices.__contains__, choices)


def is_number(value: Any) -> bool:
    return type(value) in (int, float) and 0 <= value <= MAX_NUMBER


def amount_of(unit: str) -> Rule:
    wanted = f"a number of {unit} above 0 and up to {MAX_NUMBER:,}"
    return Rule(wanted, lambda value: is_number(value) and value > 0)


SWITCH = Rule("true or false", lambda value: isinstance(value, bool))
TEXT = Rule("a text in quotes", lambda value: isinstance(value, str) and "\0" not in value)
RULES = {
    "site": one_of(*SITES),
    "url": TEXT,
    "style": one_of("stdin", "function"),
    "time_limit": amount_of("seconds"),
    "memory_limit": amount_of("MB"),
    "extra_time": SWITCH,
    "extra_memory": SWITCH,
    "output_limit": amount_of("MB"),
    "compare": one_of("exact", "lines", "baekjoon", "tokens"),
    "ignore_case": SWITCH,
    "tolerance": Rule("a number such as 1e-6", is_number),
    "checker": TEXT,
    "interactor": TEXT,
    "protocol": one_of("testlib", "kattis"),
}


def read_toml(path: Path) -> dict[str, Any]:
    if not path.exists():
        return {}
    import tomllib

    text = clean(read_bytes(path, max_mb=1), str(path)).decode().replace("\xa0", " ")
    try:
        return tomllib.loads(text)
    except (ValueError, RecursionError) as error:
        raise JudgeError(f"{path} is not valid TOML: {error}") from None


def check(table: Mapping[str, Any], rules: Mapping[str, Rule], origin: object) -> None:
    for key, value in table.items():
        if key not in rules:
            raise JudgeError(f"{origin}: unknown key {key}{suggest(key, rules, cutoff=0)}")
        rule = rules[key]
        if not rule.accepts(value):
            nearest = suggest(str(value).lower(), rule.choices)
            raise JudgeError(f"{origin}: {key} must be {rule.wanted}, not {value!r:.60}{nearest}")


def load_settings(
    problem: str, folder: Path, flags: Mapping[str, Any], check_files: bool = True
) -> Settings:
    path = folder / "problem.toml"
    stored = read_toml(path)
    check(stored, RULES, path)
    site = stored.get("site") or site_named_in(problem) or site_named_in(folder.name)
    chosen = {"site": site, **(SITES[site].defaults if site else {}), **stored, **flags}
    for key in chosen.keys() & {"checker", "interactor"}:
        beside_cases = folder / chosen[key]
        named_here = key in flags and Path(flags[key]).is_file()
        chosen[key] = Path(flags[key]) if named_here else beside_cases
        if check_files and not chosen[key].is_file():
            origin = f"--{key}" if key in flags else path
            raise JudgeError(f"{origin}: the {key} {beside_cases} does not exist")
    if "time_limit" in flags:
        chosen["extra_time"] = False
    if "memory_limit" in flags:
        chosen["extra_memory"] = False
    settings = Settings(**chosen)
    if settings.interactor and settings.style == "function":
        raise JudgeError(f'{path}: an interactor needs style = "stdin"')
    return settings
