"""An invented day, in a home of its own."""
