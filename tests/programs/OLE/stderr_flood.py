# says: too much standard error
import sys

print(3, flush=True)
for _ in range(200):
    print("x" * (1 << 20), file=sys.stderr)
