"""Puts the package and the programs within reach, and reports in TAP under `-p no:terminal`."""

import os
import sys
from pathlib import Path

import pytest

SOURCE = Path(__file__).resolve().parents[2]
PACKAGE = str(SOURCE / "gui-adapters/python")
BUILD = os.environ.get("BUILD", SOURCE / ".build/test")

sys.path.insert(0, PACKAGE)
os.environ["PYTHONPATH"] = PACKAGE
os.environ["PATH"] = f"{BUILD}:{os.environ['PATH']}"
os.environ.pop("BOUTON", None)
os.environ.pop("PYTHONUNBUFFERED", None)  # It would hide a missing flush.


class TapReporter:
    count = 0

    def pytest_collectreport(self, report):
        if not report.passed:
            self.write(report)

    def pytest_runtest_logreport(self, report):
        if report.when == "call" or not report.passed:
            self.write(report)

    def pytest_sessionfinish(self):
        print(f"1..{self.count}")

    def write(self, report):
        self.count += 1
        name = report.nodeid.replace("#", "")
        skip = f" # SKIP {report.longrepr[2]}" if report.skipped else ""
        print(f"{'not ok' if report.failed else 'ok'} {self.count} {name}{skip}")
        if report.failed:
            print(*(f"# {line}" for line in report.longreprtext.splitlines()), sep="\n")


def pytest_configure(config):
    if config.pluginmanager.is_blocked("terminal"):
        config.option.verbose = 0  # Explaining a failed assertion reads this terminal option.
        config.pluginmanager.register(TapReporter())


@pytest.fixture
def engine():
    import bouton
    with bouton.Engine() as engine:
        yield engine


@pytest.fixture
def script(tmp_path):
    """Saves Python source, and returns the command that runs it."""
    def save(source):
        path = tmp_path / "script.py"
        path.write_text(source)
        return [sys.executable, str(path)]
    return save
