"""Models fitted on the background."""
