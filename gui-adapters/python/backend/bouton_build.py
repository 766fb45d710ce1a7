"""The build backend (PEP 517 and PEP 660) that pip calls, from the folder of pyproject.toml.

It needs only the standard library, so an install needs no package index.
"""

import base64
import hashlib
import io
import re
import tarfile
import zipfile
from pathlib import Path


def _field(key: str) -> str:
    """Returns a string of pyproject.toml. Python has a TOML parser only from 3.11."""
    text = Path("pyproject.toml").read_text(encoding="utf-8")
    return str(re.findall(rf'^{key} = "(.*)"$', text, re.MULTILINE)[0])


def _release() -> str:
    return f"{_field('name')}-{_field('version')}"


def _metadata() -> bytes:
    return (f"Metadata-Version: 2.1\nName: {_field('name')}\nVersion: {_field('version')}\n"
            f"Summary: {_field('description')}\n"
            f"Requires-Python: {_field('requires-python')}\n").encode()


def _package_files() -> list[Path]:
    return [*sorted(Path("bouton").glob("*.py")), Path("bouton/py.typed")]


def _record_line(name: str, content: bytes) -> str:
    digest = base64.urlsafe_b64encode(hashlib.sha256(content).digest()).rstrip(b"=").decode()
    return f"{name},sha256={digest},{len(content)}\n"


def _write_wheel(folder: str, files: dict[str, bytes]) -> str:
    info = f"{_release()}.dist-info"
    files[f"{info}/METADATA"] = _metadata()
    files[f"{info}/WHEEL"] = (b"Wheel-Version: 1.0\nGenerator: bouton_build\n"
                              b"Root-Is-Purelib: true\nTag: py3-none-any\n")
    record = "".join(_record_line(name, content) for name, content in files.items())
    files[f"{info}/RECORD"] = f"{record}{info}/RECORD,,\n".encode()
    wheel_name = f"{_release()}-py3-none-any.whl"
    with zipfile.ZipFile(Path(folder, wheel_name), "w") as wheel:
        for name, content in files.items():
            wheel.writestr(name, content)
    return wheel_name


def build_wheel(wheel_directory: str, config_settings: object = None,
                metadata_directory: object = None) -> str:
    files = {path.as_posix(): path.read_bytes() for path in _package_files()}
    return _write_wheel(wheel_directory, files)


def build_editable(wheel_directory: str, config_settings: object = None,
                   metadata_directory: object = None) -> str:
    return _write_wheel(wheel_directory, {"bouton.pth": bytes(Path.cwd()) + b"\n"})


def build_sdist(sdist_directory: str, config_settings: object = None) -> str:
    archive_name = f"{_release()}.tar.gz"
    with tarfile.open(Path(sdist_directory, archive_name), "w:gz") as archive:
        others = map(Path, ["pyproject.toml", "README.md", "backend/bouton_build.py"])
        for path in [*others, *_package_files()]:
            archive.add(path, f"{_release()}/{path}")
        entry = tarfile.TarInfo(f"{_release()}/PKG-INFO")
        entry.size = len(_metadata())
        archive.addfile(entry, io.BytesIO(_metadata()))
    return archive_name
