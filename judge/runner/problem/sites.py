"""What is known of each judge site. The facts are second-hand: docs/problems.md says how far."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from judge.runner.model import Settings


class Allowance(NamedTuple):
    time_factor: float = 1
    extra_s: float = 0
    memory_factor: float = 1
    extra_mb: float = 0


class Site(NamedTuple):
    defaults: Mapping[str, Any] = {}
    allowances: Mapping[str, Allowance] = {}  # by language
    tolerates_integers: bool = False  # whether a tolerance applies to them too
    prints_long_integers: bool = False  # its Python is older than the limit of 4,300 digits


SITES = {
    "baekjoon": Site(
        defaults={"compare": "baekjoon"},
        allowances={
            "python": Allowance(3, 2, 2, 32),
            "pypy": Allowance(3, 2, 2, 128),
            "java": Allowance(2, 1, 2, 16),
            "javascript": Allowance(3, 2, 2, 0),
        },
    ),
    "programmers": Site(
        defaults={"style": "function", "time_limit": 10, "memory_limit": 2048},
        prints_long_integers=True,
    ),
    "kattis": Site(
        defaults={"compare": "tokens", "ignore_case": True},
        tolerates_integers=True,
    ),
}


def site_named_in(problem: str) -> str | None:
    prefix, underscore, _ = problem.lower().partition("_")
    return prefix if underscore and prefix in SITES else None


def site_of(settings: Settings) -> Site:
    return SITES[settings.site] if settings.site else Site()


def with_allowance(settings: Settings, language: str) -> Settings:
    """The settings with the limits that are in force for this language."""
    allowance = site_of(settings).allowances.get(language, Allowance())
    seconds, megabytes = settings.time_limit, settings.memory_limit
    if settings.extra_time:
        seconds = seconds * allowance.time_factor + allowance.extra_s
    if settings.extra_memory:
        megabytes = megabytes * allowance.memory_factor + allowance.extra_mb
    return settings._replace(time_limit=seconds, memory_limit=megabytes)
