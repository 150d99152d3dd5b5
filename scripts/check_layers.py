"""Fails when a file under src/ includes a header of a later layer."""

import re
import sys
from pathlib import Path

LAYERS = ["base", "automata", "formats", "learn", "plan", "store", "experiment", "report", "tuning", "cli"]


def main() -> int:
    source = Path(__file__).resolve().parent.parent / "src"
    faults = [
        f"{path}: {layer}/ must not include {header}"
        for position, layer in enumerate(LAYERS)
        for path in (source / layer).rglob("*.[ch]")
        for header in re.findall(r'^#include "([^"]+)"', path.read_text(), re.M)
        if header.split("/")[0] in LAYERS[position + 1 :] or ".." in header or header.endswith(".c")
    ]
    print(*faults, sep="\n", end="\n" if faults else "")
    return 1 if faults else 0


if __name__ == "__main__":
    sys.exit(main())
