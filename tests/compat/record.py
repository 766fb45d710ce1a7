"""Records what a release does: python3 record.py BUILD_FOLDER CASE_FILE..."""

import sys
from pathlib import Path

from transcript import read_cases, run_step, scratch_folder


def record(path: Path, build: Path) -> None:
    results = {}
    for case in read_cases(path):
        with scratch_folder(case) as folder:
            for step in case.steps:
                results[step.last_line] = run_step(step, folder, build)[0].written()
    lines = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if not line.startswith(("|", "!")):
            lines += [line, *results.get(number, [])]
    path.write_text("\n".join(lines) + "\n", "utf-8")


if __name__ == "__main__":
    if len(sys.argv) < 3:
        sys.exit(__doc__)
    for name in sys.argv[2:]:
        record(Path(name), Path(sys.argv[1]).resolve())
