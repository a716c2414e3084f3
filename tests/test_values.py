"""Reading function-style arguments and answers."""

import json

import pytest

from judge.runner.model import JudgeError
from judge.runner.problem.values import parse_answer, parse_arguments
from tests.support import any_text

LETTERS = "ab \"'\\/,:[]{}\n\t\0\x7f\x85\u2028é가😀"
SCALARS = [None, True, False, 0, -1, 2**64, -(10**30), 0.0, -0.0, 0.1, 1e16, 5e-324, -1.7e308]


def any_value(chance, depth=0):
    kind = chance.randrange(5 if depth < 3 else 3)
    if kind < 3:
        return (chance.choice(SCALARS), chance.uniform(-9, 9), any_text(chance, LETTERS, 4))[kind]
    items = [any_value(chance, depth + 1) for _ in range(chance.randint(0, 3))]
    return items if kind == 3 else {any_text(chance, LETTERS, 4): item for item in items}


@pytest.mark.parametrize("spell", [repr, json.dumps])
def test_json_and_python_literals_read_back(spell, chance):
    for _ in range(500):
        arguments = [any_value(chance) for _ in range(chance.randint(0, 4))]
        text = chance.choice([", ", "\t", "\n", ",\n"]).join(map(spell, arguments))
        assert repr(parse_arguments(text.encode(), "")) == repr(arguments)


@pytest.mark.filterwarnings("ignore:.*invalid escape")
def test_any_text_is_read_or_refused_with_a_place(chance):
    for _ in range(2000):
        text = any_text(chance, "[](){},:'\"\\ \n\t1.e-aT", most=12)
        try:
            assert isinstance(parse_arguments(text.encode(), "x.in"), list)
        except JudgeError as error:
            assert str(error).startswith("x.in, line ")


def test_forms_that_people_type():
    text = "[(1, 2), (3,), (4), [true, None,],\n .5, +1]\xa0,\xa0'a\xa0b'\n\n"
    assert parse_arguments(text.encode(), "") == [[[1, 2], [3], 4, [True, None], 0.5, 1], "a b"]


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[1,\n 2 3]", "line 2, column 4: expected a comma or ]"),
        ("__import__('os')", "line 1, column 1: expected a value"),
        ("1 2", "line 1, column 3: expected a comma, tab or line end"),
        ("150,000", "line 1, column 5: expected a value"),
        ("142,500", "an answer is one value"),
        ("[1]\t2", "judge import"),
        ("", "is empty"),
        pytest.param("[" * 101 + "]" * 101, "at most 100 deep", id="deep"),
        pytest.param("[" * 10**6, "at most 100 deep", id="very deep"),
        pytest.param("9" * 10**6, "at most 100,000 digits", id="long"),
    ],
)
def test_malformed_answers(text, message):
    with pytest.raises(JudgeError, match=message):
        parse_answer(text.encode(), "x.out")
