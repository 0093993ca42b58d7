"""Reading the web, without reaching the home network."""
