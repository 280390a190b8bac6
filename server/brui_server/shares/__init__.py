"""`limits.perUser`: what one user may take of the server, on every route."""

from brui_server.shares.share import Shares, UserShare

__all__ = ["Shares", "UserShare"]
