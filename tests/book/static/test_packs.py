import gettext
import io
import json
import re
import subprocess
import sys
import zlib

from threefronts.book.contents import BOOK, Book
from threefronts.book.notebooks import live_cells
from threefronts.book.site.static import packs
from threefronts.book.site.static.fetch import wheels
from threefronts.rules.language import Phrase

# Opens each page as the worker does, from the pack alone, and reports what that left behind.
OPEN_PAGES = """
import json, sys
before = set(sys.modules)
from threefronts.book.site.static.browser import kernel
assert kernel.__file__.startswith(sys.argv[1])
messages = []
running = kernel.start(lambda text, buffers: messages.append(json.loads(text)), lambda name: False)
for cells in json.load(sys.stdin):
    running.open(json.dumps({"language": "ja", "edition": {}, "stockWidgets": False, "cells": cells}))
    running.close()
print(json.dumps({
    "errors": [message["text"] for message in messages if message["kind"] == "error"],
    "panels": sum(message["kind"] == "panel" for message in messages),
    "comms": len(sys.modules["comm"].get_comm_manager().comms),
    "imported": sorted({name.partition(".")[0] for name in set(sys.modules) - before if sys.modules[name]}),
}))
"""


def unpack(pack):
    stream = io.BytesIO(zlib.decompress(pack))
    return {path: stream.read(size) for path, size in json.loads(stream.readline()).items()}


def test_catalogs_are_shipped_compiled_and_without_the_chapters_prose():
    catalogs = {path: data for path, data in unpack(packs.book_pack()).items() if "/locale/" in path}
    assert all(path.endswith(".mo") for path in catalogs)

    def japanese(folder):
        return gettext.GNUTranslations(io.BytesIO(catalogs[f"threefronts/{folder}/locale/ja.mo"])).gettext

    assert japanese("widgets/cards")("Hate") == "ヘイト"
    assert (
        japanese("book/guide")("Glossary")
        == "Glossary"
        != Phrase("threefronts.book.guide", "Glossary").in_language("ja")
    )


def test_every_page_opens_from_the_pack_without_a_heavy_package_and_closes_its_widgets(tmp_path):
    for path, content in unpack(packs.book_pack()).items():
        (tmp_path / path).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / path).write_bytes(content)
    cells = [live_cells(page) for page in Book().pages]
    command = [sys.executable, "-c", OPEN_PAGES, tmp_path]
    report = json.loads(subprocess.check_output(command, input=json.dumps(cells), cwd=tmp_path, text=True))
    assert report["errors"] == []
    assert report["panels"] >= sum(map(bool, cells)) > 0
    assert report["comms"] == 0
    assert "email" not in report["imported"], (
        "importlib.metadata, which needs it, is slow to load in a browser."
    )
    at_start = {name for name, pin in wheels().items() if not pin.lazy}
    outside = {name for name in report["imported"] if name[0] != "_"} - sys.stdlib_module_names - at_start
    assert outside == {"threefronts", "IPython", "psygnal"}, "The last two are stand-ins."


def test_every_package_that_the_rules_and_widgets_import_is_pinned():
    sources = [path for folder in ("rules", "widgets") for path in (BOOK.parent / folder).rglob("*.py")]
    statement = re.compile(r"(?m)^ *(?:import (\w+)[\w.]*(?: as \w+)?$|from (\w+)[\w.]* import )")
    imported = {"".join(name) for path in sources for name in statement.findall(path.read_text("utf-8"))}
    # Babel only compiles catalogs, which the build has done.
    assert imported - sys.stdlib_module_names - set(wheels()) == {"threefronts", "babel"}
