# says: limit is 128 MB
import os

if not os.fork():
    held = b"x" * (160 << 20)
    os._exit(0)
os.wait()
print(3)
