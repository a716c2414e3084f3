import sys

sys.stdout.buffer.write(b"\xef\xbb\xbf3\r\n")
