"""Skills and statuses as data: one vocabulary of effects, which any game may take up."""
