import sys

for step in range(20000):
    print("debug", step, file=sys.stderr)
print(3)
