"""Conversations over plain HTTP: the routes of AG-UI and the AI SDK, and the one that ends a conversation."""

import asyncio
from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace
from functools import partial
from importlib import import_module
from types import ModuleType

from starlette.requests import HTTPConnection, Request
from starlette.responses import Response
from starlette.routing import BaseRoute
from starlette.types import Receive, Scope, Send

from brui.config import Configuration
from brui.conversation.resuming import ResumableConversations
from brui.conversation.thread_events import BadRequest, LastEvent, ThreadEvent
from brui.conversation.threads import Threads
from brui.runtime import Metadata
from brui.store import MemoryStore
from brui_server.access import Caller
from brui_server.errors import HttpError, bad_request, no_app
from brui_server.guard import Guard
from brui_server.json_body import parse_object
from brui_server.ws.grants import Grants

_STREAM_HEADERS = {"Content-Type": "text/event-stream", "Cache-Control": "no-store", "X-Accel-Buffering": "no"}


class Frontends:
    def __init__(self, sockets: ResumableConversations | None, guard: Guard, grants: Grants) -> None:
        """`sockets` has the conversations of /ws, whose assistant answers here too."""
        self._sockets = sockets
        self._guard = guard
        self._grants = grants
        self._protocols: dict[str, ModuleType] = {}
        self._threads: Threads | None = None
        if sockets:
            # Between two requests a thread lives in a store, if only in one in memory.
            assistant, journal = sockets.assistant, sockets.assistant.journal
            store = journal.store if journal else MemoryStore(clock=assistant.clock)
            config = journal.config if journal else Configuration()
            self._threads = Threads(replace(assistant, store=store), config, guard.access.for_turn)

    def routes(self) -> list[BaseRoute]:
        route = partial(self._guard.route, admit=self._grants.admit)
        return [
            route("POST", "/v1/ag-ui", partial(self._converse, "brui.ag_ui")),
            route("POST", "/v1/ai-sdk", partial(self._converse, "brui.ai_sdk")),
            route("GET", "/v1/ai-sdk/{id:path}/stream", _nothing_to_resume),
            route("DELETE", "/v1/sessions/{id:path}", self._end, admit=self._admit_to_end),
        ]

    async def aclose(self) -> None:
        if self._threads:
            await self._threads.aclose()

    async def _converse(self, module: str, request: Request) -> Response:
        if not self._threads:
            raise no_app()
        if module not in self._protocols:  # AG-UI's types take long to build
            self._protocols[module] = await asyncio.to_thread(import_module, module)
        protocol = self._protocols[module]
        try:
            exchange = protocol.Exchange(parse_object(await request.body()))
        except BadRequest as error:
            raise bad_request(str(error)) from None
        batches = self._threads.respond(exchange.request, request.scope["brui.caller"].subject)
        return _EventStream(batches, exchange.encode, protocol.HEADERS)

    async def _admit_to_end(self, request: HTTPConnection) -> Caller:
        """A socket outlasts its grant. The grant that can still resume a conversation can also end it."""
        grant = self._grants.read(self._grants.token_of(request) or "")
        if grant and self._sockets and self._grants.may_still_resume(grant):
            found = await self._sockets.find(grant.subject, request.path_params["id"])
            if found and found.log.grant_id == grant.id:
                return Caller(grant.subject)
        return await self._grants.admit(request)

    async def _end(self, request: Request) -> Response:
        if not (self._sockets and self._threads):
            raise no_app()
        id, subject = request.path_params["id"], request.scope["brui.caller"].subject
        metadata = await self._guard.access.for_turn(Metadata(subject=subject))
        if await self._sockets.end(id, metadata) or await self._threads.end(id, metadata):
            return Response(status_code=204)
        raise HttpError(404, "not_found", "This user has no conversation with that id.")


async def _nothing_to_resume(request: Request) -> Response:
    """For `useChat({resume: true})`. A turn stops when its reader leaves, so none is left to pick up."""
    return Response(status_code=204)


class _EventStream(Response):
    """It opens with the first event, so that a refusal before that keeps its HTTP status."""

    def __init__(
        self,
        batches: AsyncGenerator[list[ThreadEvent]],
        encode: Callable[[ThreadEvent], bytes],
        headers: dict[str, str],
    ) -> None:
        self.status_code = 200
        self.init_headers(_STREAM_HEADERS | headers)
        self._batches = batches
        self._encode = encode

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async with aclosing(self._batches) as batches:
            try:
                batch: list[ThreadEvent] | None = await anext(batches)
            except BadRequest as error:
                raise bad_request(str(error)) from None
            await send({"type": "http.response.start", "status": self.status_code, "headers": self.raw_headers})
            while batch:
                body, has_more = b"".join(map(self._encode, batch)), not isinstance(batch[-1], LastEvent)
                await send({"type": "http.response.body", "body": body, "more_body": has_more})
                batch = await anext(batches, None)
