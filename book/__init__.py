"""The notebooks, their translations, the site and the command line."""
