"""The `CpModelProto` in binary."""

import tempfile
from pathlib import Path

from kakuro_cp.cpsat.model import Model
from kakuro_cp.cpsat.native import CpSatHelper
from kakuro_cp.errors import KakuroError


def write(model: Model) -> bytes:
    """OR-Tools serialises its native proto only to a file."""
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pb")
        if not CpSatHelper.write_model_to_file(model.proto, str(path)):
            raise KakuroError(f"OR-Tools could not write the temporary file {path}")
        return path.read_bytes()
