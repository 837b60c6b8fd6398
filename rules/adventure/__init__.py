"""Encounters in order, with one party that carries its wounds and spending from each to the next."""
