# says: stopped after
import time

print(3, flush=True)
while time.process_time() < 10:
    pass
