"""Runs the sections named on the command line, or all, and prints Markdown tables."""

import sys
import tempfile

from tests.bench.peers import editing, peers, stress, workspaces
from tests.bench.rig import Rig, install_peer
from tests.bench.scale import causes, limits, scale, shipped, shrinking

SECTIONS = {
    section.__name__: section
    for section in (peers, workspaces, editing, causes, stress, shrinking, limits, shipped, scale)
}

if unknown := set(sys.argv[1:]) - SECTIONS.keys():
    sys.exit(f"no section {', '.join(unknown)}; there are {', '.join(SECTIONS)}")
install_peer()
with tempfile.TemporaryDirectory() as scratch:
    rig = Rig(scratch)
    for name in sys.argv[1:] or SECTIONS:
        SECTIONS[name](rig)
if rig.missed:  # which is no failure: on a shared machine, timing is no test
    print(f"\nunder their targets: {'; '.join(rig.missed)}")
