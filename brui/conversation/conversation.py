"""`brui.Conversation`: one user's turns with an application, kept in its store."""

import asyncio
from collections.abc import AsyncGenerator
from contextlib import AsyncExitStack, aclosing, suppress
from dataclasses import replace
from typing import cast
from uuid import uuid4
from weakref import WeakValueDictionary

from brui.config import Configuration
from brui.config.phrases import Phrases
from brui.conversation.assistant import Assistant
from brui.conversation.events import ConversationEvent, Failure, FromRun, TurnRefused
from brui.conversation.from_brui import RuntimeReasoner
from brui.conversation.replicas import only_delivery
from brui.conversation.stored import CONVERSATIONS, ConversationLog
from brui.conversation.transcript import Transcript
from brui.conversation.turn_taking import TurnTaking
from brui.conversation.turns import StepView, Turn, TurnKind
from brui.conversation.user_input import UserInput
from brui.errors import StoreError, UsageError
from brui.events import ActionState, ActionStatus, Event, ExecutionResult, RunFinished, Text, Usage
from brui.runtime import Approval, Metadata, Runtime
from brui.runtime.inputs import MetadataLike, check_id, check_sentence, context_json, read_options
from brui.runtime.journal.record import Record
from brui.runtime.run.claims import NOT_FOUND, RUN_ID_IS_TAKEN
from brui.runtime.run.confirm import read_approval
from brui.runtime.setup.caller_tools import check_caller_tools
from brui.store import Key, Store
from brui.values import valid_text

