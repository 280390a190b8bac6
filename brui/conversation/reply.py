"""One turn's reply: turns a reasoner's events into text, steps, cues and speech, until it is interrupted."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from uuid import uuid4

from brui.clock import Timer
from brui.conversation.assistant import Assistant
from brui.conversation.events import (
    ConversationEvent,
    CueDelayed,
    CueEnded,
    CueStarted,
    Failure,
    FromRun,
    StepChanged,
    TextEnded,
    TurnEnded,
    TurnInterrupted,
    TurnMeasured,
    TurnRefused,
)
from brui.conversation.from_brui import RuntimeReasoner
from brui.conversation.limits import Share
from brui.conversation.notes import Notes
from brui.conversation.playout import Playout
from brui.conversation.reasoner import Error, LastPart, Suspended, result_text
from brui.conversation.transcript import Transcript
from brui.conversation.turns import Question, Span, StepView, Timing, Turn
from brui.errors import MissingExtraError, log_failure
from brui.events import ActionEvent, ActionState, Event, Planned, RunFinished, RunStarted, Text
from brui.runtime.journal.wording import spoken_options
from brui.values import as_text, json_form, valid_text

MAX_SHOWN_RESULT_CHARS = 100_000

Send = Callable[[ConversationEvent], bool]
"""False if no peer took the event."""


class TurnReply:
    def __init__(
        self,
        turn: Turn,
        timing: Timing,
        assistant: Assistant,
        transcript: Transcript,
        send: Send,
        share: Share | None,
        *,
        aloud: bool,
    ) -> None:
        self.turn = turn
        self.signal = asyncio.Event()
        """Set when it is interrupted."""
        self.text_ended = asyncio.Event()
        """Its actions are over and saved. Its speech may go on."""
        self.has_gap = False
        """Some of it reached no peer."""
        self.held_text = ""
        """While the user has no room for a question, the text waits until it is known to be none."""
        self.playout: Playout | None = None
        if aloud and assistant.speak:
            self.playout = Playout(assistant.speak, turn.id, self._deliver, timing, assistant.clock)
        self._timing = timing
        self._transcript = transcript
        self._send = send
        self._share = share
        self._clock = assistant.clock
        self._delayed_cue_ms = assistant.delayed_cue_ms
        self._max_result_chars: int | None = None
        self._notes: Notes | None = None
        if isinstance(assistant.reasoner, RuntimeReasoner):
            self._max_result_chars = assistant.reasoner.journal.config.max_result_chars
        else:
            self._notes = Notes(turn.text)
        self._cues: dict[str, tuple[str, Timer]] = {}
        self._started_ms: dict[str, int] = {}
        self._options: list[str] = []
        self._run_text_start = 0
        self._is_settled = False

    @property
    def is_busy(self) -> bool:
        """It can still be interrupted."""
        return not (self._is_settled or self.signal.is_set())

    def take(self, event: Event) -> None:
        if isinstance(event, Text):
            if self.held_text or (self._share and not self._share.may_ask):
                self.held_text += event.text
            else:
                self._write(valid_text(event.text))
            return
        self._send(FromRun(self.turn.id, event))
        if self._notes:
            self._notes.add(event)
        match event:
            case RunStarted(run_id):
                self._run_text_start = len(self.turn.reply)
                if run_id not in self.turn.runs:
                    self.turn.runs.append(run_id)
            case Planned(actions):
                self._show_steps(actions)
            case RunFinished(result):
                self._show_steps(result.actions)
                self._options = result.options
                self._drop_streamed_reasoning(result.content)
            case ActionEvent("action_start", state):
                self._show_step(StepView.of(state, is_running=True))
                self._start_cue(state)
                self._started_ms[state.id] = self._clock.unix_ms()
            case ActionEvent("action_complete" | "action_error" as kind, state):
                self._show_step(StepView.of(state), state.result if kind == "action_complete" else None)
                self._end_cue(state.id, kind == "action_error", result_text(state, self._max_result_chars))
                self._time_action(state)
            case ActionEvent("action_undone" | "action_undo_error", state):
                self._show_steps([state])
                self._time_action(state)
            case ActionEvent(kind, state):
                self._show_steps([state])
                if kind == "action_skipped":  # it has a cue if it started, and raised Ask
                    self._end_cue(state.id, False, state.status)

    async def end_thinking(self, last: LastPart) -> None:
        turn = self.turn
        self._write(valid_text(self.held_text))
        if self.playout and self._options and not self.signal.is_set():
            self.playout.write(spoken_options(turn.reply, self._options))
        if isinstance(last, Suspended):
            turn.question = Question(
                last.run_id, last.question_id, prompt=valid_text(last.prompt or ""), state=last.state
            )
            if last.prompt and not turn.reply.rstrip().endswith(last.prompt.strip()):
                self._write(valid_text(f" {last.prompt}" if turn.reply else last.prompt))
        elif isinstance(last, Error):
            self._fail(last.cause)
        # A call that waits for its approval has not failed.
        self._end_cues(failed=not turn.question)
        if self._notes:
            await self._keep_notes_unless_recorded(self._notes)
        else:
            await self._read_runs(turn.runs)
        self._note_wording()
        if turn.status == "running":
            turn.status = "failed" if isinstance(last, Error) else "done"

    def ask_again(self, question: Question, prompt: str) -> None:
        """In place of thinking. The history gets nothing, as nothing was understood."""
        self.turn.question, self.turn.continues = question, [question.run_id]
        if not self.signal.is_set():
            self.turn.status = "done"
        self._write(prompt)
        self._note_wording()

    def refuse(self, question: Question | None, cause: Exception) -> None:
        """In place of thinking. The question stays as it was."""
        self.turn.question, self.turn.status, self.has_gap = question, "failed", True
        self._fail(cause)

    def end_text(self) -> None:
        self.text_ended.set()
        self._tell(TextEnded(self.turn.id))

    def settle(self) -> None:
        """Once nothing more is to be said: fixes whether a question was delivered."""
        self._is_settled = True
        failure = self.playout.failure if self.playout else None
        if failure:
            log_failure("The voice failed.", failure)
            self._tell(Failure(self.turn.id, "speaking", "The reply could not be spoken.", failure))
        # On a server without a voice, the text is all there is to deliver.
        voice_did_its_part = failure is None or isinstance(failure, MissingExtraError)
        if self.turn.question and voice_did_its_part and not self.has_gap and not self.signal.is_set():
            self.turn.question.delivered = True

    async def end(self) -> None:
        if self.signal.is_set():
            return
        had_audio = bool(self.playout and self.playout.frames)
        self._send(TurnEnded(self.turn.id, had_audio))
        if self.playout and had_audio:
            await self.playout.played_out()
        self.turn.timing = replace(self._timing)
        self._send(TurnMeasured(self.turn.id, self.turn.timing))

    def interrupt(self) -> None:
        """Stops the words. A started action finishes, and its result still joins the history."""
        heard = self.playout.stop() if self.playout else self.turn.reply
        if not self.is_busy:
            return
        self._end_cues(failed=True)
        self._send(TurnInterrupted(self.turn.id, heard.strip()))
        self.signal.set()
        self.turn.heard = heard
        # A question that is written out stands, however little of it was heard.
        if not (self.turn.question and self.turn.status == "done"):
            self.turn.status = "interrupted"

    def _drop_streamed_reasoning(self, content: str) -> None:
        """A run streams more than its `content` only if some of that has turned out to be reasoning."""
        if not self._notes and len(self.turn.reply) > self._run_text_start + len(content):
            self.turn.reply = self.turn.reply[: self._run_text_start] + content

    def _note_wording(self) -> None:
        if self.turn.question and self.turn.reply.endswith(asked := self._transcript.wording_of(self.turn.question)):
            self.turn.asked = asked

    def _time_action(self, state: ActionState) -> None:
        """An undo has no event for its start, and follows at once on what came before it."""
        before_ms = max((span.end for span in self._timing.actions), default=self._timing.confirmed)
        start_ms = self._started_ms.pop(state.id, before_ms)
        self._timing.actions.append(Span(state.label or state.action, start_ms, self._clock.unix_ms()))

    async def _read_runs(self, run_ids: list[str]) -> None:
        for event in await self._transcript.read_followed_runs(run_ids):
            if isinstance(event, StepChanged):  # the turns are shown once they are saved
                self._send(event)

    async def _keep_notes_unless_recorded(self, notes: Notes) -> None:
        turn, transcript = self.turn, self._transcript
        for step in list(transcript.steps_of(turn.id).values()):
            if step.status == "running":
                self._show_step(replace(step, status="pending" if turn.question else "unknown"))
        noted_steps = transcript.forget_steps(turn.id)
        await self._read_runs([*turn.continues, turn.id])
        turn.runs = [run_id for run_id in (*turn.continues, turn.id) if transcript.is_recorded(run_id)]
        if not turn.runs:
            turn.steps, turn.exchanges = noted_steps, {turn.id: notes.messages}
            self._settle_earlier_steps()
            if turn.question:
                turn.question.ticket = uuid4().hex

    def _settle_earlier_steps(self) -> None:
        """A call that waited for its approval ends in the turn that planned it."""
        for earlier in filter(None, map(self._transcript.turns.get, self.turn.continues)):
            for id, step in earlier.steps.items():
                if step.status == "pending":
                    ended = self.turn.steps.get(id)
                    if ended and ended.status != "pending":
                        earlier.steps[id] = self.turn.steps.pop(id)
                    else:  # it is asked about anew, or was dropped
                        earlier.steps[id] = replace(step, status="skipped")
                    self._transcript.mark_unsaved(earlier)

    def _fail(self, cause: Exception) -> None:
        if isinstance(cause, TurnRefused):
            self._tell(Failure(self.turn.id, "turn", str(cause), cause))
        else:
            self._tell(Failure(self.turn.id, "thinking", "The assistant could not answer. Please try again.", cause))

    def _write(self, text: str) -> None:
        if not text or self.signal.is_set():
            return
        self._timing.last_text = self._clock.unix_ms()
        self._timing.first_text = self._timing.first_text or self._timing.last_text
        self.turn.reply += text
        if self._notes:
            self._notes.add(Text(text))
        self._deliver(FromRun(self.turn.id, Text(text)))
        if self.playout:
            self.playout.write(text)

    def _show_steps(self, states: list[ActionState]) -> None:
        for state in states:
            self._show_step(StepView.of(state))

    def _show_step(self, step: StepView, result: object = None) -> None:
        run_id = self.turn.runs[-1] if self.turn.runs else self.turn.id
        if self._transcript.note_step(run_id, step):
            shown = None if result is None else json_form(result)
            self._send(StepChanged(run_id, step, shown if len(as_text(shown)) <= MAX_SHOWN_RESULT_CHARS else None))

    def _start_cue(self, state: ActionState) -> None:
        if self.signal.is_set() or state.id in self._cues:
            return
        if self.playout:
            self.playout.flush()
        self._send(CueStarted(self.turn.id, state.id, state.action, state.arguments))
        delayed = CueDelayed(self.turn.id, state.id, state.action, self._delayed_cue_ms)
        self._cues[state.id] = (
            state.action,
            self._clock.call_later(delayed.after_ms / 1000, lambda: self._tell(delayed)),
        )

    def _end_cue(self, action_id: str, failed: bool, result: str | None = None) -> None:
        if action_id in self._cues:
            name, timer = self._cues.pop(action_id)
            timer.cancel()
            self._tell(CueEnded(self.turn.id, action_id, name, failed, result))

    def _end_cues(self, *, failed: bool) -> None:
        for action_id in list(self._cues):
            self._end_cue(action_id, failed)

    def _tell(self, event: ConversationEvent) -> None:
        if not self.signal.is_set():
            self._send(event)

    def _deliver(self, event: ConversationEvent) -> None:
        if not self._send(event):
            self.has_gap = True
