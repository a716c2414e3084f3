"""Runs the judge's command in a fork of a process that has already imported it.

Starting Python anew for each of many hundred commands would take a third of the tests' time.
"""

import multiprocessing
import os
import sys
import tempfile
from pathlib import Path

from judge import __main__, cli

context = multiprocessing.get_context("forkserver")
context.set_forkserver_preload([__name__, *(f"judge.{c.module}" for c in cli.COMMANDS.values())])


def in_child(words, cwd, env, setup, streams):
    for number, (name, mode) in enumerate((("stdin", "r"), ("stdout", "w"), ("stderr", "w"))):
        with open(f"{streams}/{name}", mode) as file:
            os.dup2(file.fileno(), number)
        setattr(sys, name, os.fdopen(number, mode, encoding="utf-8", closefd=False))
    os.chdir(cwd)
    os.environ.clear()
    os.environ.update(env)
    sys.argv[1:] = words
    exec(setup, {})
    sys.exit(__main__.main())


def run(words, cwd, env, setup, stdin):
    """The exit status, standard output and standard error."""
    setup = f"import sys\nsys._base_executable = {sys._base_executable!r}\n{setup}"
    with tempfile.TemporaryDirectory() as streams:
        Path(streams, "stdin").write_bytes(stdin.encode())
        process = context.Process(target=in_child, args=(words, cwd, env, setup, streams))
        process.start()
        try:
            process.join()
        finally:
            process.kill()  # if the test has timed out
        return process.exitcode, *(
            Path(streams, n).read_text("utf-8") for n in ("stdout", "stderr")
        )
