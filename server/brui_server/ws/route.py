"""The route /ws: admits a socket, joins it to its conversation, and hands on what it sends."""

import asyncio
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, nullcontext
from hashlib import sha256
from weakref import WeakKeyDictionary

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import BaseRoute, WebSocketRoute
from starlette.websockets import WebSocket

from brui.clock import Clock
from brui.config import Configuration
from brui.config.speech import SpeechOptions, TranscribeOptions
from brui.conversation import Assistant, Conversation
from brui.conversation.engines import Engines
from brui.conversation.limits import OverLimit
from brui.conversation.resuming import ResumableConversations
from brui.errors import log_failure
from brui.runtime import Metadata, Runtime
from brui.syrinx import Reasoner, wire
from brui_server.config import ConversationSettings
from brui_server.errors import no_app
from brui_server.guard import Guard
from brui_server.monitor import record_of
from brui_server.shares.pace import REQUEST_S
from brui_server.ws.client_actions import Page
from brui_server.ws.connection import STOPPING, Closing, Connection, over_limit, unauthorised
from brui_server.ws.grants import Grants
from brui_server.ws.inbox import Inbox
from brui_server.ws.webrtc import Calls

_LAST_REPLY_S = 10


class Sockets:
    def __init__(
        self,
        run: Runtime | None,
        reasoner: Reasoner | None,
        guard: Guard,
        grants: Grants,
        settings: ConversationSettings,
        speech: tuple[TranscribeOptions, SpeechOptions],
        clock: Clock,
    ) -> None:
        """`speech` holds where the application has no such section."""
        self._app = app = run.config if run else Configuration()
        self._guard = guard
        self._settings = settings
        self._clock = clock
        self._grants = grants
        self._calls = Calls(self._serve, settings, app.actions)
        self._engines = Engines(app.transcribe or speech[0], app.speech or speech[1], app.tools, app.phrases, clock)
        self.conversations = None
        if reasoner:
            idle_ms = settings.reasoner_timeout_ms + max((action.timeout_ms for action in app.actions), default=0)
            assistant = Assistant(
                reasoner,
                journal=run.journal if run else None,
                store=run.journal.store if run and app.store else None,
                clock=clock,
                speak=self._engines.speak,
                idle_s=idle_ms / 1000,
                delayed_cue_ms=settings.delayed_cue_ms,
                share_of=guard.shares.of,
            )
            self.conversations = ResumableConversations(assistant, settings.max_sockets)
        self._open = 0
        self._client_timeouts_s = [action.timeout_ms / 1000 for action in app.actions if action.type == "client"]
        self._pages: WeakKeyDictionary[Conversation, Page] = WeakKeyDictionary()

    def routes(self) -> list[BaseRoute]:
        return [
            WebSocketRoute("/ws", self._serve),
            self._guard.route("POST", "/v1/grants", self._grants.create),
            self._guard.route("POST", "/v1/webrtc", self._negotiate, admit=self._grants.admit),
        ]

    async def aclose(self) -> None:
        await self._calls.aclose()
        await self._engines.aclose()

    async def _negotiate(self, request: Request) -> Response:
        if not self.conversations:
            raise no_app()
        return await self._calls.negotiate(request)

    async def _serve(self, socket: WebSocket) -> None:
        if not (conversations := self.conversations):
            raise no_app()
        # A browser cannot read a refused handshake, so refusals are close codes.
        await socket.accept()
        client, conversation = Connection(socket, self._guard.access, self._settings, self._app, self._clock), None
        held = ExitStack()
        try:
            async with asyncio.timeout(self._settings.start_timeout_ms / 1000):
                found = await self._admit(client, conversations)
                takes_over = bool(found and found.log.peer)
                held.enter_context(self._place_for(client, replaces_another=takes_over))
                if client.share:
                    await client.share.socket_pace.wait_for(REQUEST_S)
                # Where this fails, so would every turn.
                client.own_locale = (await self._guard.access.for_turn(Metadata(subject=client.subject))).locale
                conversation = found or conversations.new(client.subject)
                await conversations.join(conversation, client)
            await self._converse(client, conversation, resumed=found is not None, took_over=takes_over)
        except Closing as why:
            client.close(why)
        except OverLimit as refusal:
            client.close(over_limit(refusal))
        except Exception as error:
            log_failure("A conversation could not be opened.", error)
            category = "startup_timeout" if isinstance(error, TimeoutError) else "initialization"
            client.close(Closing(1011, "The conversation could not be opened. Try again.", "session", category))
        finally:
            held.close()
            client.close()
            if cause := client.closed.result():
                record_of(socket.scope).error = f"closed_{cause.code}"
            if conversation:
                await conversations.leave(conversation, client)
            await client.drain()
        if conversation:  # a server that is stopping waits for this route, and so for the running actions
            await conversation.turns.done_acting()

    async def _admit(self, client: Connection, conversations: ResumableConversations) -> Conversation | None:
        """Finds out who the client is, and which conversation it resumes. Raises Closing."""
        access, query = self._guard.access, client.socket.query_params
        if token := self._grants.token_of(client.socket):
            if not (grant := self._grants.read(token)):
                raise unauthorised("The token is not valid. Get a new grant.")
            client.grant, client.subject = grant, grant.subject
        elif access.authenticate and access.borrows_cookies(client.socket.headers):
            raise unauthorised("To sign in with cookies, this page's origin has to be listed under `origins`.")
        else:
            client.subject = await client.signed_in_subject()
        found = await conversations.find(client.subject, query.get("sessionId") or query.get("session_id") or "")
        if (grant := client.grant) and grant.expires_at <= self._clock.unix_s():
            is_its_own = found and found.log.grant_id == grant.id
            if not is_its_own or client.time_left_s <= 0:
                raise unauthorised("The token has expired. Get a new grant.")
        client.share = self._guard.shares.of(client.subject)
        return found

    @contextmanager
    def _place_for(self, client: Connection, *, replaces_another: bool) -> Iterator[None]:
        """A socket that is refused takes none, not even for a moment."""
        with client.share.socket(replaces_another=replaces_another) if client.share else nullcontext():
            if self._open >= self._settings.max_sockets:
                text = "The server has too many conversations (conversations.maxSockets). Try again shortly."
                raise Closing(1013, text, category="resource_exhausted")
            self._open += 1
            try:
                yield
            finally:
                self._open -= 1

    async def _converse(
        self, client: Connection, conversation: Conversation, *, resumed: bool, took_over: bool
    ) -> None:
        if conversation.log.peer is not client:  # a later socket has come meanwhile
            return
        ready = {"sessionId": conversation.id, "resumed": resumed, "resumeWindowMs": client.resume_window_ms}
        if client.is_extended:  # by this, a tab tells whether what it has kept is this user's
            ready["user"] = sha256((client.subject or "").encode()).hexdigest()[:16]
            ready |= {"pageTools": self._app.page_tools, "locale": client.own_locale}
        client.send_message(wire.message("ready", **ready, audio=wire.AUDIO_FORMAT))
        conversation.turns.connect(client)
        conversation.turns.show_all()
        conversation.turns.catch_up(took_over=took_over)
        client.tools.serve(self._pages.setdefault(conversation, Page(self._clock, self._client_timeouts_s)))
        inbox = Inbox(client, conversation.turns, self._engines, self._clock)
        reader = asyncio.create_task(inbox.read())
        try:
            if why := await _cause_to_close(client, reader, self._clock):
                last_reply = asyncio.create_task(conversation.turns.settled())
                await self._clock.wait_for_any([last_reply, reader, client.closed], _LAST_REPLY_S)
                last_reply.cancel()
                raise why
            if reader.done():
                reader.result()
        finally:
            reader.cancel()


async def _cause_to_close(client: Connection, reader: asyncio.Task[None], clock: Clock) -> Closing | None:
    """Waits for one. None if the socket ends first."""
    stopping = client.socket.scope.get(STOPPING) or asyncio.Future()
    if await clock.wait_for_any([reader, client.closed, stopping], client.time_left_s):
        return Closing(1001, "The server is stopping.", "session", "network_timeout") if stopping.done() else None
    if not client.is_extended:  # by Syrinx's rules, this ends the conversation too
        client.resume_window_ms = 0
    return Closing(1000, "The connection has reached its greatest age.", category="session_timeout")
