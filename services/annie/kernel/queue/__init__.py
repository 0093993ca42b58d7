"""Tasks: keeping them, ordering them and running them."""
