"""What is said of a wrong answer: from the output alone, and by running one test of the input."""

import pytest

from judge.runner.model import Settings
from judge.tools.explain.outputs import about_text, about_value
from tests.support import ROOT

BAEKJOON, KATTIS = {"site": "baekjoon", "compare": "baekjoon"}, {"site": "kattis"}


@pytest.mark.parametrize(
    ("output", "answer", "language", "settings", "hint"),
    [
        ("Yes", "YES", "", {}, "ignore_case = true"),
        ("Yes", "YES", "", BAEKJOON, "only capital and small letters"),
        ("Yes 1", "YES 2", "", {}, ""),
        ("0.33333", "0.333333", "", {}, "tolerance = 1e-4"),
        ("0.33333", "0.333333", "", {"tolerance": 1e-9}, ""),
        ("1001", "1000", "", KATTIS, ""),
        ("100001.0", "100000.0", "", {}, ""),
        ("1  2", "1 2", "", {}, 'compare = "tokens"'),
        ("1  2", "1 2", "", BAEKJOON, ""),
        ("1 2", "1\xa02", "", {}, "no-break"),
        ("n = 3\n1\n2", "1\n2", "", {}, 'right without line 1, "n = 3". If that is a debug print'),
        ("1\n[1, 2]\n2\n[2]", "1\n2", "", {}, '"[1, 2]" and 1 other line'),
        ("1\nundefined", "1", "", {}, "Something that has no value is printed"),
        ("n = 3\n1\n3", "1\n2", "", {}, ""),  # wrong without it too
        ("NO\nYES", "YES", "", {}, ""),  # a second answer, not a debug line
        ("1\n2\n3", "1\n2", "", {}, ""),
        ("\u0441ase", "case", "", {}, "CYRILLIC SMALL LETTER ES where the answer has LATIN"),
        ("\u0441ase", "base", "", {}, ""),
        ("\u1112\u1161\u11ab", "한", "", {}, "the solution has them decomposed"),
        ("\u1112\u1161", "한", "", {}, ""),
        ("1410065408", "10000000000", "java", {}, "multiple of 2^32"),
        ("1410065409", "10000000000", "java", {}, ""),
        ("1410065408", "10000000000", "python", {}, ""),
        ("12157665459056929000", "12157665459056928801", "javascript", {}, "BigInt"),
        ("1e+21", "1000000000000000000001", "javascript", {}, "BigInt"),
        ("12157665459056", "12157665459057", "javascript", {}, ""),
        ("NaN", "12157665459056928801", "javascript", {}, ""),
        ("3 1 2", "1 2 3", "", {}, "in another order"),
        ("3 1 1", "1 3 3", "", {}, ""),
        ("NO\nYES", "YES\nNO", "", {}, ""),
    ],
)
def test_a_hint_needs_its_evidence(output, answer, language, settings, hint):
    texts = (f"{text}\n".encode() for text in (output, answer))
    said = about_text(*texts, Settings(**settings), language)
    assert hint in said and bool(said) == bool(hint)


@pytest.mark.parametrize(
    ("got", "wanted", "hint"),
    [
        ([[2], [1]], [[1], [2]], "another order"),
        ([0, 1410065408], [0, 10**10], "2^32"),
        (["\u0441ase"], ["case"], "CYRILLIC"),
        ([1], [1, 2], ""),
        ("1", 1, ""),
    ],
)
def test_returned_values_get_the_same_hints(got, wanted, hint):
    said = about_value(got, wanted, Settings(), "java")
    assert hint in said and bool(said) == bool(hint)


TESTS = [[1, 2], [5], [2, 7, 1], [8, 8], [3, 1, 0, 2], [9]]
GIVEN = "6\n" + "".join(f"{len(test)}\n" + "".join(f"{n}\n" for n in test) for test in TESTS)
LARGEST = """a = []
for t in range(int(input())):
    RESET
    a += [int(input()) for _ in range(int(input()))]
    print(LABEL + str(RESULT))"""
# It reads past the end without a word, and a test's last value seldom changes its result.
IN_C = """#include <stdio.h>
int main() {
    int tests, n, x;
    for (scanf("%d", &tests); tests--;) {
        int best = 0;
        for (scanf("%d", &n); n--;) if (scanf("%d", &x) == 1 && x > best && x != 3) best = x;
        printf("%d\\n", best);
    }
}"""


def largest(reset="a = []", result="max(a)", label="''"):
    return LARGEST.replace("RESET", reset).replace("RESULT", result).replace("LABEL", label)


@pytest.mark.parametrize(
    ("extension", "source", "label", "says"),
    [
        (
            ".py",
            largest(result="max(a[-3:])"),
            "",
            "is the first that is wrong, and it is wrong alone",
        ),
        (
            ".py",
            largest(result="max(a[-3:])", label="f'Case #{t + 1}: '"),
            "Case #{}: ",
            "wrong alone",
        ),
        (".py", largest(reset="pass"), "", "something is not reset between tests"),
        (".c", IN_C, "", "wrong alone"),
    ],
    ids=["wrong", "numbered", "not reset", "c"],
)
def test_the_wrong_test_of_an_input_is_shown_alone(extension, source, label, says, folder):
    answer = "".join(f"{label.format(n)}{max(test)}\n" for n, test in enumerate(TESTS, 1))
    folder.problem(source, [(GIVEN, answer)], extension=extension)
    report = " ".join(folder.run().stdout.split())
    assert "test 5 of 6" in report and says in report, report
    assert f"test 5 4 3 1 0 2 expected ❯ 1 │ {label.format(5)}3 output" in report, report


def test_a_board_of_the_shipped_problem_is_shown_alone(folder):
    sample = ROOT / "testcases/baekjoon_9207/sample-1"
    given, answer = (sample.with_suffix(half).read_text() for half in (".in", ".out"))
    first, *others, last = answer.splitlines()
    source = (ROOT / "solutions/baekjoon_9207.py").read_text("utf-8")
    folder.problem(source, [(given, "\n".join([first, *others, "9 9"]))])
    report = folder.run().stdout
    assert f"test {len(others) + 2} of {len(others) + 2} is the first" in report
    assert report.count("###") <= 4 and f"│ {last}" in report


@pytest.mark.parametrize(
    ("source", "given", "answer"),
    [
        (
            "s = []\nfor _ in range(int(input())):\n    word, *n = input().split()\n    if word == 'push': s += n\n    elif word == 'size': print(len(s))",
            "3\npush 1\nclear\nsize",
            "0",
        ),
        (
            "s = 0\nfor _ in range(int(input())): print(s := s + int(input()) % 4)",
            "4\n1\n2\n4\n1",
            "1\n3\n7\n8",
        ),
        (
            "s = 0\nfor _ in range(int(input())): print(s := s + int(input()))",
            "4\n5\n-2\n-9\n4",
            "5\n3\n0\n4",
        ),
        ("for _ in range(int(input())): print(input())", "3\n1\n3\n2", "1\n2\n3"),
    ],
    ids=["commands", "running sum", "right alone by chance", "values to sort"],
)
def test_lines_that_share_state_on_purpose_are_not_taken_for_tests(source, given, answer, folder):
    folder.problem(source, [(given, answer)])
    run = folder.run()
    assert (run.returncode, "alone" in run.stdout, "    input " in run.stdout) == (1, False, True)
