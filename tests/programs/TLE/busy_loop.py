# says: stopped after
import time

while time.process_time() < 10:
    pass
