"""`judge import`, on small statements in the shapes that real ones have."""

import pytest

from judge.author.examples import find_examples
from judge.model import JudgeError
from judge.problem.values import parse_arguments
from tests.support import need


def table(*rows):
    cells = ("".join(f"<td>{cell}</td>\n" for cell in row.split("|")) for row in rows)
    return "<table>" + "".join(f"<tr>\n{row}</tr>" for row in cells) + "</table>"


HEADING = "<h5>입출력 예</h5>"
STDIN = (
    HEADING
    + "<p>입력 #1</p><div><pre><code> a &lt; b\n\n2\n</code></pre></div><p>출력 #1</p><pre>yes\n</pre>"
)


@pytest.mark.parametrize(
    ("statement", "rows"),
    [
        ("입출력 예\nn\tlist\tresult\n1\t[2, 3]\t5\n\n입출력 예 설명\n...", [[1, [2, 3], 5]]),
        ('tag\treturn\n"<p></p>"\ttrue\n', [["<p></p>", True]]),
        (
            table("x|y", "1|2")
            + HEADING
            + table("n|answer", "3|4")
            + "<h5>입출력 예 설명</h5>"
            + table("i|result", "5|6"),
            [[3, 4]],
        ),
        (table("x|y", "1|2") + table("n|return", "3|4"), [[3, 4]]),
        (
            table("s|t|result", '<code>"a&amp;&nbsp;b"</code>|[<q>c</q>,<br><q>d</q>]|“e”'),
            [["a& b", ["c", "d"], "e"]],
        ),
        (table("s|result", "abba|1", "1S2D*|0"), [["abba", 1], ["1S2D*", 0]]),
        (table("price|result", "1,250,000|2,500"), [[1250000, 2500]]),
        (table("no|n|result|설명", "예1|7|8|7 + 1"), [[7, 8]]),
        (table("n|m|result", "1|5|6", "2|5|7"), [[1, 5, 6], [2, 5, 7]]),
        (
            HEADING
            + table("매개변수|값", "n|1", "출력|[2]")
            + table("매개변수|값", "n|3", "출력|[4]"),
            [[1, [2]], [3, [4]]],
        ),
        (HEADING + table("크기(size)|걸린 시간", "3|50"), [[3, 50]]),
        (
            table("a|b", "1|2") + HEADING + '<p>입력: ["b", "a"]<br>\n출력: ["a", "b"]</p>',
            [[["b", "a"], ["a", "b"]]],
        ),
    ],
)
def test_shapes_of_examples(statement, rows):
    cases = find_examples(statement, "x").cases
    assert [parse_arguments(case.input + case.answer, "") for case in cases] == rows


@pytest.mark.parametrize(
    ("statement", "says"),
    [
        (table("s|result", "abc|1", "123|0"), "row 1, column s (abc)"),
        (table("s|result", "[a, b]|1"), "row 1, column s ([a, b])"),
        (table("s|result", "()|1"), "row 1, column s (())"),
        (table("n|result", "1|1", "10<sup>9</sup>|1"), "row 2, column n (10^9)"),
        (table("s|result", '"2<em>3</em>4"|24'), 'column s ("2*3*4")'),
        (table("n|result", "1, 2|3"), "row 1, column n (1, 2)"),
        (table("n|result|what", "1|2|3"), "the column what follows the result"),
        (table("a|result", "1|2") + table("b|result", "1|2"), "several different tables"),
        ("n\tresult\n1\t2\t3", "row 1 has 3 cells"),
        ("n\tresult\n1\t2\n3 4\n5\t6", "row 2 has 1 cell"),
        ("1\t2\n3\t4", "the first row must be the header"),
        ("입출력 예\n1\t2\n3\t4", "the first row must be the header"),
        ("<p>nothing here</p>", "found no examples"),
        ("</p><![x y]>", "found no examples"),
    ],
)
def test_what_is_ambiguous_is_refused_by_cell(statement, says):
    with pytest.raises(JudgeError) as refusal:
        find_examples(statement, "x")
    assert says in str(refusal.value)


def test_import_creates_the_problem_and_twice_adds_nothing(folder):
    folder.write({"README.md": "효율성: 30\n" + table("numbers|k|result", "[1]|2|0")})
    assert "tighter" in folder.run("import", "123", "README.md").stdout
    written = folder.files()
    assert b"def solution(numbers, k):" in written["solutions/programmers_123.py"]
    assert folder.verdicts() == ["AC"]
    assert "nothing to add" in folder.run("import", "123", "README.md").stdout
    assert folder.files() == written


@pytest.mark.parametrize(
    ("lang", "signature"),
    [
        ("cpp", "vector<string> solution(vector<vector<long long>> a, double b)"),
        ("java", "String[] solution(long[][] a, double b)"),
    ],
)
def test_an_untouched_template_gets_typed_parameters(lang, signature, folder):
    need(f".{lang}")
    folder.run("new", "programmers_1", "--lang", lang)
    folder.run("import", "programmers_1", "-", stdin='a\tb\tresult\n[[], [5000000000]]\t0.5\t["x"]')
    assert signature in (folder / f"solutions/programmers_1.{lang}").read_text()
    assert folder.solution()["verdict"] in ("WA", "RE")


@pytest.mark.parametrize(
    "statement", [STDIN, "입력 #1\n\n a < b\n\n2\n출력 #1\n\nyes\n입출력 예 설명\n..."]
)
def test_stdin_examples_set_the_style(statement, folder):
    folder.run("new", "programmers_1")
    folder.run("import", "programmers_1", "-", stdin=statement)
    assert folder.files()["testcases/programmers_1/sample-1.in"] == b" a < b\n\n2\n"
    folder.write({"solutions/programmers_1.py": "print('yes')"})
    assert folder.verdicts() == ["AC"]


def test_edited_files_are_left_alone(folder):
    folder.problem("# mine", [], "time_limit = 3", "programmers_1")
    before = folder.files()
    assert 'style = "stdin"' in folder.run("import", "programmers_1", "-", stdin=STDIN).stderr
    assert folder.files() == before


def test_a_number_of_five_thousand_digits_is_imported(folder):
    number = "7" * 5000
    assert (
        folder.run("import", "programmers_1", "-", stdin=f"n\tresult\n1\t{number}").returncode == 0
    )
    assert (folder / "testcases/programmers_1/sample-1.out").read_text() == f"{number}\n"
