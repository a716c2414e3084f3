# says: not UTF-8
import os

os.write(1, b"\xb0\xa1\n")
