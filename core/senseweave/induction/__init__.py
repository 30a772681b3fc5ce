"""Finding senses for people to read."""
