from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import kakuro_cp
import kakuro_cp.dfs
from tests.support.paths import EXAMPLE, ROOT, SHARED

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


def pytest_sessionstart():
    """A compiled module shadows its source, so an old one would be tested in its place."""
    package = Path(kakuro_cp.__file__).parent
    if package != ROOT / "kakuro_cp":
        pytest.exit(f"the tests would run against {package}, not this checkout", returncode=2)
    layouts = max(path.stat().st_mtime for path in package.rglob("*.pxd"))
    for built in [*package.rglob("*.so"), *package.rglob("*.pyd")]:
        source = built.with_name(built.name.split(".")[0] + ".py")
        if built.stat().st_mtime < int(max(layouts, source.stat().st_mtime)):
            pytest.exit(f'{built.name} is stale: run pip install -e ".[test]" again', returncode=2)


@pytest.fixture(scope="session")
def example():
    return kakuro_cp.load(EXAMPLE)


@pytest.fixture(scope="session")
def shared():
    if not SHARED.is_dir():
        pytest.skip("other people's puzzles are not in ../shared")
    return SHARED


@pytest.fixture(scope="session")
def published(shared):
    paths = sorted(shared.glob("puzzles/published/*/*.txt"))
    return {path: kakuro_cp.load(path) for path in paths}
