"""Problems with planted bugs, and the smallest input that exposes each. Also used by the bench."""

import json
from collections import namedtuple

Planted = namedtuple("Planted", "generator reference solution smallest style", defaults=["stdin"])

NUMBERS = """import random
n = random.randint(1, 1000)
print(n)
print(*(random.randint(-10**6, 10**6) for _ in range(n)))
"""
TREE = """import random, sys
rng = random.Random(int(sys.argv[1]))
n = rng.randint(1, 300)
edges = [(rng.randint(1, child - 1), child) for child in range(2, n + 1)]
rng.shuffle(edges)
print(n)
for edge in edges:
    print(*edge)
"""
WORD = """import random, sys
random.seed(sys.argv[1])
n = random.randrange(1, 500)
print(n)
print("".join(random.choices("abc", k=n)))
"""
CALL = """import random
print(random.sample(range(-999, 1000), random.randint(1, 200)))
print(random.randint(1, 5))
"""
READ = "n = int(input())\na = list(map(int, input().split()))\n"
HEIGHT = """n = int(input())
parent = {child: above for above, child in (map(int, input().split()) for _ in range(n - 1))}
depth = lambda node: depth(parent[node]) + 1 if node in parent else 0
height = max(map(depth, range(1, n + 1)))
"""
PLANTED = {
    "skips the last element": Planted(
        NUMBERS, READ + "print(sum(a))", READ + "print(sum(a[:-1]))", 1
    ),
    "maximum starts from 0": Planted(
        NUMBERS, READ + "print(max(a))", READ + "print(max(0, *a))", 1
    ),
    "crash on duplicates": Planted(
        NUMBERS, READ + "print(n)", READ + "assert len({*a}) == n\nprint(n)", 2
    ),
    "wrong when n >= 7": Planted(NUMBERS, READ + "print(n)", READ + "print(min(n, 6))", 7),
    "tree deeper than 3": Planted(
        TREE, HEIGHT + "print(height)", HEIGHT + "print(min(height, 3))", 5
    ),
    "overlapping substrings": Planted(
        WORD,
        "input()\ns = input()\nprint(sum(s.startswith('aba', i) for i in range(len(s))))",
        "input()\nprint(input().count('aba'))",
        5,
    ),
    "function sorts as text": Planted(
        CALL,
        "def solution(a, k): return sorted(a)[:k]",
        "def solution(a, k): return sorted(a, key=str)[:k]",
        2,
        "function",
    ),
}


def files_of(planted):
    return {
        "solutions/bug.py": planted.solution,
        "testcases/bug/generator.py": planted.generator,
        "testcases/bug/reference.py": planted.reference,
        "testcases/bug/problem.toml": f"style = '{planted.style}'",
    }


def size_of(text):
    """The n of an input: its first line, or the length of the list on it."""
    first = json.loads(text.splitlines()[0])
    return len(first) if isinstance(first, list) else first


LARGE = """import random
n = random.randint(1, 200_000)
print(n)
print(*(random.randint(1, 10**9) for _ in range(n)))
"""
QUADRATIC = READ + "print(sum(x <= y for x in a for y in a))"
SORTED = f"import bisect\n{READ}a.sort()\nprint(sum(bisect.bisect(a, x) for x in a))"
AtTheLimits = namedtuple("AtTheLimits", "files verdict saved n")


def large_problem(solution, reference=None):
    files = {
        "solutions/bug.py": solution,
        "testcases/bug/generator.py": LARGE,
        "testcases/bug/problem.toml": "time_limit = 1",
    }
    return files | ({"testcases/bug/reference.py": reference} if reference else {})


AT_THE_LIMITS = {
    "a quadratic solution": AtTheLimits(
        large_problem(QUADRATIC), "TLE", "limits/stress-1", 200_000
    ),
    "an array one too short": AtTheLimits(
        large_problem(READ + "best = [0] * 200_000\nprint(best[n])"),
        "RE",
        "limits/stress-1",
        200_000,
    ),
    "a crash at n = 1": AtTheLimits(
        large_problem(READ + "print(a[1])"), "RE", "limits/stress-1", 1
    ),
    "a wrong answer, with a quadratic reference": AtTheLimits(
        large_problem(READ + "print(n * (n + 1) // 2)", QUADRATIC), "WA", "stress-1", 2
    ),
}
