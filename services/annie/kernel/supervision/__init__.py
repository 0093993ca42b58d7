"""The loop between a model and its tools, and all that keeps it in bounds."""
