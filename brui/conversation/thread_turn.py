"""The work that one request to a thread starts. While it waits for the client's tools, it outlives that request."""

import asyncio
from collections.abc import AsyncGenerator, AsyncIterator, Callable, Collection, Coroutine, Iterator, Mapping
from contextlib import aclosing, asynccontextmanager, nullcontext, suppress
from itertools import groupby
from typing import Any
from uuid import uuid4

from brui.conversation.call_board import CallBoard
from brui.conversation.reasoner import result_text
from brui.conversation.reply import MAX_SHOWN_RESULT_CHARS
from brui.conversation.thread_events import (
    Approval,
    Called,
    ClientCall,
    ClientResult,
    Failed,
    Finished,
    LastEvent,
    Settled,
    ThreadEvent,
    ThreadRequest,
    ToolLeftOut,
    WaitsForAnswers,
    WaitsForClient,
    approval_id,
)
from brui.errors import ActionError, BruiError, OutcomeUnknown, StoreError, log_failure
from brui.events import ActionEvent, ActionProgress, ActionState, Event, ExecutionResult, RunFinished, Text, Thinking
from brui.runtime import Context

COULD_NOT_ANSWER = "The assistant could not answer. Please try again."
_MAX_BATCH = 100
_HOPS = 3
"""The tasks that an event passes on its way from the run."""


