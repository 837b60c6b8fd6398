"""Each use of a library's private or undocumented parts. A failure names it, and the file that uses it."""

import ast
import inspect
import io
import json
import os
import re
import signal
import subprocess
import sys
import zipfile
from contextlib import contextmanager
from functools import cache
from importlib.util import find_spec
from pathlib import Path
from unittest.mock import patch

import ipywidgets
import nbformat
import openpyxl
import pytest
from jupyter_client.provisioning.local_provisioner import LocalProvisioner
from jupyter_server.services.kernels.connection import base, channels
from voila.app import Voila
from voila.execute import VoilaExecutor

from threefronts.book.site.output_widgets import redirect_outputs
from threefronts.book.site.server import application, launching
from threefronts.book.site.static.fetch import fetch, pins, wheels
from threefronts.book.site.static.packs import npm_files

SHARED = Path(sys.prefix, "share", "jupyter")
LAB = "book/starter/lab.js"
WORKER = "book/site/static/scripts/worker.js"
VOILA_PAGE = "book/site/server/template/widgets.html.j2"

# What only a running kernel or browser would show, by the words in upstream's code that it rests on.
WORDS = [
    (LAB, "lab", "rendermime:handle-local-link"),
    (LAB, "lab", "data-jupyter-id"),
    (LAB, "lab", "data-lm-suppress-shortcuts"),
    (LAB, "lab", "window._JUPYTERLAB"),
    (LAB, "lab", '"@jupyterlab/cells"'),
    ("book/lab.py", "jupyterlab_server/config.py", '["_build"]'),
    (VOILA_PAGE, "voila", "jupyter-config-data"),
    (VOILA_PAGE, "voila", "application/vnd.voila.cell-output+json"),
    ("book/site/server/runtime.js", "voila", 'window.addEventListener("load",(async'),
    ("book/site/server/runtime.js", "voila", "Font Awesome Free"),
    ("book/site/server/stock_widgets.py", "voila", "fullMathjaxUrl"),
    ("book/site/server/stock_widgets.py", "voila", "jupyterLabTheme"),
    (
        "book/site/__init__.py",
        "jsonschema/_format.py",
        "suppress(ImportError):\n        from rfc3987_syntax",
    ),
    ("book/site/server/warmed.py", "ipykernel/debugger.py", "except ImportError:\n    _is_debugpy_available"),
    ("book/site/server/warmed.py", "ipykernel/ipkernel.py", "self.shell = self.shell_class.instance("),
    ("book/site/server/launching.py", "jupyter_client/manager.py", "if self.provisioner is None:"),
    ("book/site/server/kernels.py", "jupyter_client/client.py", "self.shell_channel_class("),
    ("book/site/execution.py", "jupyter_client/channels.py", "self.socket"),
    ("book/site/kernel_changes.py", "IPython/core/interactiveshell.py", "await self.run_code(code, result"),
    ("book/site/execution.py", "nbclient/client.py", "self.widget_state.setdefault("),
    (
        "book/site/assets/stock_content.js",
        "@jupyter-widgets/html-manager:dist/libembed-amd.js",
        "widget-htmlmath-content",
    ),
    (WORKER, "pyodide:pyodide.mjs", "WebAssembly.instantiateStreaming("),
    (WORKER, "pyodide:pyodide.d.ts", "fsInit?:"),
    (WORKER, "pyodide:pyodide.d.ts", "createPyodideModule?:"),
    (WORKER, "pyodide:pyodide.asm.mjs", ".canOwn"),
    *(
        ("book/site/static/scripts/stock.js", "@jupyter-widgets/html-manager:dist/libembed-amd.js", words)
        for words in (
            'define("@jupyter-widgets/base"',
            'define("@jupyter-widgets/controls"',
            "execution_state",
            "this.renderMime=",
            "markdownParser",
        )
    ),
]


@cache
def upstream(place):
    """A front end's scripts, a file of a pinned npm package, or a file of an installed Python package."""
    if folder := {"lab": "lab/static", "voila": "voila/templates/base/static"}.get(place):
        return b"".join(path.read_bytes() for path in (SHARED / folder).glob("*.js"))
    if ":" in place:
        package, path = place.split(":")
        fetch([pins()[package]])
        return npm_files(pins()[package])[path]
    package, path = place.split("/", 1)
    return (Path(find_spec(package).origin).parent / path).read_bytes()


@pytest.mark.parametrize(("user", "place", "words"), WORDS)
def test_upstream_still_says(user, place, words):
    is_there = words.encode() in upstream(place)
    assert is_there, f"{user} relies on “{words}” in {place}."


@pytest.mark.parametrize(
    ("ours", "name"),
    [
        (application.BookVoila, "setup_template_dirs"),
        (application.BookVoila, "init_handlers"),
        (application.BookVoila, "listen"),
        (launching.BookKernel, "emit"),
        (launching.BookKernel, "kernel_spec"),
    ],
)
def test_an_undocumented_method_that_we_override_keeps_its_parameters(ours, name):
    def parameters(owner):
        method = getattr(owner, name)
        return list(inspect.signature(getattr(method, "fget", method)).parameters)

    assert parameters(ours.__base__) == parameters(ours)


