"""The Card Academy game: playing cards, a 3×3 formation and monster hate."""
