"""A notebook's markdown as HTML, worded and linked for a page where nothing runs."""

import re
from pathlib import Path

from bs4 import BeautifulSoup, Tag
from nbconvert.filters.markdown_mistune import IPythonRenderer, MarkdownWithMath

from why_not_mse.lessons import LESSON_NAME
from why_not_mse.site import formulas

REWORDED = {
    r"(?m)^- \*\*Run it first.*\n": "",
    r"(?m)^\*\*If the dog moves, you are set up.*\n\n(\d\. .*\n?)+": "",
    r" Choose Run All Cells from the Run menu, then read down\.": "",
    r"Choose Run All Cells from the Run menu, then (\w)": lambda found: found[1].upper(),
    r"Replace the `\.\.\.` and run": "In the notebook, replace the `...` and run",
    r"(?<=\*\*Present\*\* )fills the screen": "gives large type",
    r"Try plotting": "In the notebook, try plotting",
    r"Upload a CSV": "In the notebook, upload a CSV",
    r"Each exercise checks your code": "In the notebooks, each exercise checks your code",
}


class Renderer(IPythonRenderer):
    def inline_math(self, body: str) -> str:
        return formulas.inline(body)

    def block_math(self, body: str) -> str:
        return formulas.block(body)


def page_of(notebook: str) -> str:
    return Path(notebook).with_suffix(".html").name


def rendered(markdown: str) -> BeautifulSoup:
    for pattern, words in REWORDED.items():
        markdown = re.sub(pattern, words, markdown)  # type: ignore[call-overload]
    html = MarkdownWithMath(Renderer(escape=False, exclude_anchor_links=True)).render(markdown)
    soup = BeautifulSoup(html, "html.parser")
    for paragraph in soup("p"):
        # The page has its own way to the lessons on either side.
        if _only_links_to_lessons(paragraph):
            paragraph.decompose()
    for link in soup("a", href=LESSON_NAME):
        name, mark, place = str(link["href"]).partition("#")
        if LESSON_NAME.fullmatch(name):
            link["href"] = page_of(name) + mark + place
    for heading in soup(["h2", "h3"]):
        heading["id"] = heading.get_text().replace(" ", "-")
    for fold in soup("details"):
        verdict = fold.select_one("summary + p > strong")
        if verdict and verdict.get_text() in ("Yes.", "No."):
            fold["class"] = verdict.get_text().rstrip(".").lower()
    return with_narrow_tables(soup)


def with_narrow_tables(soup: BeautifulSoup) -> BeautifulSoup:
    """Give each cell its column's name, so that a wide table can become cards on a phone."""
    for table in soup("table"):
        names = [cell.get_text() for cell in table.select("thead tr:last-child > *")]
        table.wrap(
            soup.new_tag("div", attrs={"class": "table wide" if len(names) > 4 else "table"})
        )
        for row in table.select("tbody tr"):
            for cell, name in zip(row(["th", "td"]), names, strict=False):
                cell["data-column"] = name
    return soup


def _only_links_to_lessons(paragraph: Tag) -> bool:
    links = paragraph("a", href=LESSON_NAME)
    around = [each.get_text() for each in paragraph.children if each not in links]
    return bool(links) and not "".join(around).strip(" ·\n")
