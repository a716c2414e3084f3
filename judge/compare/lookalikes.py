"""Names the cause when two texts differ and look the same."""

import unicodedata

from judge.problem.text import composed

# Cyrillic and Greek letters, and dashes, above the ASCII characters that they pass for.
LOOKALIKES = str.maketrans(
    "асеорхуіјѕАВСЕНКМОРТХΑΒΕΖΗΙΚΜΝΟΡΤΥΧο−–‐",
    "aceopxyijsABCEHKMOPTXABEZHIKMNOPTYXo---",
)


def look_alike_hint(got: str, wanted: str) -> str:
    if got == wanted:
        return ""
    if "\xa0" in wanted and got in (wanted.replace("\xa0", " "), wanted.partition("\xa0")[0]):
        return "the answer file holds a no-break space, as web pages add: make it a plain space"
    if composed(got) == composed(wanted):
        side = "the answer" if got == composed(got) else "the solution"
        return (
            f"the letters look the same, but {side} has them decomposed, "
            "as ㅎ ㅏ ㄴ for 한: type them again, or normalise them to NFC"
        )
    if got.translate(LOOKALIKES) != wanted.translate(LOOKALIKES):
        return ""
    ours, theirs = next(pair for pair in zip(got, wanted, strict=True) if pair[0] != pair[1])
    return (
        f"the letters only look alike: the solution has {unicodedata.name(ours)} "
        f"where the answer has {unicodedata.name(theirs)}"
    )
