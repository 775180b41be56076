"""What `make lab` says on a machine that cannot run it. A real first run is in .ci/."""

import os
import shutil
import subprocess
import sys

import pytest

from tests.install.terminal import ROOT


@pytest.mark.parametrize(
    ("flaw", "advice"),
    [
        ("sys.version_info = (3, 10, 0)", "need Python 3.11 or later"),
        ("sys.modules['ensurepip'] = None", "apt install python3-venv"),
    ],
)
def test_a_python_that_will_not_do_gets_advice_and_no_half_made_environment(flaw, advice, tmp_path):
    for name in ("Makefile", "pyproject.toml"):
        shutil.copy(ROOT / name, tmp_path)
    (tmp_path / "sitecustomize.py").write_text(f"import sys; {flaw}")
    done = subprocess.run(
        ["make", "lab", f"PYTHON={sys.executable}"],
        cwd=tmp_path,
        env={"PATH": os.environ["PATH"], "PYTHONPATH": str(tmp_path)},
        capture_output=True,
        text=True,
    )
    assert done.returncode != 0
    assert advice in done.stderr
    assert not (tmp_path / ".venv").exists()
