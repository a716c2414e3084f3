"""The entry point, which any Python on any system can load far enough to say what it needs."""

import importlib
import os
import sys


def main() -> int:
    if sys.platform == "win32":
        sys.stderr.write("judge needs Linux or macOS. On Windows, use WSL: wsl --install\n")
        return 2
    if sys.hexversion < 0x030B0000:
        sys.stderr.write("judge needs Python 3.11 or later.\n")
        return 2
    try:
        status = importlib.import_module("judge.cli").main(sys.argv[1:])
    except KeyboardInterrupt as interrupt:  # has the number of its signal, unless that is Ctrl-C
        status = 128 + int(interrupt.args[0]) if interrupt.args else 130
    # All is flushed and cleaned up. Python's shutdown takes time, and can repeat an interrupt.
    os._exit(status)


if __name__ == "__main__":
    sys.exit(main())
