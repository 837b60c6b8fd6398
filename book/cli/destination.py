"""Where a command's file goes: the name after `-o`, or else standard output."""

import errno
import os
import sys
from argparse import Namespace
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path
from tempfile import TemporaryFile

from threefronts.book.writing import write_whole
from threefronts.rules.core.errors import InputError, located
from threefronts.rules.language import Catalog

_ = Catalog(__name__)

_TELLING_SUFFIXES = {".toml", ".csv", ".tsv", ".xlsx", ".xlsm", ".xml", ".zip"}
_ALSO_FITTING = {".csv": ".tsv"}


class Destination:
    """Made before the work begins, so that a name that will not do is refused at once."""

    def __init__(self, options: Namespace, suffix: str, also_read: Iterable[Path] = ()) -> None:
        self._path: Path | None = options.out
        self._may_replace: bool = options.force
        if path := self._path:
            with _writing(path):
                if (
                    "file" in options
                    and path.exists()
                    and any(map(path.samefile, (options.file, *also_read)))
                ):
                    raise InputError(_("This is the file being read. Choose another name."))
                # Other programs would misread it.
                if path.suffix.lower() in _TELLING_SUFFIXES - {suffix, _ALSO_FITTING.get(suffix)}:
                    raise InputError(_("The name should end in {suffix}.", suffix=suffix))
                self._check(path)

    def write(self, content: bytes) -> None:
        if not (path := self._path):
            sys.stdout.buffer.write(content)
            return
        with _writing(path):
            # A file may have appeared while the work went on.
            self._check(path)
            if _is_stream(path):
                path.write_bytes(content)
            else:
                write_whole(path.resolve(), content)

    def _check(self, path: Path) -> None:
        if path.is_dir():
            raise InputError(_("This is a folder. Name a file."))
        if path.is_file() and not self._may_replace:
            raise InputError(
                _("This file already exists. Choose another name, or add --force to replace it.")
            )
        if path.exists() and not os.access(path, os.W_OK):
            raise PermissionError(errno.EACCES, os.strerror(errno.EACCES))
        if not _is_stream(path):
            TemporaryFile(dir=path.resolve().parent).close()


def _is_stream(path: Path) -> bool:
    """A pipe or a device holds nothing to lose, and must not be swapped for a file."""
    return path.exists() and not path.is_file()


@contextmanager
def _writing(path: Path) -> Iterator[None]:
    with located(str(path)):
        try:
            yield
        except OSError as error:
            raise InputError(_("The file cannot be written: {reason}.", reason=error.strerror)) from None
