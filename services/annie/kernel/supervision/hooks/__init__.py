"""Plain functions that run before and after each model call and each tool call."""
