"""The pinned packages of the browser runtime, downloaded once into the user's cache."""

import hashlib
import os
import re
import subprocess
import sys
import tempfile
import tomllib
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import platformdirs
import requests

DEFAULT_NPM_REGISTRY = "https://registry.npmjs.org"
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
        return cache_folder() / self.sha256


@cache
def pins() -> dict[str, Pin]:
    kinds = tomllib.loads(Path(__file__).with_name("pins.toml").read_text("utf-8"))
    return {name: Pin(kind, name, **pin) for kind, group in kinds.items() for name, pin in group.items()}


def wheels() -> dict[str, Pin]:
    """The Python packages, by the name that imports each."""
    return {pin.imported_as or pin.name: pin for pin in pins().values() if pin.kind == "wheel"}


def cache_folder() -> Path:
    return platformdirs.user_cache_path("threefronts") / "runtime"


def sha256(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def fetch(wanted: Sequence[Pin]) -> None:
    """Put each package at its `file`, or raise OSError naming those that could not be had."""
    causes = []
    missing = _missing(wanted)
    if from_pypi := [pin for pin in missing if pin.kind == "wheel"]:
        causes.append(_download_wheels(from_pypi))
    causes += [_download_from_npm(pin) for pin in missing if pin.kind == "npm"]
    if missing := _missing(missing):
        raise OSError(
            f"Could not download what the site's widgets run on: {', '.join(map(str, missing))}.\n"
            + "".join(f"  {cause}\n" for cause in causes if cause)
            + "The first build needs PyPI and the npm registry. Check the connection and build again."
        )


def keep(file: Path, content: bytes) -> None:
    """Write to the cache in one step, since another build may be reading it."""
    file.parent.mkdir(parents=True, exist_ok=True)
    partial = file.with_name(f"{file.name}.{os.getpid()}.partial")
    partial.write_bytes(content)
    partial.replace(file)


def npm_registry() -> str:
    """The registry that npm itself would use."""
    settings = {name.lower(): value for name, value in os.environ.items()}
    npmrc = Path(settings.get("npm_config_userconfig") or Path.home() / ".npmrc")
    named = re.findall(r"(?m)^registry\s*=\s*(\S+)", npmrc.read_text("utf-8")) if npmrc.is_file() else []
    return (settings.get("npm_config_registry") or [DEFAULT_NPM_REGISTRY, *named][-1]).rstrip("/")


def _missing(wanted: Sequence[Pin]) -> list[Pin]:
    return [pin for pin in wanted if not pin.file.is_file() or sha256(pin.file.read_bytes()) != pin.sha256]


def _download_from_npm(pin: Pin) -> str:
    """Returns what went wrong, if anything did."""
    address = f"{npm_registry()}/{pin.name}/-/{pin.name.rpartition('/')[2]}-{pin.version}.tgz"
    try:
        response = requests.get(address, timeout=60)
    except requests.RequestException as error:
        return f"{pin}: no answer from the npm registry ({type(error).__name__})."
    if not response.ok:
        return f"{pin}: the npm registry answered {response.status_code} {response.reason}."
    if sha256(response.content) != pin.sha256:
        return f"{pin}: the download does not match its pinned hash."
    keep(pin.file, response.content)
    return ""


def _download_wheels(missing: Sequence[Pin]) -> str:
    """Returns what went wrong, if anything did."""
    with tempfile.TemporaryDirectory() as folder:
        wanted = Path(folder) / "requirements.txt"
        wanted.write_text("".join(f"{p.name}=={p.version} --hash=sha256:{p.sha256}\n" for p in missing))
        options = ["--quiet", "--disable-pip-version-check", "--no-deps", "--only-binary=:all:", *PIP_TARGET]
        pip = subprocess.run(
            [sys.executable, "-m", "pip", "download", *options, "--dest", folder, "-r", wanted],
            capture_output=True,
            encoding="utf-8",
            errors="replace",
        )
        for wheel in Path(folder).glob("*.whl"):
            content = wheel.read_bytes()
            keep(cache_folder() / sha256(content), content)
    lines = pip.stderr.strip().splitlines()
    errors = [line for line in lines if line.startswith("ERROR")] or lines
    return f"pip: {errors[-1]}" if pip.returncode and errors else ""
