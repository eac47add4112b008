import pytest

from companion.web.dashboard import Dashboard


@pytest.fixture
def dashboard(tmp_path):
    """A real server with no camera. Its "home network" is the loopback address too."""
    running = Dashboard(tmp_path, 0, lambda: None, addresses=lambda: ["127.0.0.1"])
    running.table.open()
    yield running
    running.close()
