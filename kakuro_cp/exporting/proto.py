"""The `CpModelProto`, as text or in binary."""

import tempfile
from pathlib import Path

from kakuro_cp.cpsat.model import Model
from kakuro_cp.exporting.readback import Readback


def write_text(readback: Readback) -> str:
    return str(readback.model.proto)


def write_binary(readback: Readback) -> bytes:
    """Serialise the model by way of a temporary file.

    OR-Tools can serialise only to a file, and on Windows only to one with an ASCII path.
    """
    model = readback.model
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "model.pb")
        if str(path).isascii() and model.model.export_to_file(str(path)):
            return path.read_bytes()
    return _through_text(model)


def _through_text(model: Model) -> bytes:
    """The same bytes by way of the text format, which is far slower but needs no file."""
    from google.protobuf import text_format
    from ortools.sat.cp_model_pb2 import CpModelProto

    content: bytes = text_format.Parse(str(model.proto), CpModelProto()).SerializeToString()
    return content
