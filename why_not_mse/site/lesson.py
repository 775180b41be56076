"""A notebook that has been run, as the parts of a page and the files beside it."""

import base64
import json
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from bs4 import BeautifulSoup
from nbformat import NotebookNode

from why_not_mse.site import prose
from why_not_mse.site.bake import BAKED
from why_not_mse.site.folder import ASSETS

WIDGET = "application/vnd.jupyter.widget-view+json"


@dataclass
class Lesson:
    """Each of `parts` names a macro of `templates/parts.html`, and gives what it shows."""

    notebook: str
    title: str = ""
    question: str = ""
    length: str = ""
    parts: list[tuple[str, Any]] = field(default_factory=list)
    files: dict[str, bytes] = field(default_factory=dict)

    @classmethod
    def of(cls, path: Path, notebook: NotebookNode) -> "Lesson":
        lesson = cls(path.name)
        for cell in notebook.cells:
            if cell.cell_type == "markdown":
                lesson._add_markdown(cell)
            elif cell.cell_type == "code":
                lesson._add_code(cell)
        return lesson

    @property
    def number(self) -> str:
        return self.notebook[:2]

    @property
    def page(self) -> str:
        return prose.page_of(self.notebook)

    def _add_markdown(self, cell: NotebookNode) -> None:
        soup = prose.rendered(cell.source)
        if soup.h1 and not self.title:
            self.question = _taken(soup, "h1 + p:has(> strong)")
            self.length = _taken(soup, "h1 + p:has(> em)")
            self.title = _taken(soup, "h1").removeprefix(f"{self.number} · ")
        kind = "question" if "question" in cell.metadata.get("tags", []) else "prose"
        self.parts.append((kind, str(soup)))

    def _add_code(self, cell: NotebookNode) -> None:
        code = prose.Renderer().block_code(cell.source, "python")
        if "exercise" in cell.metadata.get("tags", []):
            self.parts.append(("exercise", code))
            return
        if not cell.metadata.get("jupyter", {}).get("source_hidden"):
            self.parts.append(("code", code))
        for output in cell.outputs:
            # A widget's stand-in asks for the cell to be run. The page has its own words for that.
            if "wnm-stand-in" not in output.get("data", {}).get("text/html", ""):
                self.parts.append(self._output(output))

    def _output(self, output: NotebookNode) -> tuple[str, Any]:
        data = output.get("data", {})
        if BAKED in data:
            return "figure", self._figure(data[BAKED])
        if WIDGET in data:
            return "widget", None
        if "text/html" in data:
            soup = BeautifulSoup(data["text/html"], "html.parser")
            return "result", str(prose.with_narrow_tables(soup))
        if "image/png" in data:
            return "picture", data
        return "printed", output.get("text") or data.get("text/plain", "")

    def _figure(self, baked: dict[str, Any]) -> dict[str, Any]:
        count = 1 + sum(kind == "figure" for kind, _ in self.parts)
        name = f"{ASSETS}/{Path(self.notebook).stem}-{count}"
        # A page opened from a file may not fetch, but it may load a script.
        script = f"document.currentScript.frames = {json.dumps(baked['frames'])};\n"
        stills = {f"{name}-{i}.png": base64.b64decode(png) for i, png in enumerate(baked["stills"])}
        self.files |= {f"{name}.js": script.encode(), **stills}
        return {**baked, "script": f"{name}.js", "stills": list(stills)}


def _taken(soup: BeautifulSoup, selector: str) -> str:
    found = soup.select_one(selector)
    return found.extract().get_text() if found else ""
