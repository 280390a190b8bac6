import pytest

from tests.server.servers import Servers


@pytest.fixture
async def servers(monkeypatch):
    monkeypatch.delenv("BRUI_API_KEY", raising=False)
    async with Servers() as started:
        yield started
