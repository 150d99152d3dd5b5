#!/usr/bin/env python3
"""Writes the table behind fingerprint.c: each source file's hash, and all the files that it leads to.

Usage: hash_sources.py SOURCE_ROOT OUTPUT DEPFILE BUILD_DESCRIPTION
"""

import hashlib
import json
import os
import re
import sys
from pathlib import Path, PurePosixPath

INCLUDE = re.compile(rb'^[ \t]*#[ \t]*include[ \t]*"([^"]+)"', re.MULTILINE)


def decides_no_result(name: str) -> bool:
    """Registries and the choice of a format only point at other code, and the store only keeps results."""
    return "registry" in PurePosixPath(name).name or name.startswith(("store/", "formats/document."))


def neighbours(name: str, texts: dict[str, bytes]) -> set[str]:
    """The files that `name` includes and, for a header, its namesake .c file."""
    path = PurePosixPath(name)
    found = {str(path.with_suffix(".c"))}
    for include in map(bytes.decode, INCLUDE.findall(texts[name])):
        found |= {include, os.path.normpath(path.parent / include)}
    return {other for other in found if other in texts and not decides_no_result(other)}


def closure(start: str, graph: dict[str, set[str]]) -> set[str]:
    reached, waiting = {start}, [start]
    while waiting:
        fresh = graph[waiting.pop()] - reached
        reached |= fresh
        waiting += fresh
    return reached


def table(texts: dict[str, bytes], build: str) -> str:
    names = sorted(texts)
    position = {name: number for number, name in enumerate(names)}
    graph = {name: neighbours(name, texts) for name in names}
    lines = ['#include "experiment/identity/source_table.h"', "", "const SourceFile SOURCE_FILES[] = {"]
    for name in names:
        digest = hashlib.sha256(name.encode() + b"\0" + texts[name]).hexdigest()[:16]
        reached = sorted(position[other] for other in closure(name, graph))
        members = ", ".join(map(str, reached))
        lines.append(f"    {{{json.dumps(name)}, 0x{digest}U, {len(reached)}, (const uint16_t[]){{{members}}}}},")
    lines += [
        "};",
        f"const size_t SOURCE_FILE_COUNT = {len(names)};",
        f"const char BUILD_DESCRIPTION[] = {json.dumps(build)};",
    ]
    return "\n".join(lines) + "\n"


def escaped(path: Path) -> str:
    return re.sub(r"([ #\\])", r"\\\1", str(path)).replace("$", "$$")


def main() -> None:
    root, output, depfile = map(Path, sys.argv[1:4])
    files = [path for path in root.rglob("[!.]*.[ch]") if path.is_file()]
    texts = {path.relative_to(root).as_posix(): path.read_bytes() for path in files}
    output.write_text(table(texts, sys.argv[4]))
    # A folder's time changes when a file is added to it.
    watched = sorted({*files, *(path.parent for path in files)})
    depfile.write_text(f"{escaped(output)}: {' '.join(map(escaped, watched))}\n")


if __name__ == "__main__":
    main()
