"""Systems scored against gold senses, and compared."""
