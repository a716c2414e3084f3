# says: of CPU
import os
import time

reader, writer = os.pipe()
for _ in range(3):
    if not os.fork():
        while time.process_time() < 0.25:
            pass
        os._exit(0)
os.close(writer)
os.read(reader, 1)  # returns when all have ended; none is waited for
print(3)
