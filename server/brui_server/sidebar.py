"""Serves the files of the sidebar and the browser client. They need no key: they are the same for every application."""

import gzip
from hashlib import sha256
from pathlib import Path

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from brui.runtime import Runtime
from brui_server.access import Access
from brui_server.sidebar_page import STATIC, TryPage
from brui_server.ws.grants import Grants

# Not from `mimetypes`: on Windows that may call a script plain text, and browsers then refuse the module.
_MEDIA_TYPES = {".js": "text/javascript", ".css": "text/css"}


def sidebar_routes(run: Runtime | None, access: Access, grants: Grants) -> list[Route]:
    files = [path for path in sorted(STATIC.rglob("*")) if path.suffix in _MEDIA_TYPES]
    return [Route("/", TryPage(run.config if run else None, access, grants).get), *map(_file_route, files)]


def _file_route(path: Path) -> Route:
    content = path.read_bytes()
    compressed = gzip.compress(content)
    tag = f'W/"{sha256(content).hexdigest()[:16]}"'
    # Checked at each load, so that an upgrade never leaves a browser with modules of two versions.
    headers = {"ETag": tag, "Cache-Control": "no-cache", "Vary": "Accept-Encoding"}
    media_type = _MEDIA_TYPES[path.suffix]

    async def get(request: Request) -> Response:
        if tag in request.headers.get("if-none-match", ""):
            return Response(status_code=304, headers=headers)
        if "gzip" in request.headers.get("accept-encoding", ""):
            return Response(compressed, headers={**headers, "Content-Encoding": "gzip"}, media_type=media_type)
        return Response(content, headers=headers, media_type=media_type)

    return Route(f"/{path.relative_to(STATIC).as_posix()}", get)
