"""What a peer that resumes is told of the time it was away, so that each turn that began for it also ends."""

from collections import deque
from dataclasses import replace

from brui.conversation import events
from brui.conversation.events import ConversationEvent, CueEnded, FromRun, TextEnded, TurnEnded, TurnInterrupted
from brui.conversation.transcript import Transcript
from brui.conversation.turns import Turn
from brui.events import Text

_MAX_EVENTS = 10_000
_PROGRESS = (events.CueStarted, CueEnded, TextEnded, TurnEnded, TurnInterrupted)
_WAS_STARTED = ("done", "failed", "undone", "unknown")


class MissedEvents:
    """Those that reached no peer. Audio is not kept, since its moment has passed."""

    def __init__(self) -> None:
        self._events: deque[ConversationEvent] = deque(maxlen=_MAX_EVENTS)

    def keep(self, event: ConversationEvent) -> None:
        match event:
            case TurnEnded():
                self._events.append(replace(event, had_audio=False))
            case FromRun(event=Text()) | events.TurnMeasured() | events.Failure():
                self._events.append(event)
            case _ if isinstance(event, _PROGRESS):
                self._events.append(event)

    def take(self, *, is_shown_turns: bool) -> list[ConversationEvent]:
        """A peer that is shown the turns themselves has their replies from there."""
        missed = [event for event in self._events if not is_shown_turns or isinstance(event, _PROGRESS)]
        self._events.clear()
        return missed


def ending_of(turn: Turn, transcript: Transcript) -> list[ConversationEvent]:
    """For a peer that may or may not have had it. An end does no harm twice, but a reply would."""
    ending: list[ConversationEvent] = [
        CueEnded(turn.id, step.id, step.action, failed=step.status not in ("done", "undone"))
        for run_id in turn.runs or [turn.id]
        for step in transcript.steps_of(run_id).values()
        if step.status in _WAS_STARTED
    ]
    if turn.missed_its_peer and turn.reply and turn is transcript.last:  # a later turn stops the words
        ending.append(FromRun(turn.id, Text(turn.reply)))
    return [*ending, TextEnded(turn.id), TurnEnded(turn.id)]
