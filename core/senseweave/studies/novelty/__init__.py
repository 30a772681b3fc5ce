"""Senses that a dictionary, or an earlier period, lacks."""
