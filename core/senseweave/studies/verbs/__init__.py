"""The senses of a verb, from the nouns that fill its cases."""
