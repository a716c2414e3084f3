"""From the address of a problem's page to its name."""

import re

KATTIS_ID = r"[a-z0-9]+(?:\.[a-z0-9]+)*"
PROBLEM_IDS = {"baekjoon": r"\d+", "programmers": r"\d+", "kattis": KATTIS_ID}
NAMES = {
    r"(?:acmicpc\.net/(?:problem|submit)|boj\.kr)/(\d+)": r"baekjoon_\1",
    r"acmicpc\.net/contest/(?:problem|submit)/(\d+)/(\d+)": r"baekjoon_contest_\1_\2",
    r"programmers\.co\.kr/learn/courses/\d+/lessons/(\d+)": r"programmers_\1",
    rf"kattis\.com/(?:\S+/)?problems/({KATTIS_ID})": r"kattis_\1",
}


def name_from_url(url: str) -> str | None:
    for pattern, name in NAMES.items():
        if found := re.match(rf"(?:https?://)?(?:[\w-]+\.)*{pattern}", url):
            return found.expand(name)
    return None
