"""Errors, arrays, files, the cache and workers."""