class ThreadTurn:
    def __init__(
        self, request: ThreadRequest, client_actions: Collection[str], problems: list[str], board: CallBoard | None
    ) -> None:
        """`problems` are those of the client's tools. There is a `board` where there may be other replicas."""
        self.handlers = {name: self._handler(name) for name in {*request.handlers}}
        self.has_begun = False
        """Some of its response has been read."""
        self._has_reader = False
        self._client_actions = client_actions
        self._board = board
        self._shown = {answer.action_id for answer in request.answers}
        self._results_in_client = request.results.keys() - self._shown
        self._settled: set[str] = set()
        self._running: set[str] = set()
        self._calls: dict[str, tuple[ClientCall, asyncio.Future[ClientResult | None]]] = {}
        self._unread: list[ThreadEvent] = [*map(ToolLeftOut, problems)]
        self._has_news = asyncio.Event()
        self._takes_calls = True
        self.task: asyncio.Task[LastEvent]

    @property
    def waits_for_client(self) -> bool:
        return bool(self._calls) and not self._has_reader

    def start(self, work: Coroutine[Any, Any, LastEvent]) -> None:
        self.task = asyncio.create_task(work)
        self.task.add_done_callback(lambda _: self._has_news.set())

    async def follow(self, events: AsyncGenerator[Event]) -> LastEvent:
        """Passes one turn's events on, and gives its end."""
        is_replay = True
        async with aclosing(events):
            async for event in events:
                is_replay = is_replay and isinstance(event, Text | RunFinished)
                self._take(event)
        assert isinstance(event, RunFinished)
        for state in event.result.actions:
            if state.status != "pending" and (
                state.id in self._shown or (is_replay and state.id not in self._results_in_client)
            ):
                self._settle(state)
        return self._end_of(event.result)

    async def read(self) -> AsyncGenerator[list[ThreadEvent]]:
        """One response, in the batches in which it arises. A reader that leaves early interrupts the turn."""
        self._has_reader, last = True, None
        try:
            while not last:
                await self._has_news.wait()
                await self._let_the_burst_end()
                self._has_news.clear()
                last = self._last_event()
                batch, self._unread = [*_joined(self._unread), *([last] if last else [])], []
                if batch:
                    self.has_begun = True
                    yield batch
        finally:
            self._has_reader = False
            if not last:
                self.interrupt()

    def resolve(self, results: Mapping[str, ClientResult | None]) -> None:
        for call_id in results.keys() & self._calls.keys():
            self._calls.pop(call_id)[1].set_result(results[call_id])
            self._settled.add(call_id)  # the client has its own result
        self._has_news.set()

    def interrupt(self) -> None:
        """A call that the client has not answered may have run there."""
        self._takes_calls = False
        self.task.cancel()
        while self._calls:
            self._calls.popitem()[1][1].set_result(None)

    async def _let_the_burst_end(self) -> None:
        """Events that arrive together go out in one write. It never waits for anything but ready tasks."""
        count = 0
        while count < len(self._unread) < _MAX_BATCH and not self.task.done():
            count = len(self._unread)
            for _ in range(_HOPS):
                await asyncio.sleep(0)

    def _last_event(self) -> LastEvent | None:
        if self.task.done():
            return Failed("The conversation was ended.", "refused") if self.task.cancelled() else self.task.result()
        calls = [call for call, _ in self._calls.values()]
        return WaitsForClient(calls) if calls and not self._running else None

    def _take(self, event: Event) -> None:
        match event:
            case Text() | Thinking() | ActionProgress():
                self._emit(event)
            case ActionEvent("action_start", state) if state.action not in self._client_actions:
                self._running.add(state.id)
                self._show(state)
            case ActionEvent("action_complete" | "action_error", state):
                self._running.discard(state.id)
                self._settle(state)
            case ActionEvent("action_undone", state):
                self._settled.discard(state.id)
                self._settle(state)

    def _show(self, state: ActionState) -> None:
        if state.id not in self._shown:
            self._shown.add(state.id)
            self._emit(Called(state))

    def _settle(self, state: ActionState) -> None:
        if state.id not in self._settled:
            self._settled.add(state.id)
            self._show(state)
            self._emit(Settled(state, result_text(state, MAX_SHOWN_RESULT_CHARS)))

    def _emit(self, event: ThreadEvent) -> None:
        self._unread.append(event)
        self._has_news.set()

    def _end_of(self, result: ExecutionResult) -> LastEvent:
        if result.status == "suspended":
            approvals = [
                Approval(approval_id(result.question_id or "", state.id), state, state.action in self._client_actions)
                for state in result.actions
                if state.status == "pending"
            ]
            return WaitsForAnswers(result.content, approvals) if approvals else Finished(result)
        # An action that fails is an outcome, which the reply reports.
        if result.status == "failed" and all(state.status in ("skipped", "declined") for state in result.actions):
            log_failure("A turn failed.", BruiError(result.error))
            return Failed(result.content or COULD_NOT_ANSWER, "failed")
        return Finished(result)

    async def _result_of(self, call: ClientCall) -> ClientResult | None:
        """None if the client may have run it, and gives no result."""
        async with self._posted(call, self._board) if self._board else nullcontext():
            if not self._takes_calls:
                raise ActionError("The page was closed first.")
            answered: asyncio.Future[ClientResult | None] = asyncio.get_running_loop().create_future()
            self._calls[call.id] = call, answered
            self._has_news.set()
            try:
                return await asyncio.shield(answered)
            finally:
                self._calls.pop(call.id, None)

    @asynccontextmanager
    async def _posted(self, call: ClientCall, board: CallBoard) -> AsyncIterator[None]:
        """If the store fails, the result can still come to this replica."""

        async def take_result_from_another_replica() -> None:
            with suppress(StoreError):
                self.resolve({call.id: await board.result_of(call)})

        with suppress(StoreError):
            await board.post(call)
        watcher = asyncio.create_task(take_result_from_another_replica())
        try:
            yield
        finally:
            watcher.cancel()
            with suppress(StoreError):
                await board.close({call.id: None})

    def _handler(self, name: str) -> Callable[..., Any]:
        # A parameter with the name of one of the tool's arguments would receive only that one.
        async def handler(all_arguments_: dict[str, Any], context_: Context) -> Any:
            # A preview or an undo has the id of its action.
            call_id = context_.action_id if name in self._client_actions else uuid4().hex
            result = await self._result_of(ClientCall(call_id, name, all_arguments_))
            if result is None:
                raise OutcomeUnknown
            if result.error is not None:
                raise ActionError(result.error)
            return result.value

        return handler


def _joined(events: list[ThreadEvent]) -> Iterator[ThreadEvent]:
    for kind, neighbours in groupby(events, type):
        if kind in (Text, Thinking):
            yield kind("".join(each.text for each in neighbours if isinstance(each, Text | Thinking)))
        else:
            yield from neighbours
