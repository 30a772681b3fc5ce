"""From the usages of a word to its senses, and how those are stored."""
