"""The book as a site: its pages, and the two ways to publish them."""

WIDGET_VIEW = "application/vnd.jupyter.widget-view+json"
"""The kind of output that shows a widget."""
ARTICLE_MARK = b"\0article\0"
"""Sets an article's line of JSON apart from whatever else the process that renders it prints."""
