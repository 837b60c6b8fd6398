"""Python for the browser, in packs: deflated files that the worker lays out on Python's path.

A pack holds one line of JSON, the size of each file by its path, and then the files.
"""

import io
import json
import re
import tarfile
import zipfile
import zlib
from collections.abc import Mapping
from pathlib import Path

from threefronts.book.catalogs import compiled_for_widgets
from threefronts.book.site.cache import keep, kept
from threefronts.book.site.static.fetch import Pin, runtime_folder, sha256
from threefronts.rules.core.packages import package_files
from threefronts.rules.core.registry import games, manifests

Files = dict[str, bytes]

_NEEDED_OF_A_WHEEL = re.compile(r"(?!.*/(tests|benchmarks)/)(?!.*\.data/).*\.py|.*\.dist-info/.*LICEN.*")


def pack(files: Mapping[str, bytes]) -> bytes:
    paths = sorted(files)
    index = json.dumps({path: len(files[path]) for path in paths})
    return zlib.compress(b"".join([index.encode(), b"\n", *(files[path] for path in paths)]))


def npm_files(pin: Pin) -> Files:
    with tarfile.open(fileobj=io.BytesIO(kept(pin.file))) as archive:
        return {
            member.name.removeprefix("package/"): file.read()
            for member in archive
            if (file := archive.extractfile(member))
        }


def library_pack(pin: Pin) -> bytes:
    """A wheel's Python, or Pyodide's standard library. Kept, because compressing it is slow."""
    file = runtime_folder() / f"{sha256(pin.sha256.encode() + Path(__file__).read_bytes())}.pack"
    if not (packed := kept(file)):
        packed = pack(_wheel_files(pin) if pin.kind == "wheel" else _standard_library(pin))
        keep(file, packed)
    return packed


def book_pack() -> bytes:
    """The rules and widgets, with catalogs compiled so as to need no Babel."""
    files = {
        name: path.read_bytes()
        for name, path in package_files(".py", ".toml", ".js", ".json").items()
        if path.suffix in (".py", ".toml") or not name.startswith("threefronts/book/")
    }
    for name, path in package_files(".po").items():
        files[f"{name.removesuffix('.po')}.mo"] = compiled_for_widgets(path)
    entry_points = {game.id: manifests()[game.id] for game in games()}
    files["threefronts/book/site/static/browser/games.json"] = json.dumps(entry_points).encode()
    return pack(files)


def _wheel_files(pin: Pin) -> Files:
    with zipfile.ZipFile(io.BytesIO(kept(pin.file))) as wheel:
        needed = filter(_NEEDED_OF_A_WHEEL.fullmatch, wheel.namelist())
        return {name: wheel.read(name) for name in needed}


def _standard_library(pyodide: Pin) -> Files:
    # Python compiles a module in a zip twice and keeps no bytecode of it; loose files start much sooner.
    with zipfile.ZipFile(io.BytesIO(npm_files(pyodide)["python_stdlib.zip"])) as library:
        return {name: library.read(name) for name in library.namelist() if not name.endswith("/")}
