"""Writes a site into a folder that may also hold an earlier build and the user's own files."""

import json
import tempfile
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path

from threefronts.book.site.static.fetch import sha256
from threefronts.rules.core.errors import InputError

MANIFEST = ".threefronts-build.json"

Manifest = dict[str, list[str]]
"""By path, the hashes of what builds have written there."""


def write_site(out: Path, files: Mapping[str, bytes]) -> None:
    """A file is replaced or removed only if it is still exactly as a build left it."""
    if out.exists() and not out.is_dir():
        raise InputError(f"{out} is a file. Give a folder to build the site in.")
    written = _read_manifest(out)
    present = {path: _hash_of(out, path) for path in {*written, *files}}
    ours = {path for path, hashes in written.items() if present[path] in hashes}
    hashes = {path: sha256(content) for path, content in files.items()}
    changed = [path for path in files if present[path] != hashes[path]]
    if foreign := sorted(path for path in changed if path not in ours and _is_taken(out, path)):
        others = f" (and {len(foreign) - 1} more)" if len(foreign) > 1 else ""
        raise InputError(
            f"{out / foreign[0]}{others} is in the site's way, and is not as a build left it. "
            "Move it or choose another folder. Nothing was changed."
        )

    manifest = {path: [hashes[path]] for path in sorted(ours.intersection(files).union(changed))}
    out.mkdir(parents=True, exist_ok=True)
    # Everything is on the disk before anything is replaced, so that a full disk costs nothing.
    with tempfile.TemporaryDirectory(dir=out, prefix=".threefronts-") as folder:
        staging = Path(folder)
        for number, path in enumerate(changed):
            (staging / str(number)).write_bytes(files[path])
        # If this is cut short, the next build must recognize the files of both.
        both = {path: written.get(path, []) + manifest.get(path, []) for path in {*written, *manifest}}
        _write_manifest(out, both, staging)
        for number, path in enumerate(changed):
            (out / path).parent.mkdir(parents=True, exist_ok=True)
            (staging / str(number)).replace(out / path)
        for path in ours.difference(files):
            _remove(out, path)
        _write_manifest(out, manifest, staging)


def _read_manifest(out: Path) -> Manifest:
    if not (out / MANIFEST).exists():
        return {}
    with suppress(ValueError):
        manifest = json.loads((out / MANIFEST).read_bytes())
        if isinstance(manifest, dict) and all(isinstance(hashes, list) for hashes in manifest.values()):
            return manifest
    raise InputError(
        f"{out / MANIFEST}, the list of the last build's files, is damaged. Choose a new folder."
    )


def _write_manifest(out: Path, manifest: Manifest, staging: Path) -> None:
    (staging / MANIFEST).write_text(json.dumps(manifest, indent=0), "utf-8")
    (staging / MANIFEST).replace(out / MANIFEST)


def _is_inside(out: Path, path: str) -> bool:
    """False for a path that goes through a link or leaves the folder."""
    return not Path(path).is_absolute() and (out / path).resolve() == out.resolve() / path


def _hash_of(out: Path, path: str) -> str:
    return sha256((out / path).read_bytes()) if _is_inside(out, path) and (out / path).is_file() else ""


def _is_taken(out: Path, path: str) -> bool:
    blocked = any((out / folder).is_file() for folder in Path(path).parents)
    return blocked or (out / path).exists() or not _is_inside(out, path)


def _remove(out: Path, path: str) -> None:
    (out / path).unlink()
    with suppress(OSError):
        for folder in Path(path).parents[:-1]:
            (out / folder).rmdir()
