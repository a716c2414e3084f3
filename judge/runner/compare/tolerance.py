"""Whether two numbers are within a tolerance."""

import decimal
import re

INTEGER = rb"[-+]?[0-9]+"
NUMBER = rb"[-+]?(?:[0-9]++\.?[0-9]*+|\.[0-9]++)(?:[eE][-+]?[0-9]{1,9})?"
POINT, UNDERSCORE = b"._"


def clearly_close(got: float, wanted: float, tolerance: float) -> bool:
    """Close by more than rounding could fake. False for nan and inf."""
    return abs(got - wanted) < (tolerance - 1e-15) * (abs(wanted) if abs(wanted) > 1 else 1) * 0.999


def close(got: bytes, wanted: bytes, tolerance: float, integers: bool = False) -> bool:
    """Whether two tokens are numbers within the tolerance, absolute or relative to wanted.

    Two integers must be equal, unless the tolerance applies to integers too.
    """
    both = got + wanted
    try:
        nearby = clearly_close(float(got), float(wanted), tolerance)
    except ValueError:
        return False
    if nearby and POINT in both and UNDERSCORE not in both:
        return True
    if not (re.fullmatch(NUMBER, got) and re.fullmatch(NUMBER, wanted)):
        return False
    with decimal.localcontext(prec=1000, Emax=decimal.MAX_EMAX, Emin=decimal.MIN_EMIN):
        ours, theirs = decimal.Decimal(got.decode()), decimal.Decimal(wanted.decode())
        if not integers and re.fullmatch(INTEGER, got) and re.fullmatch(INTEGER, wanted):
            return ours == theirs
        return abs(ours - theirs) <= decimal.Decimal(repr(tolerance)) * abs(theirs).max(1)
