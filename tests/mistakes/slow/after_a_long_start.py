# TLE: goes to this line
import time

while time.process_time() < 0.11:
    pass
seen = list(range(50_000))
found = sum(-x in seen for x in seen)  # here
