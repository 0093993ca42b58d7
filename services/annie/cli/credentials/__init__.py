"""How old each credential is, and replacing those that Annie makes herself."""
