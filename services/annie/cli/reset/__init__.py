"""`annie reset`: a home as it was before she heard anything."""
