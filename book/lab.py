"""The book as notebooks in a working folder, opened in JupyterLab."""

import hashlib
import json
import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any, NamedTuple

from IPython.core.getipython import get_ipython

from threefronts.book.contents import BOOK, Book
from threefronts.book.house import SETTINGS, load_book
from threefronts.book.notebooks import Notebook, edition, role
from threefronts.book.starter.edition import starter_files
from threefronts.book.writing import write_whole
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import Catalog, set_language
from threefronts.widgets.edition import follow_edition
from threefronts.widgets.kit.assets import stylesheet

_ = Catalog(__name__)

DEFAULT_FOLDER = Path("three-fronts")
_STARTER = BOOK / "starter"
_RECORD = ".threefronts.json"
"""What each notebook held when it was last given, which tells an untouched copy from an edited one."""


class Edited(NamedTuple):
    kept: list[str]
    """The notebooks that are left alone."""
    fresh: list[str]
    """The book's newer versions of them."""


def lab(
    folder: Path | None,
    language: str,
    *,
    port: int | None = None,
    open_browser: bool = True,
    allow_root: bool = False,
) -> None:
    folder = (folder or DEFAULT_FOLDER).resolve()
    try:
        kept, fresh = write_folder(folder, language)
    except OSError as error:
        raise InputError(
            _("Cannot write in {folder}: {reason}.", folder=folder, reason=error.strerror)
        ) from None
    if kept:
        print(_("These notebooks have your edits, so they stay as they are: {names}", names=", ".join(kept)))
    if fresh:
        message = _.later("The book has changed since. Its new versions are beside yours: {names}")
        print(message(names=", ".join(fresh)))
    if problem := _follow_settings(folder):
        print(problem, file=sys.stderr)
    with TemporaryDirectory(prefix="threefronts-") as temporary:
        support = Path(temporary)
        _write_support(support, folder, language)
        os.environ["JUPYTER_PATH"] = os.pathsep.join(filter(None, [temporary, os.getenv("JUPYTER_PATH")]))
        from jupyterlab.labapp import LabApp

        LabApp.launch_instance(  # type: ignore[no-untyped-call]
            [
                f"--ServerApp.root_dir={folder}",
                f"--ServerApp.open_browser={open_browser}",
                *([] if port is None else [f"--ServerApp.port={port}"]),
                *(["--allow-root"] if allow_root else []),
                f"--LabApp.default_url=/lab/tree/{Book().pages[0].address}.ipynb",
                f"--LabApp.app_settings_dir={support}",
                f"--LabApp.workspaces_dir={support / 'workspaces'}",
                "--LabApp.extension_manager=readonly",
            ]
        )


def write_folder(folder: Path, language: str) -> Edited:
    """Write or refresh the notebooks. Where an edited one is out of date, the new one goes beside it."""
    record = folder / _RECORD
    written: dict[str, str] = json.loads(record.read_bytes()) if record.exists() else {}
    edited = Edited([], [])

    def refresh(name: str, notebook: Notebook) -> bool:
        present, latest = _fingerprint_of_file(folder / name), _fingerprint(notebook)
        if present not in (None, written.get(name), latest):
            edited.kept.append(name)
            return False
        written[name] = latest
        if present != latest:
            _write_json(folder / name, notebook)
        return True

    for page in Book().pages:
        name, beside = f"{page.address}.ipynb", f"{page.address}.new.ipynb"
        notebook = _for_lab(edition(page, language))
        if refresh(name, notebook):
            continue
        is_due = written.get(name) != _fingerprint(notebook) or (folder / beside).exists()
        if is_due and refresh(beside, notebook):
            written[name] = written[beside]
            edited.fresh.append(beside)
    _write_json(record, written)
    if not (folder / SETTINGS).exists():
        for name, content in starter_files(language).items():
            if not (folder / name).exists():
                (folder / name).parent.mkdir(exist_ok=True)
                (folder / name).write_bytes(content)
    return edited


def begin_kernel(folder: str, language: str) -> None:
    """Each kernel speaks the language, and follows the rulings and encounters of `book.toml`."""
    set_language(language)
    if not (problem := _follow_settings(Path(folder))):
        return
    events = get_ipython().events  # type: ignore[union-attr]

    # What a kernel prints as it starts is shown nowhere.
    def tell(cell: object) -> None:
        events.unregister("pre_run_cell", tell)
        print(problem, file=sys.stderr)

    events.register("pre_run_cell", tell)


def _follow_settings(folder: Path) -> str:
    """What is wrong with them, if anything."""
    try:
        follow_edition(load_book(folder).edition)
    except InputError as error:
        message = _.later(
            "Your rulings and encounters are not in force. Mend this, then restart the kernel: {problem}"
        )
        return message(problem=error)
    return ""


def _for_lab(notebook: Notebook) -> Notebook:
    for cell in notebook["cells"]:
        if cell["cell_type"] == "code" and role(cell) == "setup":
            cell["metadata"]["jupyter"] = {"source_hidden": True}
    return notebook


def _fingerprint(notebook: Notebook) -> str:
    """Of what a person writes. Running a notebook and saving it is no edit."""
    cells = [
        (cell["cell_type"], "".join(cell["source"]), cell["metadata"].get("tags", []))
        for cell in notebook["cells"]
    ]
    return hashlib.sha256(json.dumps(cells).encode()).hexdigest()


def _fingerprint_of_file(path: Path) -> str | None:
    try:
        return _fingerprint(json.loads(path.read_bytes()))
    except FileNotFoundError:
        return None
    except (ValueError, LookupError, TypeError):
        return "not a notebook"


def _write_json(path: Path, value: Any) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    write_whole(path, (json.dumps(value, ensure_ascii=False, indent=1) + "\n").encode())


def _write_support(support: Path, folder: Path, language: str) -> None:
    """A kernel, settings and an extension for this run alone; the user's own Jupyter is not changed."""
    begin = f"from {__name__} import begin_kernel; begin_kernel({str(folder)!r}, {language!r})"
    argv = [sys.executable, "-m", "ipykernel_launcher", "-f", "{connection_file}"]
    kernel = {"display_name": "Three Fronts", "language": "python"}
    (support / "begin.py").write_text(begin, "utf-8")
    _write_json(
        support / "kernels" / "python3" / "kernel.json",
        kernel | {"argv": [*argv, f"--IPKernelApp.exec_files={support / 'begin.py'}"]},
    )
    _write_json(
        support / "overrides.json",
        {
            "@jupyterlab/apputils-extension:notification": {"fetchNews": "false", "checkForUpdates": False},
            "@jupyterlab/notebook-extension:tracker": {"windowingMode": "none"},
        },
    )
    extension = support / "labextensions" / "threefronts"
    build = {"load": "lab.js", "extension": "./extension"}
    _write_json(
        extension / "package.json",
        {"name": "threefronts", "version": "1.0.0", "jupyterlab": {"_build": build}},
    )
    book = {"css": stylesheet(), "notebooks": [f"{page.address}.ipynb" for page in Book().pages]}
    script = (_STARTER / "lab.js").read_text("utf-8")
    (extension / "lab.js").write_text(f"{{\nconst book = {json.dumps(book)};\n{script}}}\n", "utf-8")
