"""A web shop that you can type or talk to. Start it with `python examples/shop`."""

import argparse
from contextlib import asynccontextmanager
from pathlib import Path

import shop
import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from brui_server import create_app


async def state(request):
    now = {"aisles": shop.AISLES, "cart": +shop.cart, "total": shop.total(), "orders": shop.orders}
    return JSONResponse(now, headers={"Cache-Control": "no-store"})


async def change_cart(request):
    """A click runs the same actions as a sentence, without the model."""
    tool = {"PATCH": "add_to_cart", "PUT": "set_quantity"}[request.method]
    result = await shop.run.call(tool, dict(request.path_params))
    return JSONResponse(result.content, 200 if result.success else 422)


@asynccontextmanager
async def lifespan(app):
    async with shop.run:
        if shop.run.config.inference is None:
            # The embedded model is downloaded and loaded now, rather than during the first sentence.
            await shop.run.plan("Show me the bakery")
        yield


app = Starlette(
    lifespan=lifespan,
    routes=[
        Route("/state", state),
        Route("/cart/{product}/{quantity:int}", change_cart, methods=["PATCH", "PUT"]),
        # A real shop passes authenticate= instead, and keeps a cart for each Context.subject.
        Mount("/assistant", create_app(shop.run, public="loopback")),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ],
)

if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--port", type=int, default=8092)
    uvicorn.run(app, port=parser.parse_args().port, access_log=False)
