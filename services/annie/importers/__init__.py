"""Reading other programs' files into segments: one file a format, and nothing is stored here."""
