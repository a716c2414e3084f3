# says: of CPU
import threading
import time


def burn():
    while time.thread_time() < 0.25:
        pass


for _ in range(3):
    threading.Thread(target=burn).start()
print(3)
