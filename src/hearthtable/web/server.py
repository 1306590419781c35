"""The HTTP server's settings."""

import uvicorn
from fastapi import FastAPI


def server_for(app: FastAPI) -> uvicorn.Server:
    config = uvicorn.Config(
        app,
        log_level="warning",
        access_log=False,
        server_header=False,
        # Compression doubles each viewer's memory, and updates are small.
        ws_per_message_deflate=False,
        ws_max_size=64 * 1024,
        timeout_graceful_shutdown=3,
    )
    return uvicorn.Server(config)
