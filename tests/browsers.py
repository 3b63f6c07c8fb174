"""Chromium, Firefox and WebKit, each driven by Selenium through the system's own driver."""

import base64
import contextlib
import os
import subprocess

from selenium import webdriver
from selenium.webdriver.common.print_page_options import PrintOptions

from tests.conftest import require


@contextlib.contextmanager
def chromium():
    options = webdriver.ChromeOptions()
    options.binary_location = require("chromium")
    for flag in ("headless", "disable-background-networking", "disable-component-update"):
        options.add_argument(f"--{flag}")
    if hasattr(os, "geteuid") and os.geteuid() == 0:
        options.add_argument("--no-sandbox")  # it will not start as root otherwise
    with webdriver.Chrome(options, webdriver.ChromeService(require("chromedriver"))) as driver:
        yield driver


@contextlib.contextmanager
def firefox():
    options = webdriver.FirefoxOptions()
    options.binary_location = require("firefox-esr")
    options.add_argument("-headless")
    with webdriver.Firefox(options, webdriver.FirefoxService(require("geckodriver"))) as driver:
        yield driver


@contextlib.contextmanager
def webkit():
    """It has no headless mode, so it gets a virtual screen."""
    program = require("WebKitWebDriver")
    command = [require("Xvfb"), "-displayfd", "1", "-screen", "0", "1500x1000x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = f":{screen.stdout.readline().strip()}"
            service = webdriver.WebKitGTKService(program, env=os.environ | {"DISPLAY": display})
            with webdriver.WebKitGTK(service=service) as driver:
                yield driver
        finally:
            screen.terminate()


def visit(driver, page, size):
    """Open a page in a frame, since no desktop window will be as narrow as a phone."""
    frame = page.parent.with_name("frame.html")
    style = "width: {}px; height: {}px; border: 0".format(*size)
    source = f"{page.parent.name}/{page.name}"
    frame.write_text(f'<body style="margin: 0"><iframe src="{source}" style="{style}">', "utf-8")
    driver.set_window_size(1450, 950)
    driver.get(frame.as_uri())
    driver.switch_to.frame(0)


def print_to(driver, page, pdf, paper=PrintOptions.A4):
    driver.get(page.as_uri())
    options = PrintOptions()
    options.set_page_size(paper)
    pdf.write_bytes(base64.b64decode(driver.print_page(options)))
