"""The brui server: an ASGI application."""

from brui.errors import needs_extra

with needs_extra("server", "The server"):
    from brui_server.app import create_app

__all__ = ["create_app"]
