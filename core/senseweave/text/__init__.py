"""Analyzed text: tokens, usages and the corpus index."""
