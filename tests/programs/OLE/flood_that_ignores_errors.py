# says: too much output
import contextlib
import os

for _ in range(200):
    with contextlib.suppress(OSError):
        os.write(1, b"x" * (1 << 20))
