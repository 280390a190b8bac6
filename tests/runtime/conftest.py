import pytest

from tests.runtime.shop import Shop


@pytest.fixture
async def shop():
    shop = Shop()
    yield shop
    for run in shop.runtimes:
        await run.aclose()
