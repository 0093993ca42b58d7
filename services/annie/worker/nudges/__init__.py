"""The heartbeat: whether a promise is worth a word now, and how to put it. It calls no model."""
