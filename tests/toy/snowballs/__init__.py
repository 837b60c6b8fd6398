"""A snowball fight: a toy game, invented to show how a game plugs into Three Fronts."""
