import pytest

from kakuro_cp import dfs as installed
from tests.support.interpreted import interpreted


@pytest.fixture(params=["compiled", "interpreted"])
def dfs(request):
    if request.param == "interpreted":
        return interpreted("dfs")
    if not installed.COMPILED:
        pytest.skip("the DFS was installed without a C compiler")
    return installed
