import os
import zipfile

import pytest

from tests.support.servers import hosting
from threefronts.book.contents import Book
from threefronts.book.site.static import fetch as fetching
from threefronts.book.site.static.build import build
from threefronts.book.site.static.fetch import Pin, fetch, npm_registry, sha256

TARBALL = b"a package"
DICE = Pin("npm", "@games/dice", "1.0.0", sha256(TARBALL))


@pytest.fixture
def registry(tmp_path, monkeypatch):
    """A folder that stands for both registries, and an empty cache."""
    folder = tmp_path / "registry"
    (folder / "@games/dice/-").mkdir(parents=True)
    (folder / "@games/dice/-/dice-1.0.0.tgz").write_bytes(TARBALL)
    monkeypatch.setattr(fetching, "cache_folder", lambda: tmp_path / "cache")
    for name in [name for name in os.environ if name.lower().startswith(("npm_config_", "pip_"))]:
        monkeypatch.delenv(name)
    monkeypatch.setenv("PIP_CONFIG_FILE", os.devnull)
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    monkeypatch.setenv("PIP_FIND_LINKS", str(folder))
    with hosting(folder) as url:
        monkeypatch.setenv("npm_config_registry", url)
        yield folder


def test_a_package_is_fetched_once_and_again_if_the_cache_is_damaged(registry):
    fetch([DICE])
    DICE.file.write_bytes(b"damaged")
    fetch([DICE])
    (registry / "@games/dice/-/dice-1.0.0.tgz").unlink()
    fetch([DICE])
    assert DICE.file.read_bytes() == TARBALL


def test_a_download_that_is_not_the_pinned_one_is_refused(registry):
    (registry / "@games/dice/-/dice-1.0.0.tgz").write_bytes(b"another")
    with pytest.raises(OSError, match=r"dice 1\.0\.0: the download does not match"):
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
    with pytest.raises(OSError, match=r"(?s)pyodide \d.*ipywidgets \d.*pip: ERROR.*answered 404"):
        build(out, Book())
    assert [path.read_text() for path in out.iterdir()] == ["earlier"]


def test_npmrc_names_the_registry_unless_the_environment_does(registry, tmp_path, monkeypatch):
    hosted = npm_registry()
    (tmp_path / "npmrc").write_text(f"fund=false\nregistry = {hosted}/mirror/\n")
    monkeypatch.setenv("NPM_CONFIG_USERCONFIG", str(tmp_path / "npmrc"))
    assert npm_registry() == hosted
    monkeypatch.delenv("npm_config_registry")
    assert npm_registry() == f"{hosted}/mirror"
