"""Takes a conversation's turns one at a time: begins each, runs it after the one before, and ends it."""

import asyncio
from collections.abc import Awaitable, Callable, Coroutine
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any

from brui.config.phrases import Phrases
from brui.conversation.answering import Answering
from brui.conversation.assistant import Assistant
from brui.conversation.attempts import drive
from brui.conversation.catching_up import CatchingUp
from brui.conversation.events import (
    ConversationEvent,
    Failure,
    Joined,
    Peer,
    StepChanged,
    TextEnded,
    TurnBegan,
    TurnChanged,
    TurnEnded,
    TurnMeasured,
    TurnRefused,
)
from brui.conversation.from_brui import RuntimeReasoner
from brui.conversation.limits import OverLimit, Share
from brui.conversation.reasoner import Error, LastPart, ReasonerTurn, Resume, Suspended
from brui.conversation.replicas import is_first_answer
from brui.conversation.reply import TurnReply
from brui.conversation.transcript import MAX_TURNS, Transcript
from brui.conversation.turns import Question, Timing, Turn, TurnView, new_turn_id
from brui.conversation.user_input import UserInput
from brui.errors import StoreError, log_failure
from brui.inference.metering import counted_by
from brui.runtime import Metadata
from brui.runtime.journal.messages import HISTORY_RUNS
from brui.tracing import conversation_id

MAX_WAITING_TURNS = 64


