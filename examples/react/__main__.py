"""A React page on the AI SDK's `useChat`, with brui behind it.

npm install --prefix examples/react && npm run --prefix examples/react build
python examples/react
"""

from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.responses import JSONResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

import brui
from brui_server import create_app

items: set[str] = set()


@brui.action(label="Add", message="Added {item}.")
def add_item(item: str) -> None:
    """Put a thing on the packing list."""
    items.add(item)


@brui.action(label="Clear the list", confirm=True, message="The list is empty.")
def clear_list() -> None:
    """Remove everything from the packing list."""
    items.clear()


run = brui.Setup({}, [add_item, clear_list])
app = Starlette(
    routes=[
        Route("/items", lambda request: JSONResponse(sorted(items))),
        # A real application passes authenticate= instead, and keeps a list for each Context.subject.
        Mount("/assistant", create_app(run, public="loopback")),
        Mount("/", StaticFiles(directory=Path(__file__).with_name("page"), html=True)),
    ]
)

if __name__ == "__main__":
    uvicorn.run(app, port=8093, access_log=False)
