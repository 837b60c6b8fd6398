"""What the shared machinery needs of every game, tried on its samples by seeded random play."""