class TurnTaking:
    """What a protocol calls. No method waits for a reply: that arrives at the peer, as events."""

    def __init__(
        self,
        assistant: Assistant,
        transcript: Transcript,
        save: Callable[[], Awaitable[None]],
        drop_if_forgotten: Callable[[], Awaitable[None]],
        share: Share | None,
    ) -> None:
        """`save` makes the transcript's unsaved turns durable."""
        self._assistant = assistant
        self._transcript = transcript
        self._save = save
        self._drop_if_forgotten = drop_if_forgotten
        self._share = share
        self._meter = share.spend_tokens if share else None
        self._peer: Peer | None = None
        self._replies: dict[str, TurnReply] = {}
        self._tasks: dict[str, asyncio.Task[None]] = {}
        self._catching_up = CatchingUp(transcript, self.send)
        self._answering = Answering(assistant.phrases, transcript, partial(self.refresh, HISTORY_RUNS))
        self._approving_turn_id = ""
        """The last turn, if that is a yes to a question."""
        self._prepared_turn: ReasonerTurn | None = None

    @property
    def is_busy(self) -> bool:
        """A reply is being made or spoken."""
        return any(reply.is_busy for reply in self._replies.values())

    @property
    def is_planning(self) -> bool:
        """A preparation is under way, and has nothing yet that a turn could use."""
        return self._prepared_turn is not None and not getattr(self._prepared_turn.prepared, "has_output", True)

    @property
    def acts_on_a_yes(self) -> bool:
        reply = self._replies.get(self._approving_turn_id)
        return reply is not None and reply.turn.status == "running"

    @property
    def question(self) -> Question | None:
        last = self._transcript.last
        return last.question if last else None

    @property
    def delivered_question(self) -> Question | None:
        return self.question if self.question and self.question.delivered else None

    @property
    def readable_question(self) -> Question | None:
        """The one that a typed answer can be meant for."""
        return self.question if self.question and self.question.is_on_a_card else self.delivered_question

    def repeats_the_yes(self, text: str) -> bool:
        """People say yes twice, and the second must not stop what the first has started."""
        reply = self._replies.get(self._approving_turn_id)
        return reply is not None and reply.is_busy and not reply.turn.question and self._answering.is_yes(text)

    def works_on(self, turn_id: str) -> bool:
        return turn_id in self._tasks

    def send(self, event: ConversationEvent) -> bool:
        if self._peer is not None and self._peer.send(event):
            return True
        self._catching_up.keep(event)
        return False

    def connect(self, peer: Peer | None) -> None:
        """Running turns go on, and their output follows the conversation to its new peer."""
        self.discard_preparation()
        for reply in self._replies.values():
            reply.has_gap = reply.has_gap or bool(reply.turn.reply)
        self._peer = peer
        if peer:
            for turn in self._transcript.turns.values():
                if turn.status == "running" and not self.works_on(turn.id):
                    self._in_order(turn.id, self._recover(turn))
            if peer.shows_cards and self._transcript.runs_whose_undo_may_lapse():
                self._in_order(new_turn_id(), self._review_undos(peer))

    def show_all(self) -> None:
        views = list(map(self._transcript.view, self._transcript.turns.values()))
        if self.send(Joined(views, self._transcript.results())) and views:
            self._note_card(views[-1])

    def catch_up(self, *, took_over: bool) -> None:
        """For a remote peer that has just connected."""
        if self._peer and (last := self._transcript.last):
            is_running = last.id in self._replies
            recovery = None if is_running else self._tasks.get(last.id)
            self._catching_up.tell(last, self._peer, recovery, is_running=is_running, took_over=took_over)

    def begin(self, said: UserInput, peer: Peer) -> asyncio.Task[None]:
        """Starts a turn, and supersedes the one before it. Raises TurnRefused."""
        if len(self._tasks) >= MAX_WAITING_TURNS:
            raise TurnRefused(f"{MAX_WAITING_TURNS} turns are waiting. Wait for a reply before sending more.")
        if said.turn_id in self._transcript.turns or self.works_on(said.turn_id):
            raise TurnRefused("A turn with that id has been taken already.")
        if self._share:
            self._share.check_turn(is_an_answer=self._answering.only_answers(said, self.question))
        metadata = replace(peer.metadata(), run_id=said.turn_id)
        if self._share:
            self._share.count_turn()
        timing = Timing(self._assistant.clock.unix_ms(), said.speech_end_ms)
        is_yes = self._answering.is_yes(said.text)
        if self.repeats_the_yes(said.text) or (is_yes and said.is_early and not self.question):
            self.send(TurnBegan(said.turn_id, said.text))
            return self._in_order(said.turn_id, self._end_without_reply(said.turn_id, timing))
        self.interrupt_for(said.text)
        answers_the_question = said.known_question is not None and said.known_question is self.question
        approves = answers_the_question and (said.approval or is_yes)
        self._approving_turn_id = said.turn_id if approves else ""
        turn, earlier = Turn(said.turn_id, said.kind, said.text), self._transcript.last
        was_asking = earlier and (earlier.question or self._transcript.view(earlier).options)
        self._transcript.add(turn)
        if earlier and was_asking:
            self._show(earlier)
        self.send(TurnBegan(turn.id, turn.text))
        self._show(turn)
        aloud = peer.wants_audio(said.kind)
        reply = TurnReply(turn, timing, self._assistant, self._transcript, self.send, self._share, aloud=aloud)
        self._replies[turn.id] = reply
        prepared, self._prepared_turn = self._prepared_turn, None
        return self._in_order(turn.id, self._take_turn(reply, said, peer, metadata, prepared))

    def answer(self, turn_id: str, approval: Any, peer: Peer) -> None:
        """From a card, which shows the question whether or not it was heard."""
        last = self._transcript.last
        if not (last and last.id == turn_id and last.question):
            raise TurnRefused((self._answering.phrases or Phrases()).question_closed)
        self.begin(UserInput("answer", known_question=last.question, approval=approval), peer)

    async def undo(self, turn_id: str, peer: Peer) -> None:
        await self.refresh()
        if not any(step.undoable for step in self._transcript.steps_of(turn_id).values()):
            raise TurnRefused("That turn has nothing to undo.")
        self.begin(UserInput("undo", undo=turn_id), peer)

    def interrupt(self, turn_id: str | None = None) -> None:
        for reply in self._replies.values():
            if turn_id in (None, reply.turn.id):
                reply.interrupt()

    def interrupt_for(self, text: str) -> None:
        """A yes that comes while a request is still being worked on waits for it, and does not cancel it."""
        is_thinking = any(reply.is_busy and not reply.text_ended.is_set() for reply in self._replies.values())
        is_yes = self._answering.is_yes(text) or (self.acts_on_a_yes and self._answering.adds_to_a_yes(text))
        if not (is_thinking and is_yes):
            self.interrupt()

    def hold_speech(self) -> None:
        for reply in self._replies.values():
            if reply.playout:
                reply.playout.hold()

    def report_playout(self, turn_id: str | None, played_ms: float, *, complete: bool) -> None:
        """How much of a turn's audio the peer has played. Without an id, of the latest."""
        reply = self._replies.get(turn_id or next(reversed(self._replies), ""))
        if reply and reply.playout and not reply.signal.is_set():
            reply.playout.progress(played_ms, complete=complete)

    async def refresh(self, latest: int = MAX_TURNS) -> None:
        """Shows what has become of earlier turns' runs."""
        for event in await self._transcript.refresh(latest):
            self.send(event)

    async def check_question(self) -> None:
        """Shows if the open question has expired, or was answered elsewhere."""
        if self.question and not self._tasks and self._transcript.is_open(self.question):
            await self.refresh(1)

    async def prepare(self, text: str, peer: Peer) -> None:
        """Lets the reasoner start on a sentence that may be unfinished."""
        await self.settled()
        await self.refresh(HISTORY_RUNS)
        self.discard_preparation()
        if (prepare := getattr(self._assistant.reasoner, "prepare", None)) and not self.question:
            try:
                with suppress(TurnRefused), counted_by(self._meter):  # the turn itself will tell of a refusal
                    if self._share:
                        self._share.check_turn()
                    metadata = await peer.authorise(peer.metadata())  # it settles the tools and the instructions
                    await self._drop_if_forgotten()
                    self.discard_preparation()
                    turn = ReasonerTurn(text, self._transcript.history(), metadata=metadata)
                    self._prepared_turn = replace(turn, prepared=prepare(turn))
            except Exception as error:
                log_failure("The reasoner could not prepare a turn.", error)

    def discard_preparation(self) -> None:
        prepared, self._prepared_turn = self._prepared_turn, None
        _discard(prepared)

    async def settled(self) -> None:
        """Returns once every turn is over, its speech included."""
        if self._tasks:
            await asyncio.wait(self._tasks.values())

    async def done_acting(self) -> None:
        """Returns once every turn's outcome is saved. Its speech may go on."""
        for reply in list(self._replies.values()):
            await reply.text_ended.wait()

    def _in_order(self, turn_id: str, work: Coroutine[Any, Any, None]) -> asyncio.Task[None]:
        """A turn waits for the one before it, so that its history holds every action that has run."""
        earlier = list(self._tasks.values())[-1:]

        async def after_earlier() -> None:
            conversation_id.set(self._transcript.conversation_id)
            try:
                if earlier:
                    await asyncio.wait(earlier)
                await work
            except Exception as error:
                log_failure("A turn failed unexpectedly.", error)
                self.send(Failure(turn_id, "turn", "The turn failed.", error))
                self.interrupt(turn_id)
                if turn := self._transcript.turns.get(turn_id):  # or a client would wait for its end for ever
                    self._show(turn)
            finally:
                work.close()
                if reply := self._replies.pop(turn_id, None):
                    reply.text_ended.set()
                del self._tasks[turn_id]

        self._tasks[turn_id] = asyncio.create_task(after_earlier())
        return self._tasks[turn_id]

    async def _take_turn(
        self, reply: TurnReply, said: UserInput, peer: Peer, metadata: Metadata, prepared: ReasonerTurn | None
    ) -> None:
        await self._drop_if_forgotten()
        question = self._take_question(reply.turn)
        try:
            metadata = await peer.authorise(metadata)
            if self._share and not self._answering.only_answers(said, question):
                await self._share.check_tokens()
        except Exception as error:
            if not isinstance(error, TurnRefused):
                log_failure("A turn was not authorised.", error)
            _discard(prepared)
            reply.refuse(question, error)
        else:
            await self._reply_to(said, question, reply, metadata, prepared)
            if peer.shows_cards:
                await self._review_undos(peer, metadata)
        await self._end_turn(reply)

    async def _review_undos(self, peer: Peer, metadata: Metadata | None = None) -> None:
        """Withdraws each Undo that the application says no longer applies."""
        reasoner, run_ids = self._assistant.reasoner, self._transcript.runs_whose_undo_may_lapse()
        if not (run_ids and isinstance(reasoner, RuntimeReasoner)):
            return
        try:
            metadata = metadata or await peer.authorise(peer.metadata())
            for run_id in run_ids:
                await reasoner.review_undo(run_id, metadata)
        except Exception as error:  # the undo itself asks again
            log_failure("It is not known which undos still apply.", error)
        await self.refresh(HISTORY_RUNS)

    async def _reply_to(
        self,
        said: UserInput,
        question: Question | None,
        reply: TurnReply,
        metadata: Metadata,
        prepared: ReasonerTurn | None,
    ) -> None:
        metadata = await self._answering.follow_locale(said, question, metadata)
        if reply.playout:
            reply.playout.locale = metadata.locale
        if question and (prompt := await self._answering.prompt_to_ask_again(question, said, metadata)):
            _discard(prepared)
            reply.ask_again(question, prompt)
            return
        if question and not await self._may_answer(question, reply, metadata):
            _discard(prepared)
            return
        resume = said.as_answer_to(question) if question else None
        asked = ReasonerTurn(said.text, (), reply.signal, resume, metadata, undo=said.undo)
        with counted_by(self._meter):
            last = await self._think(reply, asked, prepared)
        if isinstance(last, Error) and said.logs_failure:
            log_failure("A turn failed.", last.cause)
        if self._share:
            last = await self._within_share(self._share, reply, asked, last)
        await reply.end_thinking(last)

    async def _may_answer(self, question: Question, reply: TurnReply, metadata: Metadata) -> bool:
        """If not, `reply` has been refused."""
        store = self._assistant.store
        try:
            if not (store and question.ticket) or await is_first_answer(store, metadata.subject, question.ticket):
                return True
            reply.refuse(None, TurnRefused((self._answering.phrases or Phrases()).question_closed))
        except StoreError as error:
            log_failure("An answer could not be recorded.", error)
            reply.refuse(question, error)
        return False

    async def _within_share(self, share: Share, reply: TurnReply, asked: ReasonerTurn, last: LastPart) -> LastPart:
        """A question for which the user has no room is declined for them."""
        await share.tokens_saved()
        if asked.resume:
            share.close_question(asked.resume.run_id)
        if not isinstance(last, Suspended):
            return last
        try:
            await share.open_question(last.run_id)
        except OverLimit as refusal:
            wording = await self._answering.wording_of(Question(last.run_id, prompt=last.prompt or ""))
            before_the_question = reply.held_text.removesuffix(wording).rstrip()
            resume = Resume(last.run_id, False, last.question_id, last.state)
            no = ReasonerTurn("", resume=resume, metadata=asked.metadata)
            await self._think(reply, no, None)
            reply.held_text = before_the_question
            return Error(refusal)
        return last

    def _take_question(self, turn: Turn) -> Question | None:
        earlier = self._transcript.before(turn)
        if not (earlier and (question := earlier.question)):
            return None
        earlier.question = None
        self._transcript.mark_unsaved(earlier)
        return question

    async def _think(self, reply: TurnReply, asked: ReasonerTurn, prepared: ReasonerTurn | None) -> LastPart:
        reply.turn.continues = [run_id for run_id in (asked.resume and asked.resume.run_id, asked.undo) if run_id]
        await self._save_turn(reply.turn)
        await self.refresh(HISTORY_RUNS)
        asked = replace(asked, messages=self._transcript.history(), recorded_in=self._transcript.use_journal)
        if prepared and _what_is_asked(prepared) == _what_is_asked(asked):
            asked = replace(asked, prepared=prepared.prepared)
        else:
            _discard(prepared)
        assistant = self._assistant
        with self._transcript.following([*reply.turn.continues, reply.turn.id]):
            last = await drive(assistant.reasoner, asked, reply.take, assistant.idle_s, assistant.clock)
        _discard(asked)
        return last

    async def _end_turn(self, reply: TurnReply) -> None:
        """Each end is saved before it is announced, so that what a peer was told survives this process."""
        turn = reply.turn
        if reply.playout:
            reply.playout.flush()
        else:
            reply.settle()
        turn.missed_its_peer = reply.has_gap and self._peer is None
        await self._save_turn(turn)
        self._show_with_its_runs(turn)
        reply.end_text()
        if reply.playout:
            await reply.playout.finish()
            reply.settle()
            if turn.question or reply.signal.is_set():
                await self._save_turn(turn)
        await reply.end()
        self._catching_up.last_ended = turn
        self._transcript.unsaved[turn.id] = turn  # its timing goes with the next save
        self._show(turn)

    async def _end_without_reply(self, turn_id: str, timing: Timing) -> None:
        for event in (TextEnded(turn_id), TurnEnded(turn_id), TurnMeasured(turn_id, timing)):
            self.send(event)

    async def _recover(self, turn: Turn) -> None:
        """Another process began this turn, and may have died. What its actions did belongs in the history."""
        transcript, runs = self._transcript, []
        for run_id in [*turn.continues, turn.id]:
            if transcript.journal and (run := await transcript.journal.open_when_idle(transcript.key_of(run_id))):
                state = run.record.state
                runs.append(run_id)
                turn.reply = "" if turn.kind == "undo" else state.content
                turn.question = Question(run_id, state.question_id) if state.status == "suspended" else None
        turn.runs, turn.status = runs or [turn.id], "interrupted"
        await transcript.read_runs(runs)
        for run_id in runs:
            for step in transcript.steps_of(run_id).values():
                self.send(StepChanged(run_id, step))
        await self._save_turn(turn)
        self._show_with_its_runs(turn)

    async def _save_turn(self, turn: Turn) -> None:
        self._transcript.mark_unsaved(turn)
        await self._save()

    def _show_with_its_runs(self, turn: Turn) -> None:
        for run_id in turn.continues:
            if earlier := self._transcript.turns.get(run_id):
                self._show(earlier)
        self._show(turn)

    def _show(self, turn: Turn) -> None:
        view = self._transcript.view(turn)
        if turn.id in self._transcript.turns and self.send(TurnChanged(view)):
            self._note_card(view)

    def _note_card(self, shown: TurnView) -> None:
        if shown.question and self.question and self._peer and self._peer.shows_cards:
            self.question.is_on_a_card = True


def _what_is_asked(turn: ReasonerTurn) -> tuple[object, ...]:
    return turn.user_text, turn.messages, turn.resume, turn.metadata.context, turn.metadata.interaction_mode


def _discard(turn: ReasonerTurn | None) -> None:
    if turn and turn.prepared:
        turn.prepared.discard()
