"""The browser that the tests drive. `python -m tests.support.chromium` gets one if need be."""

import os
import shutil
import subprocess
import sys
from pathlib import Path

from playwright.sync_api import Browser, Error, Playwright, sync_playwright

NAMES = ("chromium", "chromium-browser", "google-chrome")
FLAGS = (
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
)
ADVICE = (
    "The browser tests need Chromium. Install it with your package manager so that `chromium` "
    "is on PATH, or run `python -m playwright install --with-deps chromium`."
)


def _installed(playwright: Playwright) -> str | None:
    candidates = [*map(shutil.which, NAMES), playwright.chromium.executable_path]
    return next((path for path in candidates if path and Path(path).exists()), None)


def _succeeds(*command: str) -> bool:
    environment = {**os.environ, "DEBIAN_FRONTEND": "noninteractive"}
    return subprocess.run(command, stdin=subprocess.DEVNULL, env=environment).returncode == 0


def _install() -> None:
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    can_use_apt = is_root and shutil.which("apt-get")
    playwright = (sys.executable, "-m", "playwright")
    if _succeeds(*playwright, "install", "--no-shell", "chromium"):
        if can_use_apt:
            _succeeds(*playwright, "install-deps", "chromium")
    elif can_use_apt and _succeeds("apt-get", "update", "-qq"):
        _succeeds("apt-get", "install", "-qq", "--no-install-recommends", "chromium")


def launch(playwright: Playwright, *flags: str) -> Browser:
    """Start headless Chromium: the one on PATH, else Playwright's download, else Debian's."""
    if not _installed(playwright):
        _install()
    executable = _installed(playwright)
    if not executable:
        raise RuntimeError(ADVICE)
    try:
        return playwright.chromium.launch(executable_path=executable, args=[*FLAGS, *flags])
    except Error as error:
        raise RuntimeError(f"{executable} did not start. {ADVICE}") from error


if __name__ == "__main__":
    with sync_playwright() as driver:
        browser = launch(driver)
        print(f"Chromium {browser.version} is ready.")
        browser.close()
