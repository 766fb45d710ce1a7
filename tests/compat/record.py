"""Records what a build of 0.1.0 does: python3 record.py BUILD_FOLDER [CASE_FILE...]"""

import subprocess
import sys
from pathlib import Path

from transcript import HERE, Step, read_cases, run_step, scratch_folder


def store_missing_files(build: Path) -> None:
    with scratch_folder() as folder:
        result, errors = run_step(Step("store-games", ["status"], 0), folder, build)
        if result.status != 0:
            sys.exit(f"store-games failed:\n{errors}")
        for made in (folder / "stored").rglob("*.pgn"):
            kept = HERE / made.relative_to(folder)
            kept.parent.mkdir(exist_ok=True)
            kept.write_bytes(made.read_bytes())


def record(path: Path, build: Path) -> None:
    results = {}
    for case in read_cases(path):
        with scratch_folder() as folder:
            for step in case.steps:
                results[step.last_line] = run_step(step, folder, build)[0].written()
    lines = []
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        if not line.startswith(("|", "!")):
            lines += [line, *results.get(number, [])]
    path.write_text("\n".join(lines) + "\n", "utf-8")


def main(arguments: list[str]) -> None:
    if not arguments:
        sys.exit(__doc__)
    build = Path(arguments[0]).resolve()
    version = subprocess.check_output([build / "bouton", "--version"], text=True).strip()
    if version != "Bouton 0.1.0":
        sys.exit(f"Recordings must come from Bouton 0.1.0, but this is {version}.")
    store_missing_files(build)
    for path in [Path(name) for name in arguments[1:]] or sorted(HERE.glob("cases/*.txt")):
        record(path, build)


if __name__ == "__main__":
    main(sys.argv[1:])
