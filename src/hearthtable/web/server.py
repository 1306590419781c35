"""The HTTP server's settings."""

import gc
import sys
from collections.abc import Callable

import uvicorn
from fastapi import FastAPI

# Pages' live connections and requests together, in one process.
MOST_CONNECTIONS = 20_000


def settings(app: FastAPI | Callable[[], FastAPI], workers: int = 1) -> uvicorn.Config:
    # A command makes thousands of objects that are gone by its end, and need no collecting.
    gc.set_threshold(20_000)
    # A commit's thread waits this long for its turn after each statement, while views are built.
    sys.setswitchinterval(0.0005)
    return uvicorn.Config(
        app,
        factory=not isinstance(app, FastAPI),
        workers=workers,
        lifespan="on",
        log_level="warning",
        access_log=False,
        server_header=False,
        # Compression doubles each viewer's memory, and updates are small.
        ws_per_message_deflate=False,
        ws_max_size=64 * 1024,
        limit_concurrency=MOST_CONNECTIONS,
        timeout_graceful_shutdown=3,
        # A worker that is slow to start on a busy machine is not hung.
        timeout_worker_healthcheck=30,
    )


def server_for(app: FastAPI) -> uvicorn.Server:
    return uvicorn.Server(settings(app))
