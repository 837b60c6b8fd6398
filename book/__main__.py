"""`python -m threefronts.book` is the `threefronts` command."""

import sys

from threefronts.book.cli import main

sys.exit(main())
