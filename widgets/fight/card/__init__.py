"""A fighter's card on the fight table: what they have, and all that the GM can do to them."""
