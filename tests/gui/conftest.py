import pytest
from PySide6.QtCore import QCoreApplication, Qt

from kouyi.settings import change_settings
from tests.gui.driver import Driver


@pytest.fixture(scope="session")
def qapp_args(xvfb):
    QCoreApplication.setAttribute(Qt.ApplicationAttribute.AA_DontUseNativeDialogs)
    return ["kouyi", "-style", "Fusion"]


@pytest.fixture
def launch(qtbot, sound_server, kouyi_home, monkeypatch):
    """Opens the window: past its first run, silent and with no speech model, unless told otherwise."""
    monkeypatch.delenv("KOUYI_MODELS", raising=False)
    change_settings(language="en", first_run_done=True, speak=False, models_folder=str(kouyi_home / "models"))
    drivers = []

    def launch(**settings):
        if settings:
            change_settings(**settings)
        drivers.append(Driver(qtbot))
        return drivers[-1]

    yield launch
    for driver in drivers:
        driver.close()


@pytest.fixture
def app(launch):
    return launch()
