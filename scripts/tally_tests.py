"""Counts the cmocka cases in meson's test log. Exits 1 unless something ran and nothing failed."""

import json
import re
import sys
from collections import Counter
from pathlib import Path


def count_cases(log: Path) -> Counter[str]:
    counts: Counter[str] = Counter()
    for line in log.read_text().splitlines():
        suite = json.loads(line)
        output = suite.get("stdout", "") + suite.get("stderr", "")
        cases = {mark: len(set(re.findall(rf"^\[ +{mark} +\] (\w+)$", output, re.M))) for mark in ("OK", "FAILED", "SKIPPED")}
        # A suite that is one script, or that crashed or leaked, counts as a case of its own.
        if suite["result"] == "SKIP":
            cases["SKIPPED"] += 1
        elif suite["result"] != "OK":
            cases["FAILED"] = max(cases["FAILED"], 1)
        elif not any(cases.values()):
            cases["OK"] = 1
        counts.update(cases)
    return counts


def main() -> int:
    log = Path(sys.argv[1])
    counts = count_cases(log) if log.exists() else Counter(FAILED=1)
    if counts["SKIPPED"]:
        print(f"{counts['SKIPPED']} skipped; tests on public data need its folder in FSMBENCH_DATA")
    print(f"{counts['OK']} passed, {counts['FAILED']} failed")
    return 1 if counts["FAILED"] or not counts["OK"] else 0


if __name__ == "__main__":
    sys.exit(main())
