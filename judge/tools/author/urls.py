"""From the address of a problem's page to its name."""

import re

from judge.runner.problem.sites import SITES


def name_from_url(url: str) -> str | None:
    for name, site in SITES.items():
        for pattern, problem_id in site.problem_pages.items():
            if found := re.match(rf"(?:https?://)?(?:[\w-]+\.)*{pattern}", url):
                return f"{name}_{found.expand(problem_id)}"
    return None
