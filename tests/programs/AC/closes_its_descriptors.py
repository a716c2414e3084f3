import os

print(3, flush=True)
os.closerange(0, 256)
