"""The live feed of audit events."""
