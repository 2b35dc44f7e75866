import os

import pytest
from hypothesis import HealthCheck, settings

os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=50,
    suppress_health_check=[HealthCheck.too_slow, HealthCheck.function_scoped_fixture],
)
settings.load_profile("seeded")


@pytest.fixture(autouse=True, scope="session")
def shared_home(tmp_path_factory):
    """For fixtures that outlast a test, and so are made before its own home."""
    os.environ["QABROWSER_HOME"] = str(tmp_path_factory.mktemp("home"))


@pytest.fixture(autouse=True)
def private_home(tmp_path_factory, monkeypatch):
    """Keep every test away from the real cache, settings and data."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("QABROWSER_HOME", str(home))
    return home
