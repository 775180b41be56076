"""Starts JupyterLab on a lesson, for the command and for `make lab`."""

import os
from collections.abc import Sequence
from pathlib import Path

# Turns off the news pop-up and all that asks the internet for updates. Binder uses it too.
SETTINGS = Path(__file__).resolve().parent / "jupyter"


def serve(lesson: Path, options: Sequence[str] = ()) -> None:
    """Serve the lesson's folder until stopped. Jupyter's token and address stay its defaults."""
    search_path = [str(SETTINGS), os.environ.get("JUPYTER_CONFIG_PATH")]
    os.environ["JUPYTER_CONFIG_PATH"] = os.pathsep.join(filter(None, search_path))
    # A user's own "python3" kernel may belong to an environment without the lessons' package.
    os.environ["JUPYTER_PREFER_ENV_PATH"] = "1"

    from jupyterlab.labapp import LabApp

    landing = f"/lab/tree/{lesson.name}"
    LabApp.launch_instance(
        [
            f"--ServerApp.root_dir={lesson.parent.absolute()}",
            f"--LabApp.default_url={landing}",
            f"--ServerApp.default_url={landing}",
            # Keeps the address on screen: Jupyter prints it above this level.
            "--log-level=WARN",
            "--allow-root",
            *options,
        ]
    )
