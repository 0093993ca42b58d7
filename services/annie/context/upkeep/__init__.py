"""Context's share of the night's upkeep: finding what is damaged, and mending it from the log."""
