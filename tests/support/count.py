"""Adds up the TAP results in Meson's test log, and ends with the line `N passed, N failed`.

Meson counts test programs, whereas this counts the test cases inside them, and names each skipped
one. It also repeats the cause of each failure, because a CI service may keep only the end of a log.
The exit status is 1 if any failed or none passed.
"""

import json
import sys

LINES_OF_CAUSE = 20


def describe_failure(program: dict[str, str]) -> str:
    """Quotes the output around the first failed case, and the end of the standard error."""
    lines = program.get("stdout", "").splitlines()
    first = next((i for i, line in enumerate(lines) if line.startswith("not ok ")), len(lines))
    # Node explains a failure after its `not ok` line, and GLib before it.
    output = lines[max(first - LINES_OF_CAUSE, 0):first + LINES_OF_CAUSE]
    errors = program.get("stderr", "").splitlines()[-LINES_OF_CAUSE:]
    return "\n    ".join([f"failed: {program['name']} ({program['result']})", *output, *errors])


def main(log_path: str) -> int:
    passed = failed = skipped = 0
    causes = []
    with open(log_path, encoding="utf-8") as log:
        programs = [json.loads(line) for line in log]
    for program in programs:
        lines = program.get("stdout", "").splitlines()
        ok_lines = [line for line in lines if line.startswith("ok ")]
        skip_lines = [line for line in ok_lines if "# SKIP" in line]
        failures = sum(line.startswith("not ok ") for line in lines)
        # A program that crashed, hung or ran nothing has no `not ok` line, but counts as a failure.
        if failures == 0 and (program["result"] not in ("OK", "SKIP") or not ok_lines):
            failures = 1
        if failures:
            causes.append(describe_failure(program))
        for line in skip_lines:
            print("skipped:", line.split(" ", 2)[2])
        passed += len(ok_lines) - len(skip_lines)
        skipped += len(skip_lines)
        failed += failures
    for cause in causes:
        print(cause)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main(sys.argv[1]))
