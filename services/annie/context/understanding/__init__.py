"""What the worker has made of new speech, and how far it has read."""
