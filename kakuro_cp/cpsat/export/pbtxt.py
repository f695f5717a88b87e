"""The `CpModelProto` as text."""

from kakuro_cp.cpsat.model import Model


def write(model: Model) -> str:
    return str(model.proto)
