"""How the owner felt, as far as their own words and voice show it."""
