"""Runs a manual page's ```sh blocks, in order, in an empty folder after `bench init`.

It also compiles the page's C examples, and follows its links.
"""

import os
import re
import subprocess
import sys
import tempfile
from pathlib import Path


def broken_links(page):
    prose = re.sub(r"```.*?```", "", page.read_text(), flags=re.S)
    for link in re.findall(r"\]\(([^)\s]+)\)", prose):
        if "://" in link:
            continue
        name, _, anchor = link.partition("#")
        target = page.parent / name if name else page
        if not target.exists():
            yield link
        elif anchor:
            headings = re.findall(r"^#+ (.*)$", target.read_text(), re.M)
            if anchor not in (re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings):
                yield link


def runs(page):
    blocks = re.findall(r"^```sh\n(.*?)^```$", page.read_text(), re.M | re.S)
    path = f"{Path(os.environ['FSMBENCH_BENCH']).parent}:{os.environ['PATH']}"
    with tempfile.TemporaryDirectory() as folder:
        result = subprocess.run(
            ["bash", "-exc", "bench init\n" + "".join(blocks)],
            cwd=folder, env=os.environ | {"PATH": path}, stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, errors="replace",
        )
    if result.returncode:
        print(result.stdout[-3000:])
    return result.returncode == 0


def compiles(page, source):
    flags = subprocess.check_output(["pkg-config", "--cflags", "glib-2.0"], text=True).split()
    command = ["cc", "-fsyntax-only", "-Wall", "-Werror", "-I", source / "src", *flags, "-x", "c", "-"]
    blocks = re.findall(r"^```c\n(.*?)^```$", page.read_text(), re.M | re.S)
    return all(subprocess.run(command, input=block, text=True).returncode == 0 for block in blocks if '#include "' in block)


def main():
    source = Path(os.environ["FSMBENCH_SOURCE"])
    failures = 0
    for page in [source / "README.md", *sorted((source / "docs").glob("*.md"))]:
        if sys.argv[1:] and page.stem not in sys.argv[1:]:
            continue
        broken = list(broken_links(page))
        if broken:
            print(f"{page.name}: broken links: {broken}")
        good = runs(page) and compiles(page, source) and not broken
        print(f"[ {'OK' if good else 'FAILED'} ] {page.stem.replace('-', '_')}", flush=True)
        failures += not good
    return 1 if failures else 0


sys.exit(main())
