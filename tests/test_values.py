"""Reading function-style arguments and answers."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from judge.model import JudgeError
from judge.problem.values import parse_answer, parse_arguments

words = st.text(st.characters(codec="utf-8", exclude_characters="\xa0"))
values = st.recursive(
    st.none()
    | st.booleans()
    | st.integers()
    | st.floats(allow_nan=False, allow_infinity=False)
    | words,
    lambda inner: st.lists(inner) | st.dictionaries(words, inner),
    max_leaves=8,
)


@given(
    st.lists(values, max_size=4),
    st.sampled_from([repr, json.dumps]),
    st.sampled_from([", ", "\t", "\n", ",\n"]),
)
def test_json_and_python_literals_read_back(arguments, spell, separator):
    assert repr(parse_arguments(separator.join(map(spell, arguments)).encode(), "")) == repr(
        arguments
    )


@given(st.text("[](){},:'\"\\ \n\t1.e-aT", max_size=12))
def test_any_text_is_read_or_refused_with_a_place(text):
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
