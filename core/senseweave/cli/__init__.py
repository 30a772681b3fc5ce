"""The command line: a thin layer over the public functions. Imports wait until a command runs."""
