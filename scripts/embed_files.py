"""Writes the files under some folders as a C table, so that an installed `bench init` needs no data folder.

usage: embed_files.py OUTPUT.c DEPFILE ROOT FOLDER...
"""

import sys
from collections.abc import Iterator
from pathlib import Path


def c_string(data: bytes) -> str:
    return '"' + "".join(f"\\{byte:03o}" for byte in data) + '"'


def contents(folder: Path) -> Iterator[Path]:
    """What is under `folder`, but for hidden files and what running an experiment there leaves."""
    for path in folder.iterdir():
        if not path.name.startswith(".") and path.name not in ("results", "plots"):
            yield path
            if path.is_dir():
                yield from contents(path)


def main() -> None:
    output, depfile, root = (Path(argument) for argument in sys.argv[1:4])
    folders = [root / folder for folder in sys.argv[4:]]
    paths = sorted(path for folder in folders for path in contents(folder))
    kept = [path for path in paths if path.is_file()]
    rows = "".join(
        f"    {{{c_string(bytes(path.relative_to(root)))}, {c_string(path.read_bytes())}}},\n" for path in kept
    )
    output.write_text(f'#include "cli/starter_files.h"\n\nconst StarterFile STARTER_FILES[] = {{\n{rows}    {{0}},\n}};\n')
    # A folder's own time changes when a file comes or goes.
    watched = folders + paths
    depfile.write_text(f"{output}: " + " ".join(str(path).replace(" ", "\\ ") for path in watched) + "\n")


if __name__ == "__main__":
    main()
