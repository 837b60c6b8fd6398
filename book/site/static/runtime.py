"""The files that bring a static site's widgets to life."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from threefronts.book.site.static.fetch import fetch, pins, sha256, wheels
from threefronts.book.site.static.packs import Files, book_pack, library_pack, npm_files

SCRIPTS = Path(__file__).with_name("scripts")


@dataclass(frozen=True)
class Runtime:
    files: Files
    """By path from `assets/`."""
    layout: dict[str, Any]
    """Where the worker finds each part."""


def python_runtime() -> Runtime:
    """Every file's name changes with its content, so that no cache can mix two builds."""
    pyodide = pins()["pyodide"]
    fetch([pyodide, *wheels().values()])
    core, folder = npm_files(pyodide), f"python/pyodide-{pyodide.version}/"
    files = {
        # Some hosts do not know that .mjs is JavaScript.
        f"{folder}pyodide.js": core["pyodide.mjs"],
        f"{folder}pyodide.asm.js": core["pyodide.asm.mjs"],
        f"{folder}pyodide.asm.wasm": core["pyodide.asm.wasm"],
    }

    def add(name: str, content: bytes, suffix: str = "bin") -> str:
        path = f"python/{name}-{sha256(content)[:12]}.{suffix}"
        files[path] = content
        return path

    packs = [add(pin.name, library_pack(pin)) for pin in wheels().values() if not pin.lazy]
    layout = {
        "worker": add("worker", (SCRIPTS / "worker.js").read_bytes(), "js"),
        "pyodide": folder,
        "lock": {"info": json.loads(core["pyodide-lock.json"])["info"], "packages": {}},
        "packs": [add("stdlib", library_pack(pyodide)), add("threefronts", book_pack()), *packs],
        "lazy": {name: add(name, library_pack(pin)) for name, pin in wheels().items() if pin.lazy},
    }
    return Runtime(files, layout)


def stock_widget_files() -> Files:
    """Jupyter's widget manager, which only a GM's notebook with ordinary ipywidgets needs."""
    manager, loader = pins()["@jupyter-widgets/html-manager"], pins()["requirejs"]
    fetch([manager, loader])
    return {
        "stock/stock.js": (SCRIPTS / "stock.js").read_bytes(),
        "stock/require.js": npm_files(loader)["require.js"],
        **{
            f"stock/{path.removeprefix('dist/')}": content
            for path, content in npm_files(manager).items()
            if path.endswith(("dist/libembed-amd.js", ".woff2", ".LICENSE.txt"))
        },
    }


def script(name: str, build: dict[str, Any]) -> bytes:
    """One of our scripts, told about the build that it belongs to."""
    return f"const BUILD = {json.dumps(build)};\n".encode() + (SCRIPTS / name).read_bytes()
