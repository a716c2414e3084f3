"""The launcher: a tiny process that forks once per job, guards the child and reports on it.

It runs on the solution's interpreter (CPython 3.8+ or PyPy) and imports as little as it can,
because every page that it holds makes each fork slower. docs/internals.md has the theory.
"""
