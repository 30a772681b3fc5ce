"""From input files to the usages of each word."""
