"""A virtual screen."""

import atexit
import os
import subprocess

import pytest


@pytest.fixture(scope="session")
def xvfb():
    """Starts Xvfb on a free display, points Qt at it, and gives the value of DISPLAY."""
    reader, writer = os.pipe()
    command = ["Xvfb", "-displayfd", str(writer), "-screen", "0", "1920x1080x24", "-nolisten", "tcp", "-noreset"]
    server = subprocess.Popen(command, pass_fds=[writer], stderr=subprocess.DEVNULL)
    os.close(writer)
    atexit.register(server.terminate)  # not sooner: Qt kills a program whose screen goes away
    with os.fdopen(reader) as announced, pytest.MonkeyPatch.context() as patch:
        number = announced.readline().strip()
        assert number, "Xvfb did not start"
        patch.setenv("DISPLAY", f":{number}")
        patch.setenv("QT_QPA_PLATFORM", "xcb")
        patch.delenv("WAYLAND_DISPLAY", raising=False)
        yield f":{number}"
