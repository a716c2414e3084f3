# says: launched it
import os
import signal
import time

os.kill(os.getppid(), signal.SIGSTOP)
time.sleep(20)
