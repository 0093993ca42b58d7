"""Finding signals in what the product records anyway."""
