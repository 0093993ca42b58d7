"""The night's upkeep: the steps in order, and the backup."""
