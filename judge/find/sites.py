"""What is known of each judge site. The facts are second-hand: docs/problems.md says how far."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from judge.model import Settings


class Allowance(NamedTuple):
    time_factor: float = 1
    extra_s: float = 0
    memory_factor: float = 1
    extra_mb: float = 0


class Site(NamedTuple):
    defaults: Mapping[str, Any] = {}
    allowances: Mapping[str, Allowance] = {}  # by language
    problem_url: str = ""  # a pattern that captures the problem's id
    submit_url: str = ""
    python_packages: tuple[str, ...] = ()
    java_class: str = ""  # the name that the class with main must have
    java_heap_mb: int = 0  # the initial heap, where the site fixes it


SITES = {
    "baekjoon": Site(
        defaults={"compare": "baekjoon"},
        allowances={
            "python": Allowance(3, 2, 2, 32),
            "pypy": Allowance(3, 2, 2, 128),
            "java": Allowance(2, 1, 2, 16),
            "javascript": Allowance(3, 2, 2, 0),
        },
        problem_url=r"(?:acmicpc\.net/(?:problem|submit)|boj\.kr)/(\d+)",
        submit_url="https://www.acmicpc.net/submit/{}",
        java_class="Main",
        java_heap_mb=1024,
    ),
    "programmers": Site(
        defaults={"style": "function", "time_limit": 10, "memory_limit": 2048},
        problem_url=r"programmers\.co\.kr/learn/courses/\d+/lessons/(\d+)",
        submit_url="https://school.programmers.co.kr/learn/courses/30/lessons/{}",
        python_packages=("numpy",),
    ),
    "kattis": Site(
        defaults={"compare": "tokens", "ignore_case": True},
        problem_url=r"kattis\.com/(?:\S+/)?problems/([a-z0-9]+)",
        submit_url="https://open.kattis.com/problems/{}/submit",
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
