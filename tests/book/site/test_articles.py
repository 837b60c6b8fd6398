"""Pages are rendered whatever state the cache folder is in."""

import pytest

from tests.support.disks import disk_full_after
from threefronts.book.contents import Book
from threefronts.book.site import articles

BOOK = Book()
[CREDITS] = (page for page in BOOK.pages if page.address == "guide/credits")


def test_an_article_that_the_cache_has_no_room_for_is_rendered_once(tmp_path, monkeypatch):
    monkeypatch.setattr(articles, "_folder", lambda: tmp_path)
    with disk_full_after(20):
        rendered = articles.article(CREDITS, "en", BOOK.edition)
    assert "<h1" in rendered["html"]
    assert not list(tmp_path.iterdir())
    monkeypatch.setattr(articles, "new_kernel", pytest.fail)
    assert articles.article(CREDITS, "en", BOOK.edition) == rendered
