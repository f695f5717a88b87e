"""The `CpModelProto` as text."""

from kakuro_cp.exporting.readback import Readback


def write(readback: Readback) -> str:
    return str(readback.model.proto)
