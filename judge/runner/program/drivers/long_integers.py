"""Lifts Python's limit on the digits of an integer, for a site whose Python has none."""

import sys

if hasattr(sys, "set_int_max_str_digits"):
    sys.set_int_max_str_digits(0)
