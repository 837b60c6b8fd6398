"""The book as a site: its pages, and the two ways to publish them."""

import sys

# An optional check of addresses in Jupyter's schemas; its grammar takes seconds to build.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
"""The kind of output that shows a widget."""
