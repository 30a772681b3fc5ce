"""The public functions, a few steps each, and the objects that they return."""
