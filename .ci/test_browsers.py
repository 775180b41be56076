"""The site in WebKit, which is Safari's engine, and in Firefox. Both are Debian's builds."""

import base64
import io
import os
import shutil
import subprocess

import pytest
from PIL import Image, ImageChops
from selenium import webdriver
from selenium.webdriver import ActionChains, Keys
from selenium.webdriver.support.wait import WebDriverWait

from tests.support.site import whole_site

CARD = 'const card = arguments[0].querySelector(".wnm-live").shadowRoot.querySelector(".card");'
NOTE_ERRORS = """window.errors = [];
    addEventListener("error", (event) => errors.push(event.message));
    addEventListener("unhandledrejection", (event) => errors.push(`${event.reason}`));"""


def program(name):
    path = shutil.which(name)
    assert path, f"{name} is not on PATH. .ci/run installs it."
    return path


@pytest.fixture(scope="module")
def webkit():
    command = [program("Xvfb"), "-displayfd", "1", "-screen", "0", "1400x900x24"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as screen:
        try:
            display = {**os.environ, "DISPLAY": f":{screen.stdout.readline().strip()}"}
            service = webdriver.WebKitGTKService(program("WebKitWebDriver"), env=display)
            with webdriver.WebKitGTK(webdriver.WebKitGTKOptions(), service) as browser:
                yield browser
        finally:
            screen.terminate()


@pytest.fixture(scope="module")
def firefox(tmp_path_factory):
    prefix = tmp_path_factory.mktemp("gecko") / "env"  # Debian has no geckodriver.
    create = [program("micromamba"), "create", "--yes", "--quiet", "--prefix", prefix]
    subprocess.run([*create, "--channel", "conda-forge", "geckodriver"], check=True)
    options = webdriver.FirefoxOptions()
    options.binary_location = program("firefox-esr")
    options.add_argument("-headless")
    service = webdriver.FirefoxService(str(prefix / "bin" / "geckodriver"))
    with webdriver.Firefox(options, service) as browser:
        yield browser


@pytest.fixture(params=["webkit", "firefox"])
def browser(request):
    return request.getfixturevalue(request.param)


def visit(browser, name, width, height):
    browser.set_window_size(width, height)
    browser.get((whole_site() / name).as_uri())
    extra = browser.execute_script("return [outerWidth - innerWidth, outerHeight - innerHeight]")
    browser.set_window_size(width + extra[0], height + extra[1])
    browser.execute_script(NOTE_ERRORS)


def wait_for(browser, script, *arguments):
    return WebDriverWait(browser, 30, 0.05).until(
        lambda _: browser.execute_script(script, *arguments), script
    )


def picture(browser, figure):
    """What the figure's canvases hold, laid over one another."""
    script = "return [...card.querySelectorAll('.panel canvas')].map((each) => each.toDataURL())"
    sheet = Image.new("RGB", (900, 900), "white")
    for address in browser.execute_script(CARD + script, figure):
        if data := address.partition(",")[2]:
            layer = Image.open(io.BytesIO(base64.b64decode(data))).convert("RGBA")
            sheet.paste(layer, mask=layer)
    return sheet


def test_a_dragged_slider_moves_the_picture_and_gives_the_right_loss(browser):
    visit(browser, "00_start_here.html", 500, 800)
    figure = browser.find_element("css selector", "figure")
    browser.execute_script("arguments[0].scrollIntoView()", figure)
    wait_for(browser, "return arguments[0].dataset.loaded", figure)
    before = picture(browser, figure)
    slider = browser.execute_script(CARD + "return card.querySelector('.rail')", figure)
    hand = ActionChains(browser).click_and_hold(slider)
    hand.move_by_offset(-slider.size["width"] // 2 - 20, 0).release().perform()
    # A dog given 0 has a squared error of 1.
    wait_for(browser, CARD + "return +card.querySelector('.number').textContent === 1", figure)
    assert ImageChops.difference(before, picture(browser, figure)).getbbox()
    ActionChains(browser).send_keys(Keys.END).perform()
    wait_for(browser, CARD + "return +card.querySelector('.number').textContent === 0", figure)
    assert browser.execute_script("return errors") == []


def test_each_step_of_a_talk_turns_by_key_fits_the_screen_and_is_painted(browser):
    visit(browser, "talk-20.html", 1280, 720)
    fits = """const screen = arguments[0].querySelector(".screen");
        return !arguments[0].hidden && screen.scrollHeight <= screen.clientHeight + 1"""
    for step in browser.find_elements("css selector", ".step"):
        wait_for(browser, fits, step)
        for figure in step.find_elements("css selector", "figure"):
            wait_for(browser, "return arguments[0].dataset.loaded", figure)
            WebDriverWait(browser, 30).until(
                lambda _, figure=figure: len(picture(browser, figure).getcolors(2**24)) > 100
            )
            browser.execute_script(CARD + "card.querySelector('input').focus()", figure)
        for formula in step.find_elements("css selector", ".screen mfrac"):
            top, bottom = formula.find_elements("css selector", ":scope > *")
            assert top.rect["y"] + top.rect["height"] <= bottom.rect["y"] + 1
        ActionChains(browser).send_keys(Keys.PAGE_DOWN).perform()
    assert browser.execute_script("return errors") == []
