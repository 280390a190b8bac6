"""Turns a reasoner's parts into the messages, cues and audio of one turn."""

import asyncio
import logging
from collections.abc import Callable
from typing import Any

from brui.conversation.notes import Notes
from brui.conversation.playout import Playout, Say
from brui.conversation.reasoner import Ending, Error, Suspended, TextDelta, ToolCall, ToolResult
from brui.conversation.timing import Timing, now_ms
from brui.conversation.turns import Question, Turn
from brui.errors import BruiError, MissingExtraError
from brui.syrinx import wire
from brui.syrinx.wire import Json
from brui.values import valid_text

log = logging.getLogger("brui")

Send = Callable[[Json | bytes], bool]
"""False if no socket took the message."""


def log_failure(what: str, error: Exception) -> None:
    """The cause is for the operator. A client only learns which stage failed."""
    log.error("%s %s", what, error, exc_info=None if isinstance(error, BruiError) else error)


class Reply:
    def __init__(self, turn: Turn, notes: Notes, send: Send, timing: Timing, say: Say | None, delay_ms: int) -> None:
        self.turn = turn
        self.notes = notes
        self.timing = timing
        self.signal = asyncio.Event()
        self.playout = Playout(say, turn.id, self._deliver, timing) if say else None
        self.has_gap = False
        """Some of it went to no socket."""
        self.is_settled = False
        """It can no longer be interrupted."""
        self.text_ended = asyncio.Event()
        """Its actions are over and saved. Its speech may go on."""
        self._send = send
        self._delay_ms = delay_ms
        self._cues: dict[str, tuple[str, asyncio.TimerHandle]] = {}
        self._heard: str | None = None

    @property
    def is_busy(self) -> bool:
        return not (self.is_settled or self.signal.is_set())

    def take(self, part: TextDelta | ToolCall | ToolResult) -> None:
        if isinstance(part, TextDelta):
            self._write(valid_text(part.text))
            return
        self.notes.part(part)
        if isinstance(part, ToolCall):
            self._start_cue(part)
        elif self._end_cue(part.tool_id, "tool_call_failed" if part.failed else "tool_call_complete"):
            self._tell("agent_tool_result", id=part.tool_id, result=part.result)

    def end_thinking(self, ending: Ending) -> None:
        turn = self.turn
        if isinstance(ending, Suspended):
            turn.question = Question(ending.run_id, ending.question_id)
            if ending.prompt and not turn.reply.rstrip().endswith(ending.prompt.strip()):
                self._write(valid_text(f" {ending.prompt}" if turn.reply else ending.prompt))
        elif isinstance(ending, Error):
            log_failure("A turn failed.", ending.cause)
            self._fail("The assistant could not answer. Please try again.", "llm.error")
        # A call that waits for its approval has not failed.
        self._end_cues("tool_call_complete" if turn.question else "tool_call_failed")
        self.notes.close(is_waiting=bool(turn.question))
        if turn.status == "running":
            turn.status = "failed" if isinstance(ending, Error) else "done"

    def ask_again(self, question: Question, prompt: str) -> None:
        """In place of thinking. The history gets nothing, as nothing was understood."""
        question.asked_again = True
        self.turn.question = question
        if not self.signal.is_set():
            self.turn.status = "done"
        self._write(prompt)

    def end_text(self) -> None:
        self.text_ended.set()
        self._tell("agent_end")

    def settle(self) -> None:
        """Once nothing more is to be said: fixes what the history keeps, and whether a question was delivered."""
        self.is_settled = True
        failure = self.playout and self.playout.failure
        if failure:
            log_failure("The voice failed.", failure)
            self._fail("The reply could not be spoken.", "tts.error")
        if self._heard is not None:
            self.turn.keep_only(self._heard)
        elif self.turn.question:
            # On a server without a voice, the text is all there is to deliver.
            self.turn.question.delivered |= not self.has_gap and isinstance(failure, MissingExtraError | None)

    async def end(self) -> Json | None:
        """Gives the metrics that it sent."""
        if self.signal.is_set():
            return None
        if self.playout and self.playout.frames:
            self._tell("tts_end")
            await self.playout.played_out()
        else:
            for message in wire.silent_end(self.turn.id):
                self._send(message)
        self._send(metrics := self.timing.metrics(self.turn.id))
        return metrics

    def interrupt(self) -> None:
        """Stops the words. A started action finishes, and the notes still get its result."""
        heard = self.playout.stop() if self.playout else self.turn.reply
        if not self.is_busy:
            return
        self._end_cues("tool_call_failed")
        self._tell("audio_clear", reason="barge_in")
        self._tell("agent_interrupted", reason="barge_in", text=heard.strip() or None)
        self.signal.set()
        self._heard = heard
        self.turn.status = "interrupted"

    def _write(self, text: str) -> None:
        if not text or self.signal.is_set():
            return
        self.timing.first_text = self.timing.first_text or now_ms()
        self.turn.reply += text
        self.notes.part(TextDelta(text))
        self._deliver(wire.message("agent_chunk", turnId=self.turn.id, text=text))
        if self.playout:
            self.playout.write(text)

    def _start_cue(self, call: ToolCall) -> None:
        if self.signal.is_set() or call.tool_id in self._cues:
            return
        if self.playout:
            self.playout.flush()
        names = {"toolId": call.tool_id, "toolName": call.tool_name}
        self._tell("agent_tool_call", id=call.tool_id, name=call.tool_name or "tool", args=call.args)
        self._tell("tool_call_started", **names)
        timer = asyncio.get_running_loop().call_later(
            self._delay_ms / 1000, lambda: self._tell("tool_call_delayed", afterMs=self._delay_ms, **names)
        )
        self._cues[call.tool_id] = call.tool_name, timer

    def _end_cue(self, tool_id: str, kind: str) -> bool:
        if tool_id not in self._cues:
            return False
        name, timer = self._cues.pop(tool_id)
        timer.cancel()
        self._tell(kind, toolId=tool_id, toolName=name)
        return True

    def _end_cues(self, kind: str) -> None:
        for tool_id in list(self._cues):
            self._end_cue(tool_id, kind)

    def _fail(self, text: str, component: str) -> None:
        if not self.signal.is_set():
            self._send(wire.error(text, component, turn_id=self.turn.id))

    def _tell(self, kind: str, /, **fields: Any) -> None:
        if not self.signal.is_set():
            self._send(wire.message(kind, turnId=self.turn.id, **fields))

    def _deliver(self, message: Json | bytes) -> None:
        if not self._send(message):
            self.has_gap = True
