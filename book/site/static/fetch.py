"""The pinned packages of the browser runtime, downloaded once into the user's cache."""

import hashlib
import shutil
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from threefronts.book.site.cache import cache_folder, keep, kept

# Pyodide's Python, and the platform of the one wheel that is not pure.
PIP_TARGET = ("--python-version", "3.14", "--platform", "win_amd64")


@dataclass(frozen=True)
class Pin:
    kind: str
    name: str
    version: str
    sha256: str
    lazy: bool = False
    imported_as: str = ""

    def __str__(self) -> str:
        return f"{self.name} {self.version}"

    @property
    def file(self) -> Path:
        return runtime_folder() / self.sha256


@cache
def pins() -> dict[str, Pin]:
    kinds = tomllib.loads(Path(__file__).with_name("pins.toml").read_text("utf-8"))
    return {name: Pin(kind, name, **pin) for kind, group in kinds.items() for name, pin in group.items()}


def wheels() -> dict[str, Pin]:
    """The Python packages, by the name that imports each."""
    return {pin.imported_as or pin.name: pin for pin in pins().values() if pin.kind == "wheel"}


def runtime_folder() -> Path:
    return cache_folder() / "runtime"


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fetch(wanted: Sequence[Pin]) -> None:
    """Keep each package as its `file`, or raise OSError naming those that could not be had."""
    causes = []
    missing = _missing(wanted)
    if from_pypi := [pin for pin in missing if pin.kind == "wheel"]:
        causes.append(_download_wheels(from_pypi))
    if from_npm := [pin for pin in missing if pin.kind == "npm"]:
        causes.append(_download_from_npm(from_npm))
    if missing := _missing(missing):
        raise OSError(
            f"Could not download what the site's widgets run on: {', '.join(map(str, missing))}.\n"
            + ("".join(f"  {cause}\n" for cause in causes if cause) or "  One fails its pinned hash.\n")
            + "The first build needs pip, npm and a connection."
        )


def _missing(wanted: Sequence[Pin]) -> list[Pin]:
    return [pin for pin in wanted if sha256(kept(pin.file)) != pin.sha256]


def _download_from_npm(missing: Sequence[Pin]) -> str:
    if not (npm := shutil.which("npm")):
        return "npm is not installed. It comes with Node.js."
    packages = [f"{pin.name}@{pin.version}" for pin in missing]
    return _download("npm", [npm, "pack", "--ignore-scripts", "--loglevel=error", *packages])


def _download_wheels(missing: Sequence[Pin]) -> str:
    options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:", *PIP_TARGET]
    wanted = "".join(f"{pin.name}=={pin.version} --hash=sha256:{pin.sha256}\n" for pin in missing)
    return _download("pip", [sys.executable, "-m", "pip", "download", *options, "-r", "wanted.txt"], wanted)


def _download(client: str, command: list[str], wanted: str = "") -> str:
    """Keep what a registry's own client saves, under its hash. Returns what went wrong, if anything did."""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "wanted.txt").write_text(wanted)
        done = subprocess.run(command, cwd=folder, capture_output=True, encoding="utf-8", errors="replace")
        for package in (*Path(folder).glob("*.whl"), *Path(folder).glob("*.tgz")):
            content = package.read_bytes()
            keep(runtime_folder() / sha256(content), content)
    lines = done.stderr.strip().splitlines()
    errors = [line for line in lines if line.startswith("ERROR")][-1:] or lines[:2]
    return f"{client}: {' '.join(errors)}" if done.returncode else ""
