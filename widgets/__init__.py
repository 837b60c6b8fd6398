"""Widgets that show the rules and decide nothing."""
