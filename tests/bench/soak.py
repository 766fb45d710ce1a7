"""A million games, in which one engine now and then crashes, cheats or hangs, must leak nothing.

It reads /proc, so it is for Linux."""

import contextlib
import glob
import os
import subprocess
import time
from pathlib import Path
from typing import NamedTuple

from measure import BOUTON, BUILD, MATCH, measure, report

GAMES = 1_000_000


class Sample(NamedTuple):
    mib: float
    child_mib: float  # of the largest engine
    descriptors: int
    children: int  # including those that have exited but are not yet reaped


def mib_of(pid: str) -> float:
    pages = int(Path(f"/proc/{pid}/statm").read_text().split()[1])
    return pages * os.sysconf("SC_PAGESIZE") / 2**20


def children_of(pid: str) -> list[str]:
    return Path(f"/proc/{pid}/task/{pid}/children").read_text().split()


def sample_until_exit(match: "subprocess.Popen[bytes]") -> list[Sample]:
    samples = []
    pid = str(match.pid)
    while match.poll() is None:
        try:
            children = children_of(pid)
            # Each child is a reaper, whose own child is an engine.
            engines = [engine for reaper in children for engine in children_of(reaper)]
            largest = max(map(mib_of, engines), default=0)
            descriptors = len(os.listdir(f"/proc/{pid}/fd"))
            samples.append(Sample(mib_of(pid), largest, descriptors, len(children)))
        except OSError:
            pass  # A child exited while it was being read.
        time.sleep(0.5)
    return samples


def count_survivors() -> int:
    """Counts the processes that the match left behind, which all run in its working folder."""
    arena = os.path.realpath("arena")
    count = 0
    for link in glob.glob("/proc/[0-9]*/cwd"):
        with contextlib.suppress(OSError):  # The process is another user's, or has exited.
            count += os.readlink(link) == arena
    return count


def soak() -> None:
    os.mkdir("arena")
    faulty = [f"cmd={BUILD}/tests/fake-engine", "args=one-in=5000 crash cheat hang", "name=Faulty"]
    reliable = [f"cmd={BOUTON}", "option.Skill Level=18"]
    flags = f"-each st=0.2 -rounds {GAMES // 2} -concurrency 4 -pgnout ../games.pgn -csv".split()
    with open("live.csv", "wb") as table, open("log", "wb") as log:
        command = [MATCH, "-engine", *faulty, "-engine", *reliable, *flags]
        match = subprocess.Popen(command, cwd="arena", stdout=table, stderr=log)
        samples = sample_until_exit(match)
    live = Path("live.csv").read_text()
    row = next(line for line in live.splitlines() if ",Faulty," in line).split(",")
    stored = subprocess.check_output([MATCH, "-report", "games.pgn", "-csv"], text=True)
    ok = match.returncode == 0 and int(row[2]) == GAMES and stored == live
    report("games played and stored", f"{row[2]}, of which {row[7]} forfeited", ok)

    tenth = len(samples) // 10
    for field, slack in zip(Sample._fields, (1, 1, 6, 2)):
        early, late = (
            max(getattr(sample, field) for sample in part)
            for part in (samples[:tenth], samples[-tenth:])
        )
        figures = f"at most {early:.3g} in the first tenth, {late:.3g} in the last"
        report(field, figures, late <= early + slack)
    time.sleep(1)
    survivors = count_survivors()
    report("processes left", str(survivors), survivors == 0)


def measure_report() -> None:
    words = measure(["env", "LC_ALL=C.UTF-8", "wc", "-w", "games.pgn"], runs=3)
    ours = measure([MATCH, "-report", "games.pgn"], runs=3)
    ratio = ours.seconds / words.seconds
    figures = f"{ours.seconds:.1f} s in {ours.mib:.1f} MiB, {ratio:.1f} times wc -w"
    report("a report on them", figures, ratio <= 3 and ours.mib < 50)


if __name__ == "__main__":
    soak()
    measure_report()
