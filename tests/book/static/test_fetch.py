import io
import json
import os
import tarfile
import zipfile

import pytest

from tests.support.disks import disk_full_after
from tests.support.servers import hosting
from threefronts.book.contents import Book
from threefronts.book.site.static import fetch as fetching
from threefronts.book.site.static.build import build
from threefronts.book.site.static.fetch import Pin, fetch, sha256
from threefronts.book.site.static.packs import npm_files

MANIFEST = {"name": "@games/dice", "version": "1.0.0"}


def tarball(**more):
    packed, manifest = io.BytesIO(), json.dumps(MANIFEST | more).encode()
    with tarfile.open(fileobj=packed, mode="w:gz") as archive:
        member = tarfile.TarInfo("package/package.json")
        member.size = len(manifest)
        archive.addfile(member, io.BytesIO(manifest))
    return packed.getvalue()


TARBALL = tarball()
DICE = Pin("npm", "@games/dice", "1.0.0", sha256(TARBALL))


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A folder that stands for both registries, and an empty cache."""
    folder = tmp_path / "registry"
    (folder / "@games").mkdir(parents=True)
    (folder / "dice.tgz").write_bytes(TARBALL)
    monkeypatch.setattr(fetching, "cache_folder", lambda: tmp_path / "cache")
    for name in [name for name in os.environ if name.lower().startswith(("npm_config_", "pip_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    with hosting(folder) as url:
        monkeypatch.setenv("npm_config_registry", url)
        monkeypatch.setenv("npm_config_cache", str(tmp_path / "npm"))
        monkeypatch.setenv("npm_config_update_notifier", "false")
        versions = {"1.0.0": MANIFEST | {"dist": {"tarball": f"{url}dice.tgz"}}}
        (folder / "@games/dice").write_text(json.dumps({"name": "@games/dice", "versions": versions}))
        yield folder


def test_a_package_is_fetched_once_and_again_if_the_cache_is_damaged(registry):
    fetch([DICE])
    DICE.file.write_bytes(b"damaged")
    fetch([DICE])
    (registry / "dice.tgz").unlink()
    fetch([DICE])
    assert DICE.file.read_bytes() == TARBALL


def test_a_package_that_the_cache_has_no_room_for_is_still_used(registry):
    with disk_full_after(20):
        fetch([DICE])
    assert json.loads(npm_files(DICE)["package.json"]) == MANIFEST
    assert not list(DICE.file.parent.iterdir())


def test_a_download_that_is_not_the_pinned_one_is_refused(registry):
    (registry / "dice.tgz").write_bytes(tarball(description="another"))
    with pytest.raises(OSError, match=r"(?s)dice 1\.0\.0.*fails its pinned hash"):
        fetch([DICE])
    assert not DICE.file.exists()


def test_a_wheel_comes_through_pip_and_its_settings(registry):
    wheel = registry / "dice-1.0-py3-none-any.whl"
    with zipfile.ZipFile(wheel, "w") as archive:
        archive.writestr("dice-1.0.dist-info/METADATA", "Metadata-Version: 2.1\nName: dice\nVersion: 1.0\n")
        archive.writestr("dice-1.0.dist-info/WHEEL", "Wheel-Version: 1.0\n")
    pin = Pin("wheel", "dice", "1.0", sha256(wheel.read_bytes()))
    fetch([pin])
    assert pin.file.read_bytes() == wheel.read_bytes()


def test_a_failed_fetch_says_what_is_missing_and_leaves_the_folder_alone(registry, tmp_path):
    (out := tmp_path / "out").mkdir()
    (out / "index.html").write_text("earlier")
    with pytest.raises(OSError, match=r"(?s)pyodide \d.*ipywidgets \d.*pip: ERROR.*npm: .*404"):
        build(out, Book())
    assert [path.read_text() for path in out.iterdir()] == ["earlier"]


def test_a_missing_npm_is_named(registry, monkeypatch):
    monkeypatch.setenv("PATH", "")
    with pytest.raises(OSError, match="npm is not installed"):
        fetch([DICE])
