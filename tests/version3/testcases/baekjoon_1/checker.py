import sys
from pathlib import Path

given, _, output = (Path(path).read_text() for path in sys.argv[1:])
assert sum(map(int, output.split())) == int(given)
