"""The built-in methods. They register through entry points, as any other package would."""