_turn_locks: WeakValueDictionary[tuple[asyncio.AbstractEventLoop, Store | None, Key], asyncio.Lock]
_turn_locks = WeakValueDictionary()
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
        self._transcript = Transcript(assistant.journal, subject, self.id)
        self.share = assistant.share_of(subject)
        self.turns = TurnTaking(assistant, self._transcript, self._save, self._drop_if_forgotten, self.share)
        self.log = ConversationLog(self.key, assistant.store, self._transcript, self.turns)
        self._store = assistant.store
        self._clock = assistant.clock
        self._is_a_runtimes = isinstance(assistant.reasoner, RuntimeReasoner)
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
    def size(self) -> int:
        """Of the turns and runs that it has in memory, in bytes of JSON."""
        return sum(turn.size + turn.run_size for turn in self._transcript.turns.values())

    def has_taken(self, turn_id: str) -> bool:
        """As of the last turn or `log.load()`."""
        return turn_id in self._transcript.turns

    def took_in_order(self, *turn_ids: str) -> bool:
        return tuple(id for id in self._transcript.turns if id in turn_ids) == turn_ids

    async def open_question(self) -> tuple[str | None, list[StepView]]:
        """Its id, and the steps that a yes would run. Without a question there are no steps."""
        if not ((last := self._transcript.last) and (question := last.question)):
            return None, []
        await self._transcript.read_runs([question.run_id])
        return question.id, self._transcript.view(last).question or []

    async def is_acting(self) -> bool:
        """Whether a run of its last turn is at work, in any process. As of the last `log.load()`."""
        if not ((last := self._transcript.last) and last.status == "running"):
            return False
        records = [await self._record_of(run_id) for run_id in (*last.continues, last.id)]
        return any(record and record.is_busy for record in records)

    async def end(self, metadata: MetadataLike = None) -> bool:
        """Declines the open question and drops the history. The runs stay in the journal. False if it had no turns."""
        await self.log.load()
        had_turns = not self.is_empty
        self.turns.interrupt()
        await self.turns.settled()
        if self.turns.question:
            with suppress(TurnRefused):  # then it expires
                await self.answer(False, metadata)
        await self.log.end()
        return had_turns

    @property
    def _config(self) -> Configuration:
        return self._transcript.journal.config if self._transcript.journal else Configuration()

    def _checked(self, metadata: MetadataLike) -> Metadata:
        """Mistakes are raised before the turn begins, while the open question still stands."""
        options = read_options(Metadata, metadata)
        if options.subject not in (None, self.subject):
            raise UsageError("A conversation belongs to one subject. Pass it as Conversation(run, id, subject).")
        if options.conversation_history:
            raise UsageError("A conversation keeps its own history. Leave conversation_history out.")
        context_json(options)
        if options.tools:
            check_caller_tools(self._config, options.tools)
        return replace(options, subject=self.subject)

    async def _turn(self, said: UserInput, metadata: Metadata, question_id: str | None = None) -> AsyncGenerator[Event]:
        said = replace(said, turn_id=metadata.run_id or said.turn_id, logs_failure=False)
        caller, phrases = _Caller(metadata), self._config.phrases.for_user(metadata.locale)
        one_caller = _turn_locks.setdefault((asyncio.get_running_loop(), self._store, self.key), asyncio.Lock())
        # What was said while an earlier turn ran cannot be meant for the question that this turn may end with.
        came_early = one_caller.locked()
        async with one_caller, AsyncExitStack() as held:
            self._is_taking_a_turn = True
            try:
                if self._store and metadata.run_id and self._may_run_elsewhere(said.turn_id):
                    await held.enter_async_context(only_delivery(self._store, self.subject, said.turn_id, self._clock))
                await self.log.load()
                self.turns.connect(caller)
                result = await self._earlier_result(metadata.run_id, said.text, phrases) if metadata.run_id else None
                if result is None:
                    taking = self.turns.begin(self._with_question(said, question_id, came_early, phrases), caller)
                    turn = self._transcript.turns[said.turn_id]
                    taking.add_done_callback(lambda _: caller.events.put_nowait(None))
                    while event := await caller.events.get():
                        yield event
                    result = await self._result_of_turn(turn, caller)
                elif result.content:
                    yield Text(result.content)
            except StoreError as error:
                result = ExecutionResult("failed", phrases.unavailable, said.turn_id, str(error))
            finally:
                self.turns.interrupt()
                await self.turns.settled()
                self.turns.connect(None)
                self._is_taking_a_turn = False
        yield RunFinished(result)

    def _may_run_elsewhere(self, turn_id: str) -> bool:
        """On another replica, with no journal to keep it from running here as well."""
        earlier = self._transcript.turns.get(turn_id)
        return bool(self._config.store) and not self._is_a_runtimes and not (earlier and earlier.status == "done")

    def _with_question(self, said: UserInput, question_id: str | None, came_early: bool, phrases: Phrases) -> UserInput:
        if said.kind != "answer":
            return replace(said, known_question=None if came_early else self.turns.delivered_question)
        question = self.turns.question
        is_meant = question is not None and (question_id == question.id if question_id else not came_early)
        if not is_meant:
            raise TurnRefused(phrases.question_closed)
        return replace(said, known_question=question)

    async def _earlier_result(self, run_id: str, text: str, phrases: Phrases) -> ExecutionResult | None:
        """A turn whose `run_id` was used before is not taken again, so a repeated yes answers no later question."""
        taken = ExecutionResult("failed", phrases.nothing_done, run_id, RUN_ID_IS_TAKEN)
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
            return self._result_in_journal(record)
        if earlier.exchanges and not record and (earlier.steps or earlier.continues or earlier.status == "done"):
            return self._result_without_a_run(earlier)
        # A process that dies leaves no notes of what its reasoner's tools have done.
        may_have_acted = earlier.status == "interrupted" and not (self._is_a_runtimes or earlier.exchanges)
        if run_ids and not record and (earlier.status == "done" or may_have_acted):
            return ExecutionResult("failed", phrases.handled_before, run_id, NOT_FOUND)
        self._transcript.drop(earlier)
        return None

    async def _record_of(self, run_id: str) -> Record | None:
        journal = self._transcript.journal
        stored = await journal.open(self._transcript.key_of(run_id)) if journal else None
        return stored.record if stored else None

    def _result_in_journal(self, record: Record) -> ExecutionResult:
        assert self._transcript.journal
        return replace(self._transcript.journal.result_of(record), usage=Usage())  # an earlier result counted it

    def _result_without_a_run(self, turn: Turn) -> ExecutionResult:
        """For a reasoner that is not a runtime."""
        actions = [
            ActionState(step.id, step.action, step.arguments, cast(ActionStatus, step.status), label=step.label)
            for run_id in (*turn.continues, turn.id)
            for step in self._transcript.steps_of(run_id).values()
        ]
        status = "suspended" if turn.question else "cancelled" if turn.status == "interrupted" else turn.status
        question_id = turn.question.id if turn.question else None
        return ExecutionResult(status, turn.reply, turn.id, actions=actions, question_id=question_id)

    async def _result_of_turn(self, turn: Turn, caller: _Caller) -> ExecutionResult:
        result = caller.result
        if caller.failure and not (result and result.error):
            raise caller.failure
        if result is None and (run_ids := turn.runs or turn.continues):  # it asked again, or a reasoner wraps the run
            record = await self._record_of(run_ids[-1])
            result = self._result_in_journal(record) if record else None
        return replace(result or self._result_without_a_run(turn), content=turn.reply)

    async def _drop_if_forgotten(self) -> None:
        if not self._is_taking_a_turn:  # that begins with a load, which has just asked
            with suppress(StoreError):  # without its store, no run begins
                await self.log.drop_if_forgotten()

    async def _save(self) -> None:
        if self.log.peer is None and self._is_taking_a_turn:
            # A held log is never pruned, and a question has to outlast the time to answer it.
            self.log.window_s = self._config.confirm_timeout_ms / 1000 if self.turns.question else 0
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
