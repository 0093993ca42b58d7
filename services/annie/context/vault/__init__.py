"""Each entity as a markdown file, which the owner can read and add to."""
