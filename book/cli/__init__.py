"""The `threefronts` command."""

import io
import os
import sys
from collections.abc import Sequence

from threefronts.book.cli.parser import language_of, make_parser
from threefronts.rules.core.errors import InputError
from threefronts.rules.language import speaking

_FAILED = 1
_BAD_INPUT = 2
_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(argv: Sequence[str] | None = None) -> int:
    # A pipe on Windows would otherwise take a code page that lacks most names.
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    with speaking(language_of(argv)):
        parser = make_parser()
        options = parser.parse_args(argv)
        if "run" not in options:
            parser.print_help()
            return 0
        try:
            status: int | None = options.run(options)
            sys.stdout.flush()
        except InputError as error:
            print(f"threefronts: {error}", file=sys.stderr)
            return _BAD_INPUT
        except KeyboardInterrupt:
            return _INTERRUPTED
        except BrokenPipeError:
            # The reader, such as `head`, has seen enough. Python flushes once more as it exits.
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            return _PIPE_CLOSED
        except OSError as error:
            print(f"threefronts: {error}", file=sys.stderr)
            return _FAILED
    return status or 0
