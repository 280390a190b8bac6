"""What a peer that resumes is told of the time it was away, so that each turn that began for it also ends."""

import asyncio
from collections import deque
from collections.abc import Callable
from dataclasses import replace

from brui.conversation import events
from brui.conversation.events import ConversationEvent, CueEnded, FromRun, Peer, TextEnded, TurnEnded, TurnInterrupted
from brui.conversation.transcript import Transcript
from brui.conversation.turns import Turn
from brui.events import Text

_MAX_EVENTS = 10_000
_PROGRESS = (events.CueStarted, CueEnded, TextEnded, TurnEnded, TurnInterrupted)
_WAS_STARTED = ("done", "failed", "undone", "unknown")


class CatchingUp:
    def __init__(self, transcript: Transcript, send: Callable[[ConversationEvent], bool]) -> None:
        self.last_ended: Turn | None = None
        """Of the turns that ran here. If another replica writes that turn, the transcript has another object."""
        self._transcript = transcript
        self._send = send
        self._events: deque[ConversationEvent] = deque(maxlen=_MAX_EVENTS)

    def keep(self, event: ConversationEvent) -> None:
        """One that reached no peer. Audio is not kept, since its moment has passed."""
        match event:
            case TurnEnded():
                self._events.append(replace(event, had_audio=False))
            case FromRun(event=Text()) | events.TurnMeasured() | events.Failure():
                self._events.append(event)
            case _ if isinstance(event, _PROGRESS):
                self._events.append(event)

    def tell(
        self, last: Turn, peer: Peer, recovery: asyncio.Task[None] | None, *, is_running: bool, took_over: bool
    ) -> None:
        """A peer that it `took_over` from may have been dead for a while, so what was sent to it may be lost."""
        missed, is_known_here = list(self._events), is_running or last is self.last_ended
        self._events.clear()
        if is_known_here:
            last.missed_its_peer = False
            for event in missed:
                if isinstance(event, _PROGRESS) or not peer.shows_cards:  # cards come with their replies
                    self._send(event)
        if peer.shows_cards or is_running:
            return
        if recovery:
            last.missed_its_peer = True
            recovery.add_done_callback(lambda _: self._end(last))
        elif took_over or not is_known_here:
            self._end(last)

    def _end(self, turn: Turn) -> None:
        """For a peer that may have had it already. An end does no harm twice, but a reply would."""
        for run_id in turn.runs or [turn.id]:
            for step in self._transcript.steps_of(run_id).values():
                if step.status in _WAS_STARTED:
                    self._send(CueEnded(turn.id, step.id, step.action, failed=step.status not in ("done", "undone")))
        if turn.missed_its_peer:
            if turn.reply and turn is self._transcript.last:  # a later turn stops the words
                self._send(FromRun(turn.id, Text(turn.reply)))
            turn.missed_its_peer = False
            self._transcript.mark_unsaved(turn)
        self._send(TextEnded(turn.id))
        self._send(TurnEnded(turn.id))
        self.last_ended = turn
