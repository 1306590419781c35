"""Starting a process for work that must not slow the tables down."""

import os
import subprocess
import sys
from contextlib import suppress

NICENESS = 5


def start(module: str, *arguments: str, niceness: int = NICENESS) -> "subprocess.Popen[bytes]":
    """Run the module's `main`, with pipes for its input and output."""
    # A fresh interpreter inherits no socket, thread or lock. Its own session keeps Ctrl-C from it.
    process = subprocess.Popen(
        [sys.executable, "-P", "-c", f"from {module} import main; main()", *arguments],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        start_new_session=True,
        creationflags=getattr(subprocess, "CREATE_NEW_PROCESS_GROUP", 0),
    )
    if sys.platform != "win32":
        with suppress(OSError):
            own = os.getpriority(os.PRIO_PROCESS, 0)
            os.setpriority(os.PRIO_PROCESS, process.pid, own + niceness)
    return process


def ask(module: str, *arguments: str, given: bytes, seconds: float) -> bytes:
    """What that process writes in answer. Raises `TimeoutExpired`, and leaves nothing running."""
    with start(module, *arguments) as process:
        try:
            return process.communicate(given, seconds)[0]
        finally:
            process.kill()
