"""Replays files of cases against the build in $BUILD, and prints TAP."""

import difflib
import os
import sys
from pathlib import Path

import comparisons
from transcript import Case, read_cases, run_step, scratch_folder


def first_difference(path: Path, case: Case, build: Path) -> list[str]:
    """Describes the first command that departs from its recording, if there is one."""
    with scratch_folder(case) as folder:
        for step in case.steps:
            actual, errors = run_step(step, folder, build)
            if actual.status != step.recorded.status or not comparisons.matches(
                    step.comparison, step.recorded.lines, actual.lines):
                difference = difflib.unified_diff(step.recorded.written(), actual.written(),
                                                  "recorded", "this build", lineterm="")
                return [f"{path}:{step.last_line}", *step.command.splitlines(), *difference,
                        *(f"standard error: {line}" for line in errors.splitlines()[:40])]
    return []


def main(paths: list[Path]) -> int:
    build = Path(os.environ["BUILD"]).resolve()
    cases = [(path, case) for path in paths for case in read_cases(path)]
    print(f"1..{len(cases)}")
    failed = False
    for number, (path, case) in enumerate(cases, 1):
        difference = first_difference(path, case, build)
        print(f"{'not ok' if difference else 'ok'} {number} - {case.title}", flush=True)
        for line in difference:
            print("#", line)
        failed = failed or bool(difference)
    return int(failed)


if __name__ == "__main__":
    sys.exit(main([Path(name) for name in sys.argv[1:]]))
