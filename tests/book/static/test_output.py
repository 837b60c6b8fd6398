import json
from pathlib import Path

import pytest

from threefronts.book.site.static.output import MANIFEST, write_site
from threefronts.rules import InputError

FIRST = {"index.html": b"one", "en/old/page.html": b"old", "assets/site.css": b"css"}
SECOND = {"index.html": b"two", "en/new.html": b"new", "assets/site.css": b"css"}


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and path.name != MANIFEST)
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


@pytest.fixture
def out(tmp_path):
    write_site(tmp_path / "out", FIRST)
    return tmp_path / "out"


def test_a_rebuild_removes_its_own_stale_files_and_no_others(out):
    theirs = {"CNAME": b"example.org", "en/notes.txt": b"mine"}
    for path, content in theirs.items():
        (out / path).write_bytes(content)
    write_site(out, SECOND)
    assert contents(out) == SECOND | theirs
    assert not (out / "en/old").exists()


def test_a_stale_file_that_the_user_has_edited_stays(out):
    (out / "en/old/page.html").write_bytes(b"edited")
    write_site(out, SECOND)
    assert contents(out) == SECOND | {"en/old/page.html": b"edited"}


@pytest.mark.parametrize("path", ["en/new.html", "index.html"])
def test_the_users_file_in_the_way_is_named_and_nothing_changes(out, path):
    (out / path).write_bytes(b"mine")
    with pytest.raises(InputError, match=Path(path).name):
        write_site(out, SECOND)
    assert contents(out) == FIRST | {path: b"mine"}


def test_a_file_that_was_already_there_never_becomes_the_builds(out):
    (out / "en/new.html").write_bytes(SECOND["en/new.html"])
    write_site(out, SECOND)
    write_site(out, FIRST)
    assert (out / "en/new.html").exists()


def test_a_file_where_a_folder_goes_is_refused(tmp_path):
    (tmp_path / "en").write_bytes(b"mine")
    for out in (tmp_path, tmp_path / "en"):
        with pytest.raises(InputError, match="en"):
            write_site(out, FIRST)
    assert contents(tmp_path) == {"en": b"mine"}


def test_nothing_outside_the_folder_is_written_or_removed(out, tmp_path):
    outside = tmp_path / "outside"
    outside.mkdir()
    (outside / "kept").write_bytes(FIRST["index.html"])
    manifest = json.loads((out / MANIFEST).read_text())
    strays = dict.fromkeys(["../outside/kept", str(outside / "kept"), "ja/kept"], manifest["index.html"])
    (out / MANIFEST).write_text(json.dumps(manifest | strays))
    (out / "ja").symlink_to(outside)
    write_site(out, SECOND)
    with pytest.raises(InputError, match=r"page\.html"):
        write_site(out, {"ja/page.html": b"page"})
    assert contents(outside) == {"kept": FIRST["index.html"]}


def test_a_damaged_manifest_is_named(out):
    (out / MANIFEST).write_text("[1")
    with pytest.raises(InputError, match="damaged"):
        write_site(out, SECOND)


def fail_at(monkeypatch, method, call):
    real, calls = getattr(Path, method), []

    def failing(*arguments):
        calls.append(arguments)
        if len(calls) == call:
            raise OSError("No space left on device")
        return real(*arguments)

    monkeypatch.setattr(Path, method, failing)


def test_a_full_disk_leaves_the_earlier_build_whole(out, monkeypatch):
    fail_at(monkeypatch, "write_bytes", 2)
    with pytest.raises(OSError, match="No space"):
        write_site(out, SECOND)
    assert contents(out) == FIRST


def test_the_build_after_one_cut_short_knows_the_files_of_both(out, monkeypatch):
    fail_at(monkeypatch, "replace", 3)
    with pytest.raises(OSError, match="No space"):
        write_site(out, SECOND)
    assert contents(out) == FIRST | {"index.html": b"two"}
    write_site(out, {"index.html": b"three"})
    assert contents(out) == {"index.html": b"three"}
