import pytest

from tests.openapi.apis import Service


@pytest.fixture
async def service():
    async with Service() as started:
        yield started
