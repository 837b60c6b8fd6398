"""The toy game, installed where only the processes that are given its environment see it."""

import os
import subprocess
import sys
from pathlib import Path

TOY = Path(__file__).parent.parent / "toy"


def install_toy(target):
    offline = ["--no-index", "--no-deps", "--no-build-isolation", "--disable-pip-version-check"]
    subprocess.run(
        [sys.executable, "-m", "pip", "install", "-q", *offline, "--target", target, TOY], check=True
    )
    return os.environ | {"PYTHONPATH": str(target)}


def python(environment, *arguments):
    return subprocess.run(
        [sys.executable, *arguments], env=environment, capture_output=True, encoding="utf-8"
    )
