"""Three browser engines behind one small face: open an address, and run a function there."""

import json
import os
import shutil
import subprocess
from collections.abc import Callable
from contextlib import contextmanager
from dataclasses import dataclass

from marionette_driver.marionette import Marionette
from selenium import webdriver

PATIENCE = 90  # Seconds.


@dataclass(frozen=True)
class Tab:
    open: Callable[[str], object]
    run: Callable[[str], object]  # Takes "() => ...", and waits if that gives a promise.


def installed(*names):
    found = next(filter(None, map(shutil.which, names)), None)
    assert found, f"{names[0]} is not installed; .ci/run names the Debian packages"
    return found


def through_webdriver(execute_async_script):
    """WebDriver has no promises, so the answer or the failure comes back through a callback."""

    def run(function):
        answer = execute_async_script(f"""
            const done = arguments[arguments.length - 1];
            (async () => ({{ value: await ({function})() }}))()
              .catch((error) => ({{ error: String(error) }}))
              .then((answer) => done(JSON.stringify(answer)));
        """)
        answer = json.loads(answer)
        assert "error" not in answer, answer["error"]
        return answer.get("value")

    return run


@contextmanager
def chromium(request):
    page = request.getfixturevalue("browser").new_page(viewport={"width": 1180, "height": 820})
    yield Tab(page.goto, page.evaluate)
    page.close()


@contextmanager
def firefox(request):
    driver = Marionette(
        bin=installed("firefox-esr", "firefox"),
        headless=True,
        port=0,
        gecko_log=str(request.getfixturevalue("tmp_path") / "firefox.log"),
    )
    try:
        driver.start_session()
        driver.timeout.script = PATIENCE
        driver.set_window_rect(width=1180, height=900)
        run = through_webdriver(lambda script: driver.execute_async_script(script, sandbox=None))
        yield Tab(driver.navigate, run)
    finally:
        driver.cleanup()


@contextmanager
def webkit(_request):
    with virtual_screen() as display:
        service = webdriver.WebKitGTKService(
            installed("WebKitWebDriver"), env=os.environ | {"DISPLAY": display}
        )
        with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as driver:
            driver.set_script_timeout(PATIENCE)
            yield Tab(driver.get, through_webdriver(driver.execute_async_script))


@contextmanager
def virtual_screen():
    command = [installed("Xvfb"), "-displayfd", "1", "-screen", "0", "1280x1024x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            yield f":{screen.stdout.readline().strip()}"
        finally:
            screen.terminate()


ENGINES = {"chromium": chromium, "firefox": firefox, "webkit": webkit}
