"""The brui server: an ASGI application."""
