"""What is known of each judge site. The facts are second-hand: docs/problems.md says how far."""

import re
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
    problem_id: str = r"\d+"
    problem_urls: Mapping[str, str] = {}  # a pattern, and the id that its groups make
    submit_url: str = ""
    tolerates_integers: bool = False  # whether a tolerance applies to them too
    prints_long_integers: bool = False  # its Python is older than the limit of 4,300 digits
    python_packages: tuple[str, ...] = ()
    python_version: str = ""  # the last that was reported, where it is old enough to matter
    java_version: int = 0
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
        problem_urls={
            r"(?:acmicpc\.net/(?:problem|submit)|boj\.kr)/(\d+)": r"\1",
            r"acmicpc\.net/contest/(?:problem|submit)/(\d+)/(\d+)": r"contest_\1_\2",
        },
        submit_url="https://www.acmicpc.net/submit/{}",
        java_version=11,
        java_class="Main",
        java_heap_mb=1024,
    ),
    "programmers": Site(
        defaults={"style": "function", "time_limit": 10, "memory_limit": 2048},
        problem_urls={r"programmers\.co\.kr/learn/courses/\d+/lessons/(\d+)": r"\1"},
        submit_url="https://school.programmers.co.kr/learn/courses/30/lessons/{}",
        prints_long_integers=True,
        java_version=14,
        python_packages=("numpy",),
        python_version="3.8",
    ),
    "kattis": Site(
        defaults={"compare": "tokens", "ignore_case": True},
        problem_id=r"[a-z0-9]+(?:\.[a-z0-9]+)*",
        problem_urls={r"kattis\.com/(?:\S+/)?problems/([a-z0-9]+(?:\.[a-z0-9]+)*)": r"\1"},
        tolerates_integers=True,
        submit_url="https://open.kattis.com/problems/{}/submit",
    ),
}


def site_named_in(problem: str) -> str | None:
    prefix, underscore, _ = problem.lower().partition("_")
    return prefix if underscore and prefix in SITES else None


def name_from_url(url: str) -> str | None:
    for name, site in SITES.items():
        for pattern, problem_id in site.problem_urls.items():
            if found := re.match(rf"(?:https?://)?(?:[\w-]+\.)*{pattern}", url):
                return f"{name}_{found.expand(problem_id)}"
    return None


def submit_page(problem: str, settings: Settings) -> str | None:
    """Known only if the name holds the site's own id, as baekjoon_1000, 1000 and 1000_sum do."""
    site = site_of(settings)
    named = rf"(?:{settings.site}_)?(\d+)(?:_.*)?|{settings.site}_({site.problem_id})"
    found = re.fullmatch(named, problem, re.IGNORECASE)
    return settings.url or ((found and site.submit_url.format(found[1] or found[2])) or None)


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
