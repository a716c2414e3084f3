# says: idle
import time

time.sleep(100)
