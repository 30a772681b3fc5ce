"""Find the senses of a word by clustering its usages through several views at once."""

import time

import lazy_loader

_IMPORTED_AT = time.time()

# The public names are listed in __init__.pyi, and load on first use so that --help stays quick.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
