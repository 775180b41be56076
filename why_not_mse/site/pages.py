"""Every file of the site."""

import html
from collections.abc import Iterable, Mapping
from pathlib import Path

from jinja2 import Environment, FileSystemLoader, StrictUndefined
from nbformat import NotebookNode

from helpers.live.script import view_script
from why_not_mse.site import formulas, handout
from why_not_mse.site.folder import ASSETS
from why_not_mse.site.lesson import Lesson
from why_not_mse.site.prose import page_of

HERE = Path(__file__).parent
TEMPLATES = Environment(
    loader=FileSystemLoader(HERE / "templates"),
    autoescape=True,
    undefined=StrictUndefined,
    trim_blocks=True,
)
TEMPLATES.filters.update(maths=formulas.inline, formula=formulas.block)
TEMPLATES.policies["json.dumps_kwargs"] = {"separators": (",", ":")}


def names(notebooks: Iterable[Path]) -> list[str]:
    """The pages, which are known before any lesson has run."""
    return ["index.html", "handout.html", *(page_of(path.name) for path in notebooks)]


def site(notebooks: Mapping[Path, NotebookNode], url: str | None) -> dict[str, bytes]:
    lessons = [Lesson.of(path, notebook) for path, notebook in notebooks.items()]

    def page(template: str, **values: object) -> str:
        return TEMPLATES.get_template(template).render(lessons=lessons, **values)

    texts = {
        "index.html": page("index.html", picture=handout.picture(grey=False)),
        "handout.html": page("handout.html", **handout.contents(url)),
        **{lesson.page: page("lesson.html", lesson=lesson) for lesson in lessons},
    }
    font = formulas.font_rule(html.unescape("".join(texts.values())))
    texts[f"{ASSETS}/site.css"] = "\n".join([_source("site.css"), _source("handout.css"), font])
    texts[f"{ASSETS}/site.js"] = "\n".join([view_script(), _source("site.js")])
    files = {name: text.encode() for name, text in texts.items()}
    return files | {name: content for lesson in lessons for name, content in lesson.files.items()}


def _source(name: str) -> str:
    return (HERE / "browser" / name).read_text(encoding="utf-8")
