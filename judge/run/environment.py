"""What every job inherits from the judge: variables and resource limits."""

import os
import resource
import sys
from contextlib import suppress

STACK_BYTES = 2**30
MACOS_STACK_BYTES = 60 * 2**20
# Variables that change how programs run, and that no site sets.
SCRUBBED = ("PYTHON", "PYPY", "NODE_", "JAVA_TOOL", "_JAVA", "JDK_JAVA", "CLASSPATH", "MALLOC_")
SCRUBBED_TOO = ("LC_", "LANG", "FORCE_COLOR", "CLICOLOR", "__PYVENV")
LOCALE = "C.UTF-8" if sys.platform == "linux" else "en_US.UTF-8"


def job_variables() -> dict[str, str]:
    kept = {k: v for k, v in os.environ.items() if not k.startswith(SCRUBBED + SCRUBBED_TOO)}
    return {**kept, "LC_CTYPE": LOCALE, "PYTHONUTF8": "1"}


def raise_limits() -> None:
    """For launchers to inherit: the kernel lays out a stack at exec, so after a fork is too late.

    The stack is not unlimited, because glibc would then give threads a smaller one than usual.
    """
    stack = STACK_BYTES if sys.platform == "linux" else MACOS_STACK_BYTES
    for kind, wanted in ((resource.RLIMIT_STACK, stack), (resource.RLIMIT_NOFILE, 4096)):
        if kind == resource.RLIMIT_STACK or 0 <= resource.getrlimit(kind)[0] < wanted:
            with suppress(ValueError, OSError):
                resource.setrlimit(kind, soft_limit(kind, wanted))


def soft_limit(kind: int, wanted: int) -> tuple[int, int]:
    """For setrlimit, which cannot go above the hard limit that we inherited."""
    hard = resource.getrlimit(kind)[1]
    return wanted if hard == resource.RLIM_INFINITY else min(wanted, hard), hard
