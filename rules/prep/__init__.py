"""What a GM asks before a fight: how it will go, and what to change."""
