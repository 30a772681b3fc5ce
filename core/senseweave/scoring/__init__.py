"""Scoring clusters against gold senses."""
