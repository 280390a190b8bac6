from tests.server.conftest import servers

__all__ = ["servers"]
