"""`senseweave serve`: the workbench over HTTP, for one user on this machine."""
