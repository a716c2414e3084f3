"""Small pieces of messages."""

from collections.abc import Iterable
from difflib import get_close_matches

CUT = "…"  # stands wherever something was left out


def suggest(word: str, known: Iterable[str], cutoff: float = 0.5) -> str:
    """The tail of a message about a misspelt word."""
    nearest = get_close_matches(word, list(known), n=1, cutoff=cutoff)
    return f"; did you mean {nearest[0]}?" if nearest else ""


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def shortened(text: str, most: int = 40) -> str:
    return text if len(text) <= most else text[:most] + CUT


def share(wrong: int, total: int, noun: str) -> str:
    return f"{wrong:,} of {count(total, noun)} differ{'s' if wrong == 1 else ''}"


def size_in_words(size: int) -> str:
    if size < 1000:
        return count(size, "byte")
    return f"{size / 1e3:.1f} KB" if size < 10**6 else f"{size / 1e6:.1f} MB"


def first_few(names: list[str], most: int = 4) -> str:
    more = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + more
