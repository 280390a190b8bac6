"""`brui.Conversation`: one user's turns with an application, kept in its store."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import aclosing
from dataclasses import replace
from uuid import uuid4
from weakref import WeakValueDictionary

from brui.conversation.assistant import Assistant
from brui.conversation.events import ConversationEvent, Failure, FromRun, TurnRefused
from brui.conversation.stored import CONVERSATIONS, ConversationLog
from brui.conversation.transcript import Transcript
from brui.conversation.turn_taking import TurnTaking, UserInput
from brui.conversation.turns import Turn, TurnKind
from brui.errors import StoreError, UsageError
from brui.events import Event, ExecutionResult, RunFinished, Text
from brui.runtime import Approval, Metadata, Runtime
from brui.runtime.inputs import MetadataLike, check_id, check_sentence, context_json, read_options
from brui.runtime.journal.record import Record
from brui.runtime.journal.storage import Journal
from brui.runtime.run.claims import NOT_FOUND, RUN_ID_IS_TAKEN
from brui.runtime.run.confirm import read_approval
from brui.store import Key
from brui.values import valid_text

_turn_locks: WeakValueDictionary[tuple[asyncio.AbstractEventLoop, Journal, Key], asyncio.Lock] = WeakValueDictionary()
"""Shared by the objects of one conversation, since a chat bot makes a new one for each message."""


class Conversation:
    """Keeps the history, and takes a yes as the answer to the open question.

    A program calls `say`, `answer` or their streamed forms. A protocol connects a peer to `turns`.
    """

    def __init__(self, run: Runtime | Assistant, id: str | None = None, subject: str | None = None) -> None:
        """With the `id` and `subject` of an earlier one, it goes on with that, in any process on the same store."""
        if not isinstance(run, Runtime | Assistant):
            raise UsageError(f"A Conversation needs the result of brui.Setup, not {type(run).__name__}.")
        for name, value in (("id", id), ("subject", subject)):
            if value is not None:
                check_id(name, value)
        assistant = run if isinstance(run, Assistant) else Assistant.of(run)
        self.id = id or f"session-{uuid4()}"
        self.subject = subject
        self.key = Key(CONVERSATIONS, subject or "", self.id)
        self._transcript = Transcript(assistant.journal, subject)
        self.share = assistant.share_of(subject)
        self.turns = TurnTaking(assistant, self._transcript, self._save, self.share)
        self.log = ConversationLog(self.key, assistant.store, self._transcript, self.turns.works_on)
        self._is_taking_a_turn = False

    async def say(self, text: str, metadata: MetadataLike = None) -> ExecutionResult:
        """One turn. As in a run, failures of the model, an action or the store come back in the result."""
        return await _result_of(self.stream(text, metadata))

    def stream(self, text: str, metadata: MetadataLike = None, *, spoken: bool = False) -> AsyncGenerator[Event]:
        """The turn's events, with one RunFinished at their end. Closing the stream interrupts the turn.

        `spoken` says that a recogniser wrote the text, so that a lone unclear answer is asked about once.
        """
        check_sentence(text)
        return self._turn(UserInput("spoken" if spoken else "typed", valid_text(text)), self._checked(metadata))

    async def answer(
        self, approve: Approval, metadata: MetadataLike = None, *, question_id: str | None = None
    ) -> ExecutionResult:
        """Answers the open question as a button does. Raises UsageError if none is open, or another than this."""
        return await _result_of(self.stream_answer(approve, metadata, question_id=question_id))

    def stream_answer(
        self, approve: Approval, metadata: MetadataLike = None, *, question_id: str | None = None
    ) -> AsyncGenerator[Event]:
        read_approval(approve)
        return self._turn(UserInput("answer", approval=approve), self._checked(metadata), question_id)

    @property
    def is_empty(self) -> bool:
        return not self._transcript.turns

    @property
    def _journal(self) -> Journal:
        assert self._transcript.journal, "only a conversation with a runtime gives results"
        return self._transcript.journal

    def _checked(self, metadata: MetadataLike) -> Metadata:
        """Mistakes are raised before the turn begins, while the open question still stands."""
        options = read_options(Metadata, metadata)
        if options.subject not in (None, self.subject):
            raise UsageError("A conversation belongs to one subject. Pass it as Conversation(run, id, subject).")
        if options.conversation_history:
            raise UsageError("A conversation keeps its own history. Leave conversation_history out.")
        context_json(options)
        return replace(options, subject=self.subject)

    async def _turn(self, said: UserInput, metadata: Metadata, question_id: str | None = None) -> AsyncGenerator[Event]:
        said = replace(said, turn_id=metadata.run_id or said.turn_id, logs_failure=False)
        caller = _Caller(metadata)
        one_caller = _turn_locks.setdefault((asyncio.get_running_loop(), self._journal, self.key), asyncio.Lock())
        # What was said while an earlier turn ran cannot be meant for the question that this turn may end with.
        came_early = one_caller.locked()
        async with one_caller:
            self._is_taking_a_turn = True
            try:
                await self.log.load()
                self.turns.connect(caller)
                result = await self._earlier_result(metadata.run_id, said.text) if metadata.run_id else None
                if result is None:
                    taking = self.turns.begin(self._with_question(said, question_id, came_early), caller)
                    turn = self._transcript.turns[said.turn_id]
                    taking.add_done_callback(lambda _: caller.events.put_nowait(None))
                    while event := await caller.events.get():
                        yield event
                    result = await self._result_of_turn(turn, caller)
                elif result.content:
                    yield Text(result.content)
            except StoreError as error:
                result = ExecutionResult("failed", self._journal.config.phrases.unavailable, said.turn_id, str(error))
            finally:
                self.turns.interrupt()
                await self.turns.settled()
                self.turns.connect(None)
                self._is_taking_a_turn = False
        yield RunFinished(result)

    def _with_question(self, said: UserInput, question_id: str | None, came_early: bool) -> UserInput:
        if said.kind != "answer":
            return replace(said, known_question=None if came_early else self.turns.delivered_question)
        question = self.turns.question
        is_meant = question is not None and (question_id == question.id if question_id else not came_early)
        if not is_meant:
            raise TurnRefused("That question is no longer open.")
        return replace(said, known_question=question)

    async def _earlier_result(self, run_id: str, text: str) -> ExecutionResult | None:
        """A turn whose `run_id` was used before is not taken again, so a repeated yes answers no later question."""
        taken = ExecutionResult("failed", self._journal.config.phrases.nothing_done, run_id, RUN_ID_IS_TAKEN)
        if run_id not in self._transcript.turns:
            elsewhere = await self._record_of(run_id)
            return taken if elsewhere and elsewhere.request.text != text else None
        await self.turns.settled()
        earlier = self._transcript.turns[run_id]
        if earlier.text != text:
            return taken
        run_ids = earlier.runs or earlier.continues
        record = await self._record_of(run_ids[-1]) if run_ids else None
        if record and not (record.key.id == run_id and record.may_run_again):
            return self._journal.result_of(record)
        if run_ids and not record and earlier.status == "done":
            return ExecutionResult("failed", self._journal.config.phrases.handled_before, run_id, NOT_FOUND)
        self._transcript.drop(earlier)
        return None

    async def _record_of(self, run_id: str) -> Record | None:
        stored = await self._journal.open(self._transcript.key_of(run_id))
        return stored.record if stored else None

    async def _result_of_turn(self, turn: Turn, caller: _Caller) -> ExecutionResult:
        result = caller.result
        if caller.failure and not (result and result.error):
            raise caller.failure
        if result is None and turn.question:  # it only asked again
            record = await self._record_of(turn.question.run_id)
            result = self._journal.result_of(record) if record else None
        return replace(result or ExecutionResult("failed", "", turn.id, NOT_FOUND), content=turn.reply)

    async def _save(self) -> None:
        if self.log.peer is None and self._is_taking_a_turn:
            # A held log is never pruned, and a question has to outlast the time to answer it.
            self.log.window_s = self._journal.config.confirm_timeout_ms / 1000 if self.turns.question else 0
        await self.log.save()


class _Caller:
    """The peer of one `say`."""

    shows_cards = False

    def __init__(self, metadata: Metadata) -> None:
        self.events: asyncio.Queue[Event | None] = asyncio.Queue()
        self.result: ExecutionResult | None = None
        self.failure: Exception | None = None
        self._metadata = metadata

    def send(self, event: ConversationEvent) -> bool:
        match event:
            case FromRun(event=RunFinished(result)):
                self.result = result
            case FromRun(event=of_the_run):
                self.events.put_nowait(of_the_run)
            case Failure(cause=cause):
                self.failure = cause
        return True

    def metadata(self) -> Metadata:
        return self._metadata

    async def authorise(self, metadata: Metadata) -> Metadata:
        return metadata

    def wants_audio(self, kind: TurnKind) -> bool:
        return False


async def _result_of(events: AsyncGenerator[Event]) -> ExecutionResult:
    async with aclosing(events):
        last = [event async for event in events][-1]
    assert isinstance(last, RunFinished)
    return last.result
