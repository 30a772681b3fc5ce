"""Tables and pages that present results."""
