"""Reads, runs and writes the files in cases/. README.md describes their format."""

import os
import shutil
import signal
import subprocess
import tempfile
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import Iterator

import comparisons

HERE = Path(__file__).resolve().parent
TIMEOUT_SECONDS = 120


@dataclass
class Result:
    """The part of a command's output that is promised to stay, and its exit status."""

    lines: list[str] = field(default_factory=list)
    status: int = 0

    def written(self) -> list[str]:
        output = [f"| {line}" if line else "|" for line in self.lines]
        return output + ([f"! {self.status}"] if self.status else [])


@dataclass
class Step:
    command: str
    comparison: list[str]  # its name, then its arguments
    last_line: int  # where the command and its input end, counted from 1
    input: str = ""
    recorded: Result = field(default_factory=Result)


@dataclass
class Case:
    title: str
    steps: list[Step] = field(default_factory=list)


def read_cases(path: Path) -> list[Case]:
    cases: list[Case] = []
    comparison = ["bytes"]
    for number, line in enumerate(path.read_text("utf-8").splitlines(), 1):
        mark, _, text = line.partition(" ")
        if line.startswith("    "):
            cases[-1].steps[-1].command += "\n" + line
            cases[-1].steps[-1].last_line = number
        elif mark == "##":
            cases.append(Case(text))
            comparison = ["bytes"]
        elif mark == "=":
            comparison = text.split()
        elif mark == "$":
            cases[-1].steps.append(Step(text, comparison, number))
        elif mark == "<":
            cases[-1].steps[-1].input += text + "\n"
            cases[-1].steps[-1].last_line = number
        elif mark == "|":
            cases[-1].steps[-1].recorded.lines.append(text)
        elif mark == "!":
            cases[-1].steps[-1].recorded.status = int(text)
        elif line and mark != "#":
            raise ValueError(f"{path}:{number}: the line begins with no known mark")
    if not cases or not all(case.steps for case in cases):
        raise ValueError(f"{path}: there must be a case, and each case needs a command")
    return cases


@contextmanager
def scratch_folder(case: Case) -> Iterator[Path]:
    """Gives a case a folder of its own, with copies of inputs/ and, if it uses that, stored/."""
    with tempfile.TemporaryDirectory(prefix="bouton-compat-") as name:
        shutil.copytree(HERE / "inputs", Path(name, "inputs"))
        if any("stored/" in step.command + step.input for step in case.steps):
            shutil.copytree(HERE / "stored", Path(name, "stored"))
        yield Path(name)


def run_step(step: Step, folder: Path, build: Path) -> tuple[Result, str]:
    """Returns the result, and the standard error, whose wording is never compared."""
    path = os.pathsep.join([str(build), str(HERE / "tools"), os.environ["PATH"]])
    environment = dict(os.environ, PATH=path, TOOLS=str(HERE / "tools"), LC_ALL="C")
    with subprocess.Popen(["bash", "-e", "-o", "pipefail", "-c", step.command], cwd=folder,
                          env=environment, stdin=subprocess.PIPE, stdout=subprocess.PIPE,
                          stderr=subprocess.PIPE, start_new_session=True) as shell:
        try:
            streams = shell.communicate(step.input.encode(), TIMEOUT_SECONDS)
        except subprocess.TimeoutExpired:
            os.killpg(shell.pid, signal.SIGKILL)
            return Result(["(timed out)"], -1), ""
    output, errors = (stream.decode(errors="backslashreplace") for stream in streams)
    lines = comparisons.promised_part(step.comparison, output)
    if shell.returncode != 0 and not output and not errors:
        lines.append("(failed without a message)")
    # A sanitizer exits with status 1, which could pass for an expected refusal.
    if "Sanitizer:" in errors or "runtime error:" in errors:
        lines.append("(a sanitizer reported an error)")
    return Result(lines, shell.returncode), errors
