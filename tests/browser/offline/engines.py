"""Firefox and WebKitGTK as the system has them, which Playwright cannot drive. Each can `open` and `evaluate`."""

import itertools
import json
import os
import shutil
import signal
import socket
import subprocess
import time
from contextlib import contextmanager

import pytest
import websocket
from selenium import webdriver
from selenium.common.exceptions import WebDriverException
from selenium.webdriver.remote.client_config import ClientConfig
from selenium.webdriver.remote.remote_connection import RemoteConnection

PATIENCE = 120
_FIREFOX_SETTINGS = {
    "dom.storageManager.prompt.testing": True,
    "security.fileuri.strict_origin_policy": True,  # As for a reader. Remote control would relax it.
    "javascript.options.wasm_optimizingjit": False,  # No Python here lives long enough to repay it.
    "dom.ipc.processPrelaunch.enabled": False,
    "browser.newtabpage.enabled": False,
    "browser.newtab.preload": False,
    "browser.startup.page": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
_WEBKIT_SETTINGS = {"JSC_useOMGJIT": "0", "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
"""The same for WebKit, and no compositing, which is slow without a graphics card."""


def eventually(attempt, wanted=bool, pause=0.1):
    """Try until the result is as wanted. A page that is reloading may refuse meanwhile."""
    deadline = time.monotonic() + PATIENCE
    while True:
        try:
            if wanted(result := attempt()):
                return result
        except (OSError, RuntimeError, WebDriverException) as error:
            result = error
        assert time.monotonic() < deadline, result
        time.sleep(pause)


def _installed(*names):
    missing = pytest.fail if os.environ.get("CI") else pytest.skip
    return next(filter(None, map(shutil.which, names)), None) or missing(f"{names[0]} is not installed")


def _free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


@contextmanager
def _running(command, home):
    quiet = {"stdout": subprocess.DEVNULL, "stderr": subprocess.DEVNULL}
    settings = os.environ | _WEBKIT_SETTINGS | {"HOME": str(home)}
    process = subprocess.Popen(command, env=settings, start_new_session=True, **quiet)
    try:
        yield
    finally:
        os.killpg(process.pid, signal.SIGTERM)
        process.wait()


class _Bidi:
    """WebDriver BiDi, which Firefox speaks with no driver in between."""

    def __init__(self, connection):
        self.connection = connection
        self.ids = itertools.count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        sent = next(self.ids)
        self.connection.send(json.dumps({"id": sent, "method": method, "params": params}))
        while (reply := json.loads(self.connection.recv())).get("id") != sent:
            pass
        if reply["type"] == "error":
            raise RuntimeError(reply["message"])
        return reply["result"]

    def open(self, url):
        self.send("browsingContext.navigate", context=self.context, url=url, wait="interactive")

    def evaluate(self, script):
        reply = self.send("script.evaluate", expression=script, target={"context": self.context}, awaitPromise=False)
        if reply["type"] == "exception":
            raise RuntimeError(reply["exceptionDetails"]["text"])
        return reply["result"].get("value")


class _WebDriver:
    def __init__(self, driver):
        self.open = driver.get
        self.evaluate = lambda script: driver.execute_script(f"return {script}")


@contextmanager
def firefox(home):
    port = _free_port()
    settings = (f"user_pref({json.dumps(name)}, {json.dumps(value)});" for name, value in _FIREFOX_SETTINGS.items())
    (home / "user.js").write_text("\n".join(settings))
    command = [_installed("firefox-esr"), "--headless", "--profile", str(home), f"--remote-debugging-port={port}"]
    with _running(command, home):
        address = f"ws://127.0.0.1:{port}/session"
        connection = eventually(lambda: websocket.create_connection(address, PATIENCE, suppress_origin=True))
        try:
            yield _Bidi(connection)
        finally:
            connection.close()


@contextmanager
def webkit(home):
    port = _free_port()
    with _running([_installed("xvfb-run"), "--auto-servernum", _installed("WebKitWebDriver"), f"--port={port}"], home):
        eventually(lambda: socket.create_connection(("127.0.0.1", port)).close() is None)
        options = webdriver.WebKitGTKOptions()
        with webdriver.Remote(
            RemoteConnection(client_config=ClientConfig(f"http://127.0.0.1:{port}")), options=options
        ) as driver:
            yield _WebDriver(driver)
