"""Finds the `bouton` program."""

import json
import os
import shutil
from collections.abc import Iterator
from pathlib import Path
from urllib.parse import unquote, urlsplit

from .errors import EngineNotFoundError

_BUILD_FOLDERS = [".build/release", "build", ".build/test"]


def _checkouts() -> Iterator[Path]:
    """Yields the checkout that this package may lie in, and the one that pip installed it from."""
    parent = Path(__file__).resolve().parent.parent
    yield parent.parent.parent
    for record in parent.glob("bouton-*.dist-info/direct_url.json"):
        origin = json.loads(record.read_text(encoding="utf-8"))
        url = urlsplit(origin["url"])
        if url.scheme == "file":
            yield Path(unquote(url.path), origin.get("subdirectory", "")).parent.parent


def find_bouton() -> str:
    """Looks at the variable BOUTON, then on PATH, and then in the checkout's build folders."""
    named = os.environ.get("BOUTON")
    program = shutil.which(named or "bouton")
    if program is not None:
        return program
    if named:
        raise EngineNotFoundError(f"BOUTON is set to {named!r}, which is not a program")
    for checkout in _checkouts():
        if (checkout / "gui-adapters/python").is_dir():
            for folder in _BUILD_FOLDERS:
                program = shutil.which(str(checkout / folder / "bouton"))
                if program is not None:
                    return program
    raise EngineNotFoundError(
        "cannot find the program bouton, which this package does not include. To build it, run "
        "`engine/run --version` in a checkout of Bouton. Then set BOUTON to the checkout's "
        ".build/release/bouton, or put that folder on PATH.")
