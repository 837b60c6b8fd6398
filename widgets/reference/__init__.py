"""Pages to look things up in. They are plain HTML and need no kernel."""
