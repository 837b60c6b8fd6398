"""Machinery that the three games share. It defines no rule of any of them."""
