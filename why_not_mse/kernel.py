"""Runs a notebook with no browser."""

from pathlib import Path

import zmq
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode


def execute(notebook: NotebookNode, folder: Path) -> None:
    # With no folders to search, "python3" is this interpreter and never the user's own kernel.
    kernel = AsyncKernelManager(kernel_spec_manager=KernelSpecManager(kernel_dirs=[]))
    if zmq.has("curve"):
        # Without this, each kernel prints a warning that its link is in plain text.
        kernel.transport_encryption = "auto"
    client = NotebookClient(notebook, kernel, timeout=300, coalesce_streams=True)
    client.execute(cwd=folder, cleanup_kc=True)
