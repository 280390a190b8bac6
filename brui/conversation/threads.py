"""Conversations with clients that hold no connection: each request names its thread, and gets one response."""

import asyncio
import json
from collections.abc import AsyncGenerator, Awaitable, Callable, Sequence
from contextlib import aclosing
from dataclasses import replace
from hashlib import sha256

from brui.config import Configuration
from brui.config.phrases import Phrases
from brui.conversation.assistant import Assistant
from brui.conversation.call_board import POLL_S, CallBoard
from brui.conversation.conversation import Conversation
from brui.conversation.events import TurnRefused
from brui.conversation.limits import OverLimit
from brui.conversation.stored import CONVERSATIONS
from brui.conversation.thread_events import (
    Answer,
    BadRequest,
    Failed,
    Finished,
    LastEvent,
    ThreadEvent,
    ThreadRequest,
    WaitsForClient,
    approval_id,
)
from brui.conversation.thread_turn import COULD_NOT_ANSWER, ThreadTurn
from brui.errors import StoreError, UsageError, log_failure
from brui.runtime import Approval, Metadata
from brui.runtime.inputs import check_id
from brui.runtime.setup.caller_tools import usable_tools
from brui.store import Key

_MAX_RECENT, _MAX_RECENT_BYTES = 256, 128 * 2**10


class Threads:
    def __init__(
        self, assistant: Assistant, config: Configuration, authorise: Callable[[Metadata], Awaitable[Metadata]]
    ) -> None:
        """`authorise` adds what the application says about the user now."""
        self._assistant = assistant
        self._config = config
        self._authorise = authorise
        in_client = [action for action in config.actions if action.type == "client"]
        self._client_actions = {action.name for action in in_client}
        self._client_functions = {name for action in in_client for name in (action.name, action.undo, action.preview)}
        self._turns: dict[Key, list[ThreadTurn]] = {}
        """Those that are at work in this process."""
        self._recent: dict[Key, Conversation] = {}
        """Idle ones, oldest first. Their next request reads only what has changed in the store."""

    async def respond(self, request: ThreadRequest, subject: str | None) -> AsyncGenerator[list[ThreadEvent]]:
        """Batches of events, up to one LastEvent. BadRequest and OverLimit are raised before the first."""
        conversation = self._conversation(request.thread_id, subject)
        try:
            await conversation.log.load()
            last = None if conversation.key in self._turns else await self._join_other_replica(conversation, request)
        except StoreError as error:
            log_failure("A conversation could not be read.", error)
            last = Failed(COULD_NOT_ANSWER, "failed")
        if last:
            yield [last]
            return
        turn = self._waiting_turn(conversation, request) or await self._start(conversation, request)
        async with aclosing(turn.read()) as batches:
            async for batch in batches:
                yield batch

    async def end(self, thread_id: str, metadata: Metadata) -> bool:
        """False if this subject has no such thread."""
        try:
            conversation = self._conversation(thread_id, metadata.subject)
        except BadRequest:
            return False
        await _interrupt(self._turns.get(conversation.key, []))
        return await conversation.end(metadata)

    async def aclose(self) -> None:
        await _interrupt([turn for turns in self._turns.values() for turn in turns])

    def _conversation(self, thread_id: str, subject: str | None) -> Conversation:
        try:
            check_id("The conversation's id", thread_id)
        except UsageError as error:
            raise BadRequest(str(error)) from None
        recent = self._recent.pop(Key(CONVERSATIONS, subject or "", thread_id), None)
        return recent or Conversation(self._assistant, thread_id, subject)

    def _board_of(self, conversation: Conversation) -> CallBoard | None:
        store = self._assistant.store
        return CallBoard(store, conversation.key, self._assistant.clock) if store and self._config.store else None

    async def _join_other_replica(self, conversation: Conversation, request: ThreadRequest) -> LastEvent | None:
        """Hands results to a turn that works there. None once that is over, and its outcome can be read here."""
        while (board := self._board_of(conversation)) and await conversation.is_acting():
            await board.close(request.results)
            calls = await board.open_calls()
            if _has_a_new_sentence(conversation, request):
                await board.close(dict.fromkeys(call.id for call in calls))
                break  # the conversation has to see that it came before any question that is asked there
            if calls:
                return WaitsForClient(calls)
            await self._assistant.clock.sleep(POLL_S)
            await conversation.log.load()
        return None

    def _waiting_turn(self, conversation: Conversation, request: ThreadRequest) -> ThreadTurn | None:
        """The turn that waits for this client's tools, unless the user has moved on."""
        waiting = next((turn for turn in self._turns.get(conversation.key, ()) if turn.waits_for_client), None)
        if waiting:
            waiting.resolve(request.results)
            if _has_a_new_sentence(conversation, request):
                waiting.interrupt()
                return None
        return waiting

    async def _start(self, conversation: Conversation, request: ThreadRequest) -> ThreadTurn:
        # A tool with the name of a declared client function only says that the client can run that.
        offered = [tool for tool in request.tools if tool["name"] not in self._client_functions]
        tools, problems = await usable_tools(self._config, offered) if offered else ([], [])
        own_tools = {tool.name for tool in tools}
        request = replace(request, handlers={*request.handlers, *own_tools})
        turn = ThreadTurn(request, self._client_actions | own_tools, problems, self._board_of(conversation))
        try:
            of_the_client = Metadata(
                subject=conversation.subject, client_tools=turn.handlers, tools=tools, **request.preferences
            )
        except UsageError as error:
            raise BadRequest(str(error)) from None
        metadata = await self._authorise(of_the_client)
        turn.start(_take(turn, conversation, request, metadata, self._config.phrases.for_user(metadata.locale)))
        self._turns.setdefault(conversation.key, []).append(turn)
        turn.task.add_done_callback(lambda _: self._put_away(conversation, turn))
        return turn

    def _put_away(self, conversation: Conversation, turn: ThreadTurn) -> None:
        self._turns[key := conversation.key].remove(turn)
        if not self._turns[key]:
            del self._turns[key]
        if conversation.size <= _MAX_RECENT_BYTES:
            self._recent[key] = conversation
        if len(self._recent) > _MAX_RECENT:
            del self._recent[next(iter(self._recent))]


