"""The page for talking with Annie, and its way through to voice."""
