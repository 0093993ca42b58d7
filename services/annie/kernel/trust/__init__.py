"""How things turned out, how far she can be trusted, and what she may do unasked."""