async def _take(
    turn: ThreadTurn, conversation: Conversation, request: ThreadRequest, metadata: Metadata, phrases: Phrases
) -> LastEvent:
    try:
        if request.answers:
            goes_on = _has_a_new_sentence(conversation, request) or _brought_its_sentence_before(conversation, request)
            last = await _answer(turn, conversation, request, metadata, phrases)
            # A client has to cancel a question to send another sentence. Beside a yes, only the plan runs.
            if not goes_on or any(answer.is_approved for answer in request.answers):
                return last
        return await _say(turn, conversation, request, metadata)
    except UsageError as refusal:
        if isinstance(refusal, OverLimit) and not turn.has_begun:
            raise
        return Failed(str(refusal), "refused")
    except Exception as error:
        log_failure("A turn failed.", error)
        return Failed(COULD_NOT_ANSWER, "failed")


async def _say(turn: ThreadTurn, conversation: Conversation, request: ThreadRequest, metadata: Metadata) -> LastEvent:
    run_id = _id_of_sentence(request)
    if not conversation.has_taken(run_id):
        if not (request.sentence and request.sentence.is_last):
            raise TurnRefused("There is nothing to do: the last message should be a new one from the user.")
        if request.must_answer and (open_ids := await _open_approvals(conversation)):
            raise TurnRefused(f"A question is open. First answer or cancel: {', '.join(open_ids)}.")
    assert request.sentence
    return await turn.follow(conversation.stream(request.sentence.text, replace(metadata, run_id=run_id)))


async def _answer(
    turn: ThreadTurn, conversation: Conversation, request: ThreadRequest, metadata: Metadata, phrases: Phrases
) -> LastEvent:
    answers = sorted(request.answers, key=lambda answer: answer.approval_id)
    given_ids, open_ids = [answer.approval_id for answer in answers], await _open_approvals(conversation)
    run_id: str | None = _id_of_answers(request)
    was_taken = conversation.has_taken(_id_of_answers(request))
    if given_ids == sorted(open_ids):
        if metadata.interaction_mode == "Info" and _approval(answers):
            raise TurnRefused("Nothing can be approved in Info mode.")
        run_id = None if was_taken else run_id  # that turn left the question open, so it is no repeat
    elif not was_taken:
        if open_ids:
            raise TurnRefused(f"Answer each of these once, and nothing else: {', '.join(open_ids)}.")
        if _approval(answers):
            raise TurnRefused(phrases.question_closed)
        return Finished(None)  # cancelling is a client's only way past a question that has expired
    question_id = answers[0].question_id or None
    events = conversation.stream_answer(_approval(answers), replace(metadata, run_id=run_id), question_id=question_id)
    return await turn.follow(events)


async def _open_approvals(conversation: Conversation) -> list[str]:
    question_id, steps = await conversation.open_question()
    return [approval_id(question_id or "", step.id) for step in steps]


def _approval(answers: Sequence[Answer]) -> Approval:
    return [{"id": each.action_id, "arguments": each.arguments} for each in answers if each.is_approved] or False


def _has_a_new_sentence(conversation: Conversation, request: ThreadRequest) -> bool:
    return bool(request.sentence and request.sentence.is_last) and not conversation.has_taken(_id_of_sentence(request))


def _brought_its_sentence_before(conversation: Conversation, request: ThreadRequest) -> bool:
    """It is a retry of answers that came with a new sentence, and not with the one that led to their question."""
    is_last = bool(request.sentence and request.sentence.is_last)
    return is_last and conversation.took_in_order(_id_of_answers(request), _id_of_sentence(request))


def _id_of_answers(request: ThreadRequest) -> str:
    return _run_id(request.thread_id, sorted(request.answers, key=lambda answer: answer.approval_id))


def _id_of_sentence(request: ThreadRequest) -> str:
    """With the text in it, since a client keeps the id of a message that its user edits."""
    return _run_id(request.thread_id, request.sentence and request.sentence[:2])


def _run_id(thread_id: str, said: object) -> str:
    """The same for each delivery of a request, whatever id the client gives to the delivery."""
    return f"turn-{sha256(json.dumps([thread_id, said]).encode()).hexdigest()[:32]}"


async def _interrupt(turns: list[ThreadTurn]) -> None:
    for turn in turns:
        turn.interrupt()
    await asyncio.gather(*(turn.task for turn in turns), return_exceptions=True)
