"""Baekjoon counts memory that a solution reserves, even if the solution never touches it."""

import pytest

from tests.support import need

SUM = '#include <stdio.h>\nARRAY;\nint main() { scanf("%d %d", a, a + 1); printf("%d", a[0] + a[1]); }'
LARGE = SUM.replace("ARRAY", "int a[10000001]")


def limited(folder, source, mb=8, name="baekjoon_1", extension=".c", cases=(("1 2", "3"),)):
    folder.problem(source, cases, f"style = 'stdin'\nmemory_limit = {mb}", name, extension)


@pytest.mark.parametrize("extension", [".c", ".cpp"])
@pytest.mark.parametrize("array", ["int a[10000001]", "int a[10000001] = {1}"], ids=["bss", "data"])
def test_a_global_array_over_the_limit_is_mle_and_is_not_copied(array, extension, folder):
    limited(folder, SUM.replace("ARRAY", array), extension=extension)
    solution = folder.solution()
    assert solution["verdict"] == "MLE"
    parts = ("take 38.2 MB; the limit is 8 MB", "even where they are not used", "problem.toml")
    assert all(part in solution["message"] for part in parts)
    run = folder.run("copy", "1", "--print")
    assert (run.returncode, run.stdout) == (1, "")


@pytest.mark.parametrize(("mb", "verdict"), [(38, "MLE"), (39, "AC")])
def test_a_cases_memory_is_at_least_its_static_data(mb, verdict, folder):
    limited(folder, LARGE, mb)
    (case,) = folder.solution()["cases"]
    assert (case["verdict"], case["memory_kb"] // 1024) == (verdict, 38)


def test_other_sites_and_the_heap_count_only_what_is_touched(folder):
    for name in ("kattis_a", "programmers_1", "sum"):
        limited(folder, LARGE, 24, name)
    on_heap = "#include <stdlib.h>\nint main() { int* a = malloc(40000004);"
    limited(folder, SUM.replace("ARRAY;\nint main() {", on_heap), 24)
    assert [each["verdict"] for each in folder.solutions()] == ["AC"] * 4


def test_a_references_global_array_does_not_count(folder):
    need("gcc")
    limited(folder, "print(3)", 32, extension=".py", cases=[])
    folder.write({"testcases/baekjoon_1/reference.c": SUM.replace("ARRAY", "int a[1 << 25]")})
    assert folder.run("add", "1", stdin="1 2").returncode == 0


@pytest.mark.parametrize(
    ("size", "verdict"),
    [
        (
            r"printf '__TEXT\t__DATA\t__OBJC\tothers\tdec\thex\n16384\t40009728\t0\t4295000064\t4335026176\t102634000\t\n'",
            "MLE",
        ),
        ("echo 'size: program: file format not recognized' >&2; exit 3", "AC"),
    ],
    ids=["macOS", "unreadable"],
)
def test_the_size_is_read_on_macos_too_or_else_left_out(size, verdict, folder):
    limited(folder, LARGE, 24)
    folder.executable("size", size)
    assert folder.verdicts() == [verdict]


def test_no_other_cause_is_blamed_for_static_data_and_debug_tells_the_answer(folder):
    limited(folder, LARGE.replace("printf", "a[2] = a[1] + 2147483647; printf"))
    folder.explains = True
    assert folder.solution()["causes"] == []
    assert "Without the limits: its answer is right" in folder.run("debug", "1").stderr


def test_an_untouched_array_does_not_weaken_the_search_for_a_cause(folder):
    source = """#include <algorithm>
#include <vector>
int unused[20000000];
int main() { std::vector<int> v(3); std::sort(v.begin(), v.end(), [](int a, int b) { return a <= b; }); }"""
    limited(folder, source, 256, extension=".cpp")
    folder.explains = True
    assert "must be false for equal values" in str(folder.solution()["causes"])
