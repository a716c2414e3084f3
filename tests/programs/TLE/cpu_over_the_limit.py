# says: of CPU
import time

while time.process_time() < 0.6:
    pass
print(3)
