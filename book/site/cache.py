"""The user's cache folder. It only saves time: what it cannot hold stays in memory for this run."""

import shutil
import time
from contextlib import suppress
from pathlib import Path

import platformdirs

from threefronts.book.writing import write_whole

_unwritten: dict[Path, bytes] = {}


def cache_folder() -> Path:
    return platformdirs.user_cache_path("threefronts")


def kept(file: Path) -> bytes:
    """Empty if there is nothing."""
    if file not in _unwritten:
        with suppress(OSError):
            return file.read_bytes()
    return _unwritten.get(file, b"")


def keep(file: Path, content: bytes) -> None:
    try:
        file.parent.mkdir(parents=True, exist_ok=True)
        write_whole(file, content)
    except OSError:
        _unwritten[file] = content


def clear_beside(folder: Path, unused_seconds: float) -> None:
    """Mark a folder as used, and remove its neighbors that have not been for so long."""
    with suppress(OSError):
        if folder.is_dir():
            folder.touch()
        for other in folder.parent.iterdir():
            if time.time() - other.stat().st_mtime > unused_seconds:
                shutil.rmtree(other, ignore_errors=True)
