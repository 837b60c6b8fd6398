"""Writing a file so that nobody ever finds part of it."""

import secrets
import shutil
from pathlib import Path


def write_whole(path: Path, content: bytes) -> None:
    """If this fails or is interrupted, whatever was at `path` is still there."""
    partial = path.with_name(f".{secrets.token_hex(8)}.partial")
    try:
        partial.write_bytes(content)
        if path.exists():
            shutil.copymode(path, partial)
        partial.replace(path)
    finally:
        partial.unlink(missing_ok=True)
