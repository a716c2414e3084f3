import sys
from pathlib import Path

sys.exit(42 if sum(map(int, input().split())) == int(Path(sys.argv[1]).read_text()) else 43)
