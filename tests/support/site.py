"""A page of the built site, as a person meets it."""

from collections.abc import Iterator

from playwright.sync_api import Page, expect

from tests.support.view import PATIENT_MS, FigureView


def figures(page: Page) -> Iterator[FigureView]:
    """Each figure of the open page in order, scrolled into view and with all its frames."""
    for figure in page.locator("figure").all():
        view = FigureView(figure.locator(".wnm-live")).into_view()
        expect(figure).to_have_attribute("data-loaded", "true", timeout=PATIENT_MS)
        yield view
