"""The book as a site: its pages, and the two ways to publish them."""
