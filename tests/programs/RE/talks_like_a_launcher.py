import sys

sys.exit("failed to execute step 3\nMemoryError")
