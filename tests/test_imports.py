"""What imports what: libraries are declared, and the package's own imports run one way."""

import ast
import re
import shutil
import sys
import tomllib
from functools import cache
from graphlib import TopologicalSorter
from importlib.metadata import packages_distributions

import pytest

from tests.install.terminal import ROOT, run
from tests.support.notebooks import cells
from why_not_mse.lessons import originals

PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text("utf-8"))["project"]
OURS = {"benchmarks", "helpers", "scripts", "tests", "why_not_mse"}
# These run by hand, with libraries of several gigabytes that the project must not bring in.
BY_HAND = {"check_libraries.py", "next_word.py"}
# A part of `helpers` may import from its own layer and from those before it.
LAYERS = [
    {"learner"},
    {"maths", "data", "live"},
    {"plot", "practice", "evaluation"},
    {"lessons"},
    {"figures", "check"},
]
DEPTH = {part: depth for depth, layer in enumerate(LAYERS) for part in layer}
# These two serve any figure and any exercise.
MAY_ONLY_IMPORT = {"live": {"live", "learner"}, "practice": {"practice", "learner"}}


class ForRunning(ast.NodeTransformer):
    def visit_If(self, node):
        return None if ast.unparse(node.test) == "TYPE_CHECKING" else self.generic_visit(node)


def imported(source):
    """The dotted name of everything that is imported, in functions too, but not for types alone."""
    names = set()
    for node in ast.walk(ForRunning().visit(ast.parse(source))):
        if isinstance(node, ast.Import):
            names |= {alias.name for alias in node.names}
        elif isinstance(node, ast.ImportFrom):
            assert not node.level, "A relative import would escape these tests."
            names |= {f"{node.module}.{alias.name}" for alias in node.names}
    return names


@cache
def imports_in(folder):
    """Each module's imports. A notebook counts as a module."""
    if folder == "notebooks":
        code = {p.stem: [c.source for c in cells(p) if c.cell_type == "code"] for p in originals()}
        return {name: imported("\n".join(sources)) for name, sources in code.items()}
    paths = [path for path in (ROOT / folder).rglob("*.py") if path.name not in BY_HAND]
    names = [".".join(path.relative_to(ROOT).with_suffix("").parts) for path in paths]
    return {
        name.removesuffix(".__init__"): imported(path.read_text("utf-8"))
        for name, path in zip(names, paths, strict=True)
    }


def modules_used():
    """For each module of `helpers` but the lazy top one, the modules of it that it imports."""
    modules = imports_in("helpers")
    return {
        module: {name if name in modules else name.rpartition(".")[0] for name in names}
        & set(modules)
        for module, names in modules.items()
        if module != "helpers"
    }


def plain(requirement):
    return re.match(r"[\w.-]+", requirement)[0].lower().replace("_", "-")


@pytest.fixture(scope="module")
def distributions():
    # repo2docker is installed only for .ci/run.
    return {"repo2docker": ["jupyter-repo2docker"], **packages_distributions()}


@pytest.mark.parametrize(
    ("folder", "extras"),
    [
        ("helpers", []),
        ("why_not_mse", []),
        ("notebooks", []),
        ("tests", ["test"]),
        ("scripts", ["test"]),
        ("benchmarks", ["test", "bench"]),
        (".ci", ["test", "ci"]),
    ],
)
def test_every_imported_library_is_declared(folder, extras, distributions):
    more = [each for extra in extras for each in PROJECT["optional-dependencies"][extra]]
    declared = set(map(plain, [*PROJECT["dependencies"], *more]))
    used = {name.split(".")[0] for names in imports_in(folder).values() for name in names}
    assert used
    libraries = used - OURS - sys.stdlib_module_names
    sources = {name: set(map(plain, distributions.get(name, [name]))) for name in libraries}
    assert [name for name in sorted(libraries) if not sources[name] & declared] == []


@pytest.mark.parametrize(
    ("folder", "allowed"),
    [
        ("helpers", {"helpers"}),
        ("notebooks", {"helpers"}),
        ("why_not_mse", {"helpers", "why_not_mse"}),
    ],
)
def test_lessons_need_no_command_and_nothing_shipped_needs_the_tests(folder, allowed):
    used = {name.split(".")[0] for names in imports_in(folder).values() for name in names}
    assert used & OURS <= allowed


def test_imports_run_from_the_lessons_down_to_the_maths():
    for module, used in modules_used().items():
        # `from helpers import Live` would hide where the name comes from.
        assert "helpers" not in used, module
        part, parts = module.split(".")[1], {name.split(".")[1] for name in used}
        below = {other for other, depth in DEPTH.items() if depth <= DEPTH[part]}
        assert parts <= MAY_ONLY_IMPORT.get(part, below), module


def test_no_modules_or_folders_import_each_other_in_a_circle():
    modules, parts = modules_used(), {part: set() for part in DEPTH}
    for module, used in modules.items():
        part = module.split(".")[1]
        parts[part] |= {name.split(".")[1] for name in used} - {part}
    for graph in (modules, parts):
        assert set(TopologicalSorter(graph).static_order()) == set(graph)


def test_no_lesson_imports_another():
    for module, used in modules_used().items():
        assert len(set(re.findall(r"lesson_\d+", " ".join([module, *used])))) <= 1, module


@pytest.mark.slow
def test_a_broken_lesson_breaks_no_other(tmp_path):
    shutil.copytree(ROOT / "helpers", tmp_path / "helpers")
    for path in (tmp_path / "helpers/lessons/lesson_01").glob("*.py"):
        path.write_bytes(path.read_bytes() + b"\ndef (\xff")  # Neither Python nor UTF-8.
    code = """from helpers import check, figures, lessons
for kind, names in (("figures", figures), ("exercises", check)):
    for name, module in lessons.modules_by_name(kind).items():
        try:
            getattr(names, name)
        except (SyntaxError, UnicodeDecodeError):
            print(module)"""
    failed = set(run(sys.executable, "-c", code, cwd=tmp_path).split())
    assert failed == {"helpers.lessons.lesson_01.figures", "helpers.lessons.lesson_01.exercises"}
