"""The book as a site: its pages, and the two ways to publish them."""

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
"""The kind of output that shows a widget."""
