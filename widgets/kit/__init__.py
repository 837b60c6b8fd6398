"""What every widget is made of: the panel, markup, controls and charts."""
