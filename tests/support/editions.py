"""GMs' folders for tests to publish."""

import nbformat


def write_notebook(path, title, *cells):
    path.parent.mkdir(parents=True, exist_ok=True)
    code = map(nbformat.v4.new_code_cell, cells)
    nbformat.write(nbformat.v4.new_notebook(cells=[nbformat.v4.new_markdown_cell(f"# {title}"), *code]), path)


PROBE = """
import os, random
from threefronts.rules.language import language
from threefronts.widgets.kit.controls import button
from threefronts.widgets.kit.markup import tag
from threefronts.widgets.kit.panel import Panel, act, action

class Probe(Panel):
    count = 0

    def render(self):
        return [
            tag("p", f"pid={os.getpid()} draw={random.getrandbits(60)} count={self.count} {language()}"),
            [button(name, act(name)) for name in ("add", "save", "spin")],
        ]

    @action
    def add(self):
        self.count += 1

    @action
    def save(self):
        self.download("count.txt", f"命中 {self.count}".encode())
        self.copy_text(f"전위 {self.count}")

    @action
    def spin(self):
        while True:
            pass

Probe()
"""
"""A widget that tells which kernel it is in."""


def write_probe_edition(folder):
    write_notebook(folder / "house" / "probe.ipynb", "Probe", PROBE)
    write_notebook(folder / "house" / "plain.ipynb", "Plain", "1 + 1")
    (folder / "book.toml").write_text('notebooks = ["house/probe.ipynb", "house/plain.ipynb"]')
    return folder
