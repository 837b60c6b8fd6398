"""A disk that fills up."""

from contextlib import contextmanager
from errno import ENOSPC
from os import strerror
from pathlib import Path
from unittest.mock import patch


@contextmanager
def disk_full_after(size):
    """In this process, writing a file fails once it has that many bytes."""
    write = Path.write_bytes

    def write_some(path, content):
        write(path, content[:size])
        raise OSError(ENOSPC, strerror(ENOSPC))

    with patch.object(Path, "write_bytes", write_some):
        yield