def test_voila_is_set_up_as_application_py_and_handlers_py_expect(tmp_path):
    voila = Voila(config_file_paths=[], root_dir=str(tmp_path), connection_dir_root=str(tmp_path))
    with patch.object(signal, "signal"), patch.object(voila, "listen") as listen:
        voila.initialize([])
        voila.start()
    listen.assert_called_once_with()
    assert voila.app.settings["voila"] is voila
    routes = [route[0] for route in voila.init_handlers()]
    for wanted in application._FRONT_END_ROUTES:
        assert any(route.startswith(f"/{wanted}") for route in routes), wanted
    for name in ("voila.js", "materialcolors.css", "theme-light.css"):
        assert any(Path(folder, name).is_file() for folder in voila.static_paths), f"{VOILA_PAGE}: {name}"


def test_voilas_executor_takes_a_client_and_keeps_widget_state_for_kernels_py():
    executor = VoilaExecutor(nbformat.v4.new_notebook())
    assert executor.kc is None
    inspect.signature(executor.execute_cell).bind("cell", None, 0)
    opening = {"comm_id": "a", "data": {"state": {"html": "b"}}}
    executor.handle_comm_msg([], {"msg_type": "comm_open", "content": opening}, 0)
    assert executor.widget_state == {"a": {"html": "b"}}


def test_jupyter_asks_no_more_of_a_process_than_launching_py_gives():
    source = inspect.getsource(LocalProvisioner).replace(
        inspect.getsource(LocalProvisioner.launch_kernel), ""
    )
    asked = set(re.findall(r"self\.process\.(\w+)", source))
    assert "poll" in asked
    # These three are for systems with no signals, where kernels are not forked.
    assert asked - {"kill", "terminate", "win32_interrupt_event"} <= set(dir(launching._ForkedProcess))


def test_stock_widgets_py_reads_a_message_as_the_kernels_connection_does():
    parts = [b"header", b"parent", b"metadata", b"content"]
    assert base.deserialize_msg_from_ws_v1(base.serialize_msg_to_ws_v1(parts, "shell")) == ("shell", parts)
    receiving = inspect.getsource(channels.ZMQChannelsWebsocketConnection.handle_incoming_message)
    assert "deserialize_msg_from_ws_v1(ws_msg)" in receiving


def test_openpyxls_get_source_gives_grids_py_a_tabs_xml():
    book, saved = openpyxl.Workbook(), io.BytesIO()
    book.active.merge_cells("A1:A2")
    book.save(saved)
    with openpyxl.load_workbook(saved, read_only=True).active._get_source() as source:
        assert b'<mergeCell ref="A1:A2"' in source.read()


def test_ipywidgets_captures_only_through_the_methods_that_output_widgets_py_patches():
    happened = []

    @contextmanager
    def capture(output):
        happened.append("enter")
        yield
        happened.append("leave")

    with patch.multiple(ipywidgets.Output, __enter__=None, __exit__=None):
        redirect_outputs(capture)
        ipywidgets.interactive(lambda n: happened.append(n), n=3).update()
    assert happened[-3:] == ["enter", 3, "leave"]


STOOD_IN_FOR = ("IPython", "psygnal", "anywidget._version")
NEVER_RUN = re.compile("/tests/|_cellmagic")
LACKING = """
import json, sys
from threefronts.book.site.static.browser.kernel import Kernel
Kernel(lambda *message: None)
from threefronts.widgets.kit.panel import Panel
assert "ipywidgets.widgets.widget_int" not in sys.modules, "The stock controls load at start."
from ipywidgets import IntSlider
assert type(IntSlider().comm).__name__ == "PageComm", "comm.create_comm is passed over."
print(json.dumps([[m, name] for m, name in json.load(sys.stdin) if not hasattr(sys.modules.get(m), name)]))
"""


def imported_names(package, sources):
    for node in (node for source in sources for node in ast.walk(ast.parse(source))):
        if isinstance(node, ast.ImportFrom):
            module = f"{package}.{node.module}" if node.level else node.module
            if module.startswith(STOOD_IN_FOR):
                yield from ((module, alias.name) for alias in node.names)


@pytest.mark.parametrize("version", ["pinned", "installed"])
def test_the_stand_ins_of_imports_py_and_shell_py_have_all_that_the_widget_libraries_ask(version):
    """A browser runs the pinned ones; the build rehearses a GM's notebook on those installed."""
    pinned = [wheels()[name] for name in ("ipywidgets", "anywidget", "comm")] if version == "pinned" else []
    fetch(pinned)
    asked = []
    for package in ("ipywidgets", "anywidget"):
        if pinned:
            with zipfile.ZipFile(wheels()[package].file) as wheel:
                files = {name: wheel.read(name) for name in wheel.namelist() if name.endswith(".py")}
        else:
            files = {str(p): p.read_bytes() for p in Path(find_spec(package).origin).parent.rglob("*.py")}
        asked += imported_names(package, (text for name, text in files.items() if not NEVER_RUN.search(name)))
    environment = os.environ | {"PYTHONPATH": os.pathsep.join(str(pin.file) for pin in pinned)}
    command = [sys.executable, "-P", "-c", LACKING]
    lacking = subprocess.check_output(command, input=json.dumps(asked), env=environment, text=True)
    assert asked and json.loads(lacking) == []
