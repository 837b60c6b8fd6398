"""Every benchmark, or those named, as Markdown tables: `python run.py benchmark [NAME ...]`."""

import os
import platform
import sys
from importlib import import_module

from tests.benchmarks.report import table

SECTIONS = {
    "serving": "The served site",
    "static_site": "The static site",
    "interactions": "Widgets",
    "redraws": "Redrawing a widget",
    "fight_table": "Long fights",
    "search": "Search",
    "odds": "Exact odds",
    "simulation": "Simulation",
    "garbling": "Garbled sheets",
    "commands": "The command line",
}

if __name__ == "__main__":
    if unknown := set(sys.argv[1:]) - set(SECTIONS):
        sys.exit(f"No benchmark called {', '.join(unknown)}. Choose from: {', '.join(SECTIONS)}.")
    print(f"{os.cpu_count()} cores, {platform.machine()}, Python {platform.python_version()}")
    for name in sys.argv[1:] or SECTIONS:
        print(
            f"\n## {SECTIONS[name]}\n\n{table(import_module(f'tests.benchmarks.{name}').measure())}",
            flush=True,
        )
