import os
import time

if not os.fork():
    time.sleep(20)
    os._exit(0)
print(3)
