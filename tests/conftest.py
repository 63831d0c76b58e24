import signal
from pathlib import Path

import pytest
from hypothesis import settings

pytest_plugins = ["tests.support.screen", "tests.support.sound", "tests.support.speech"]

# A shell's background job ignores Ctrl-C, and the commands that tests interrupt would inherit that.
signal.signal(signal.SIGINT, signal.default_int_handler)

settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def kouyi_home(tmp_path_factory, monkeypatch):
    """Keeps every test away from the real user's data."""
    home = tmp_path_factory.mktemp("home")
    monkeypatch.setenv("KOUYI_HOME", str(home))
    return home


@pytest.fixture(scope="session")
def shared_data():
    folder = Path(__file__).resolve().parents[2] / "shared" / "data"
    if not folder.is_dir():
        pytest.skip("needs ../shared/data")
    return folder
