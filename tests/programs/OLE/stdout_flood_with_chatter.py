# says: too much output
import sys

print("note " * 1200, file=sys.stderr, flush=True)
for _ in range(100):
    sys.stdout.write("x" * 2**20)
