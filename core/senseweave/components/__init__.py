"""What every plugin is, and how plugins are found."""
