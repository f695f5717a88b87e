"""The CP-SAT engine. This file is light; the modules beside it import OR-Tools, after `load`."""

from importlib import import_module

from kakuro_cp.combinations import can_mask_table
from kakuro_cp.errors import DependencyError

ENCODINGS = ("tables", "plain", "boolean")


def load() -> None:
    """Import OR-Tools and the engine, so that no timing includes them."""
    try:
        import_module("kakuro_cp.cpsat.engine")
        import_module("kakuro_cp.cpsat.encodings")
    except Exception as error:
        # An extension module that is interrupted while it loads reports an ImportError.
        if isinstance(error.__cause__ or error.__context__, KeyboardInterrupt):
            raise KeyboardInterrupt from None
        raise DependencyError(f"OR-Tools cannot be loaded ({error})") from error
    can_mask_table()
