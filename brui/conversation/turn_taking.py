"""One conversation with any Reasoner. It owns the history, and takes the turns one at a time."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import dataclass, field, replace
from typing import Any, Protocol

from brui.config.phrases import Phrases
from brui.conversation.answers import is_yes, may_be_misheard
from brui.conversation.attempts import drive
from brui.conversation.notes import Notes
from brui.conversation.playout import Say
from brui.conversation.reasoner import Reasoner, ReasonerTurn, Resume, TextDelta
from brui.conversation.reply import Reply, log_failure
from brui.conversation.timing import Timing, waterfall
from brui.conversation.turns import Kind, Question, Turn, Turns, new_turn_id
from brui.events import RunFinished
from brui.runtime import Metadata
from brui.syrinx import wire
from brui.syrinx.wire import BadMessage, Json

MAX_WAITING_TURNS = 64


class Peer(Protocol):
    """The client at the other end of one socket."""

    def send(self, message: Json | bytes) -> bool:
        """Never waits. False once the socket is closed."""

    def metadata(self) -> Metadata:
        """For a turn that begins now. Raises BadMessage if none may."""

    def wants_audio(self, kind: Kind) -> bool: ...


@dataclass(frozen=True, slots=True)
class Request:
    kind: Kind
    text: str = ""
    id: str = field(default_factory=new_turn_id)
    timing: Timing = field(default_factory=Timing)
    knows: Question | None = None
    """The question that had been delivered when the user began."""
    approval: Any = None
    undo: str | None = None

    def resume(self, question: Question) -> Resume:
        answer = self.approval if self.kind == "answer" else self.text
        return Resume(question.run_id, answer if self.knows is question else False, question.id)


async def _keep_in_memory() -> None:
    pass


class Bridge:
    def __init__(
        self,
        reasoner: Reasoner,
        *,
        say: Say | None = None,
        save: Callable[[], Awaitable[None]] = _keep_in_memory,
        idle_s: float = 120,
        delayed_cue_ms: int = 2000,
    ) -> None:
        """`save` is called whenever `turns.changed` should be made durable."""
        self.turns = Turns()
        self.peer: Peer | None = None
        self._reasoner = reasoner
        self._phrases: Phrases | None = getattr(reasoner, "phrases", None)
        self._say = say
        self._save = save
        self._idle_s = idle_s
        self._delayed_cue_ms = delayed_cue_ms
        self._replies: dict[str, Reply] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._approving = ""
        """The id of the last turn, if that is a yes to a question."""
        self._early: ReasonerTurn | None = None
        """A turn that is not confirmed yet, with what the reasoner has `prepared` for it."""

    @property
    def is_busy(self) -> bool:
        """A reply is being made or spoken."""
        return any(reply.is_busy for reply in self._replies.values())

    @property
    def is_planning(self) -> bool:
        """A preparation is under way, and has nothing yet that a turn could use."""
        return self._early is not None and not getattr(self._early.prepared, "has_output", True)

    @property
    def acts_on_a_yes(self) -> bool:
        reply = self._replies.get(self._approving)
        return reply is not None and reply.turn.status == "running"

    @property
    def question(self) -> Question | None:
        last = self.turns.before()
        return last.question if last else None

    @property
    def delivered_question(self) -> Question | None:
        return self.question if self.question and self.question.delivered else None

    def repeats_the_yes(self, text: str) -> bool:
        """People say yes twice, and the second must not stop what the first has started."""
        reply = self._replies.get(self._approving)
        return reply is not None and reply.is_busy and not reply.turn.question and self._is_yes(text)

    def works_on(self, turn_id: str) -> bool:
        return turn_id in self._tasks

    def send(self, message: Json | bytes) -> bool:
        return self.peer is not None and self.peer.send(message)

    def connect(self, peer: Peer | None) -> None:
        """Running turns go on, and their output follows the conversation to its new socket."""
        self.discard_preparation()
        for reply in self._replies.values():
            reply.has_gap = reply.has_gap or bool(reply.turn.reply)
        self.peer = peer
        if peer is None:
            return
        peer.send(wire.message("brui_conversation", turns=list(map(self.turns.view, self.turns.by_id.values()))))
        for turn in self.turns.by_id.values():
            if turn.status == "running" and not self.works_on(turn.id):
                self._in_order(turn.id, self._recover(turn, peer.metadata()))

    def begin(self, request: Request, peer: Peer) -> None:
        """Starts a turn, and supersedes the one before it."""
        if len(self._tasks) >= MAX_WAITING_TURNS:
            raise BadMessage(f"{MAX_WAITING_TURNS} turns are waiting. Wait for a reply before sending more.")
        metadata = replace(peer.metadata(), run_id=request.id)
        if self.repeats_the_yes(request.text):
            self._acknowledge(request)
            self._in_order(request.id, self._end_unanswered(request))
            return
        self.interrupt()
        approves = request.knows and request.knows is self.question and (request.approval or self._is_yes(request.text))
        self._approving = request.id if approves else ""
        turn, earlier = Turn(request.id, request.kind, request.text), self.turns.before()
        self.turns.add(turn)
        if earlier and earlier.question:
            self._show(earlier)
        self._acknowledge(request)
        self._show(turn)
        say = self._say if peer.wants_audio(request.kind) else None
        notes = Notes(turn, self.turns, self.send)
        reply = self._replies[turn.id] = Reply(turn, notes, self.send, request.timing, say, self._delayed_cue_ms)
        early, self._early = self._early, None
        self._in_order(turn.id, self._take_turn(reply, request, metadata, early))

    def answer(self, turn_id: str, approval: Any, peer: Peer) -> None:
        """From a card, which shows the question whether or not it was heard."""
        last = self.turns.before()
        if not (last and last.id == turn_id and last.question):
            raise BadMessage("That question is no longer open.")
        self.begin(Request("answer", knows=last.question, approval=approval), peer)

    def undo(self, turn_id: str, peer: Peer) -> None:
        if not ((turn := self.turns.by_id.get(turn_id)) and turn.undoable):
            raise BadMessage("That turn has nothing to undo.")
        self.begin(Request("undo", undo=turn_id), peer)

    def interrupt(self, turn_id: str | None = None) -> None:
        for reply in self._replies.values():
            if turn_id in (None, reply.turn.id):
                reply.interrupt()

    def hold_speech(self) -> None:
        for reply in self._replies.values():
            if reply.playout:
                reply.playout.hold()

    def progress(self, report: wire.Progress) -> None:
        reply = self._replies.get(report.context_id or next(reversed(self._replies), ""))
        if reply and reply.playout and not reply.signal.is_set():
            reply.playout.progress(report.played_out_ms, complete=report.complete)

    async def prepare(self, text: str, peer: Peer) -> None:
        """Lets the reasoner start on a sentence that may be unfinished."""
        await self.settled()
        self.discard_preparation()
        if (prepare := getattr(self._reasoner, "prepare", None)) and not self.question:
            try:
                with suppress(BadMessage):  # the turn itself will say so
                    turn = ReasonerTurn(text, self.turns.history(), metadata=peer.metadata())
                    self._early = replace(turn, prepared=prepare(turn))
            except Exception as error:
                log_failure("The reasoner could not prepare a turn.", error)

    def discard_preparation(self) -> None:
        early, self._early = self._early, None
        _discard(early)

    async def settled(self) -> None:
        """Returns once every turn is over, its speech included."""
        if self._tasks:
            await asyncio.wait(self._tasks.values())

    async def done_acting(self) -> None:
        """Returns once every turn's outcome is saved. Its speech may go on."""
        for reply in list(self._replies.values()):
            await reply.text_ended.wait()

    def _is_yes(self, text: str) -> bool:
        return self._phrases is not None and is_yes(text, self._phrases)

    def _acknowledge(self, request: Request) -> None:
        if request.text:
            self.send(wire.message("stt_output", turnId=request.id, transcript=request.text))
        self.send(wire.message("turn_complete", turnId=request.id, transcript=request.text))

    async def _end_unanswered(self, request: Request) -> None:
        end = wire.message("agent_end", turnId=request.id)
        for message in (end, *wire.silent_end(request.id), request.timing.metrics(request.id)):
            self.send(message)

    def _in_order(self, turn_id: str, work: Coroutine[Any, Any, None]) -> None:
        """A turn waits for the one before it, so that its history holds every action that has run."""
        earlier = list(self._tasks.values())[-1:]

        async def after_earlier() -> None:
            try:
                if earlier:
                    await asyncio.wait(earlier)
                await work
            except Exception as error:
                log_failure("A turn failed unexpectedly.", error)
                self.send(wire.error("The turn failed.", "bridge.error", turn_id=turn_id))
                self.interrupt(turn_id)
            finally:
                work.close()
                if reply := self._replies.pop(turn_id, None):
                    reply.text_ended.set()
                del self._tasks[turn_id]

        self._tasks[turn_id] = asyncio.create_task(after_earlier())

    async def _take_turn(self, reply: Reply, request: Request, metadata: Metadata, early: ReasonerTurn | None) -> None:
        question, phrases = self._take_question(reply.turn), self._phrases
        may_ask_again = question and question is request.knows and request.kind == "spoken" and not question.asked_again
        if question and phrases and may_ask_again and may_be_misheard(request.text, phrases):
            _discard(early)
            reply.ask_again(question, phrases.ask_again)
        else:
            resume = request.resume(question) if question else None
            await self._think(
                reply, ReasonerTurn(request.text, (), reply.signal, resume, metadata, undo=request.undo), early
            )
        await self._end_turn(reply)

    def _take_question(self, turn: Turn) -> Question | None:
        earlier = self.turns.before(turn)
        if not (earlier and (question := earlier.question)):
            return None
        earlier.question = None
        self.turns.change(earlier)
        return question

    async def _think(self, reply: Reply, asked: ReasonerTurn, early: ReasonerTurn | None) -> None:
        reply.turn.continues = [run_id for run_id in (asked.resume and asked.resume.run_id, asked.undo) if run_id]
        await self._saved(reply.turn)
        asked = replace(asked, messages=self.turns.history(), on_event=reply.notes.event)
        if early and _what_is_asked(early) == _what_is_asked(asked):
            asked = replace(asked, prepared=early.prepared)
        else:
            _discard(early)
        ending = await drive(self._reasoner, asked, reply.take, self._idle_s)
        _discard(asked)
        reply.end_thinking(ending)

    async def _end_turn(self, reply: Reply) -> None:
        """Each end is saved before it is announced, so that what a client was told survives this process."""
        turn = reply.turn
        if reply.playout:
            reply.playout.flush()
        else:
            reply.settle()
        await self._saved(turn)
        self._show_with_its_runs(turn)
        reply.end_text()
        if reply.playout:
            await reply.playout.finish()
            reply.settle()
            if turn.question or reply.signal.is_set():
                await self._saved(turn)
        if metrics := await reply.end():
            turn.waterfall = waterfall(metrics)
        self.turns.changed[turn.id] = turn
        self._show(turn)

    async def _recover(self, turn: Turn, metadata: Metadata) -> None:
        """Another process began this turn, and may have died. What its actions did belongs in the history."""
        notes = Notes(turn, self.turns, self.send)
        recover = getattr(self._reasoner, "recover", None)
        for run_id in [*turn.continues, turn.id]:
            if recover and (result := await recover(run_id, metadata)):
                notes.event(RunFinished(result))
                turn.reply = "" if turn.kind == "undo" else result.content
                turn.question = Question(run_id, result.question_id) if result.status == "suspended" else None
        notes.part(TextDelta(turn.reply))
        notes.close(is_waiting=bool(turn.question))
        turn.status = "interrupted"
        await self._saved(turn)
        self._show_with_its_runs(turn)

    async def _saved(self, turn: Turn) -> None:
        self.turns.change(turn)
        await self._save()

    def _show_with_its_runs(self, turn: Turn) -> None:
        for run_id in turn.continues:
            if earlier := self.turns.by_id.get(run_id):
                self._show(earlier)
        self._show(turn)

    def _show(self, turn: Turn) -> None:
        self.send(wire.message("brui_turn", turn=self.turns.view(turn)))


def _what_is_asked(turn: ReasonerTurn) -> tuple[object, ...]:
    return turn.user_text, turn.messages, turn.resume, turn.metadata.context, turn.metadata.interaction_mode


def _discard(turn: ReasonerTurn | None) -> None:
    if turn and turn.prepared:
        turn.prepared.discard()
