"""Adds up the TAP results in Meson's test log, and ends with the line `N passed, N failed`."""

import json
import sys


def main(log_path: str) -> int:
    passed = failed = skipped = 0
    with open(log_path, encoding="utf-8") as log:
        runs = [json.loads(line) for line in log]
    for run in runs:
        lines = run["stdout"].splitlines()
        oks = [line for line in lines if line.startswith("ok ")]
        skips = [line for line in oks if "# SKIP" in line]
        failures = sum(line.startswith("not ok ") for line in lines)
        # A program that crashed, hung or ran nothing has no `not ok` line.
        broke = run["result"] not in ("OK", "SKIP") or not oks
        for line in skips:
            print("skipped:", line.split(" ", 2)[2])
        passed += len(oks) - len(skips)
        skipped += len(skips)
        failed += max(failures, broke)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
