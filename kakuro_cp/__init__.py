"""Solve, check, explain and generate Kakuro. `__all__` is the whole public API."""

import lazy_loader

__version__ = "2.1.0"

# The names in `__init__.pyi` are imported on first use, so a quick solve loads only what it needs.
__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
