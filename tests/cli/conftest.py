import subprocess

import pytest


@pytest.fixture
def display():
    """The environment for a virtual display of 800 by 480 pixels."""
    command = ["Xvfb", "-displayfd", "1", "-nolisten", "tcp", "-noreset", "-screen", "0", "800x480x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as server:
        yield {"DISPLAY": f":{server.stdout.readline().strip()}", "QT_QPA_PLATFORM": "xcb"}
        server.terminate()
