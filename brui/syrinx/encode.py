"""A conversation's events as Syrinx messages, and as those of brui's extension. No I/O."""

from itertools import count

from brui.conversation import events
from brui.conversation.capacity import Overloaded
from brui.conversation.events import ConversationEvent
from brui.conversation.limits import OverLimit
from brui.conversation.playout import RATE
from brui.conversation.turns import StepView, TurnView
from brui.events import ActionProgress, Text, Thinking, UnhandledCall
from brui.syrinx import wire
from brui.syrinx.metrics import metrics, waterfall
from brui.syrinx.wire import Json, message

_COMPONENTS = {"hearing": "stt.error", "thinking": "llm.error", "speaking": "tts.error", "turn": "bridge.error"}
_STEP_FIELDS = (
    *("id", "action", "label", "arguments", "titles", "labels", "status", "preview", "reason"),
    *("optional", "defaults", "schema", "repeat"),
)


class Encoder:
    """For one client, since Opus carries state from frame to frame."""

    def __init__(self, *, is_extended: bool) -> None:
        self.codec: wire.Codec = "pcm_s16le"
        self._is_extended = is_extended
        self._speech: _OpusSpeech | None = None

    def encode(self, event: ConversationEvent) -> list[Json | bytes]:
        speech, rest = self._speech, []
        match event:
            case events.AudioFrame(turn_id, sequence, rate, pcm) if self.codec == "opus":
                if not (speech and speech.turn_id == turn_id):
                    speech = self._speech = _OpusSpeech(turn_id, rate, sequence, is_extended=self._is_extended)
                return speech.frames(speech.encoder.feed(pcm))
            case events.TurnEnded(turn_id) if speech and speech.turn_id == turn_id:
                rest, self._speech = speech.frames(speech.encoder.finish()), None
        return rest + encode(event, is_extended=self._is_extended)


class _OpusSpeech:
    def __init__(self, turn_id: str, rate: int, first_sequence: int, *, is_extended: bool) -> None:
        from brui.speech.opus import OpusEncoder  # it needs the voice extra, as the voice itself did

        self.turn_id = turn_id
        self.encoder = OpusEncoder(rate)
        self._sequence = count(first_sequence)
        # Syrinx's client decodes a frame by its envelope, and rejects a tts_chunk that says anything but PCM.
        self._label = {} if is_extended else {"encoding": "pcm_s16le"}

    def frames(self, packets: list[bytes]) -> list[Json | bytes]:
        frames: list[Json | bytes] = []
        for packet in packets:
            header = wire.opus_header(packet, next(self._sequence))
            frames.append(message("tts_chunk", turnId=self.turn_id, **header | self._label))
            frames.append(wire.envelope({"contextId": self.turn_id, **header}, packet))
        return frames


def encode(event: ConversationEvent, *, is_extended: bool) -> list[Json | bytes]:
    match event:
        case events.FromRun(turn_id, Text(text)):
            return [message("agent_chunk", turnId=turn_id, text=text)]
        case events.FromRun(turn_id, Thinking(text)) if is_extended:
            return [message("brui_thinking", turnId=turn_id, text=text)]
        case events.FromRun(turn_id, UnhandledCall(call_id, _, name, arguments)) if is_extended:
            call = {"callId": call_id, "name": name, "arguments": arguments}
            return [message("brui_unhandled", turnId=turn_id, call=call)]
        case events.FromRun(turn_id, ActionProgress(state, done, total, text)) if is_extended:
            return [message("brui_progress", turnId=turn_id, stepId=state.id, done=done, total=total, text=text)]
        case events.FromRun():
            return []
        case events.AudioFrame(turn_id, sequence, rate, pcm):
            header = wire.audio_header(pcm, rate, sequence)
            return [
                message("tts_chunk", turnId=turn_id, **header),
                wire.envelope({"contextId": turn_id, **header}, pcm),
            ]
        case events.Joined() | events.TurnChanged() | events.StepChanged():
            return [_of_the_extension(event)] if is_extended else []
        case events.CueStarted() | events.CueDelayed() | events.CueEnded():
            return [*_of_a_cue(event)]
        case events.UserStartedSpeaking(turn_id):
            return [message("speech_started", turnId=turn_id)]
        case events.UserPaused(turn_id, words):
            return [message("stt_chunk", turnId=turn_id, transcript=words)]
        case events.UserStoppedSpeaking(turn_id):
            return [message("speech_ended", turnId=turn_id)]
        case events.TurnBegan(turn_id, text):
            kinds = ["stt_output", "turn_complete"] if text else ["turn_complete"]
            return [message(kind, turnId=turn_id, transcript=text) for kind in kinds]
        case events.TextEnded(turn_id):
            return [message("agent_end", turnId=turn_id)]
        case events.TurnEnded(turn_id, had_audio):
            end = message("tts_end", turnId=turn_id)
            # Syrinx's agent state returns to idle only from speaking.
            return (
                [end] if had_audio else [message("tts_chunk", turnId=turn_id, **wire.audio_header(b"", RATE, 0)), end]
            )
        case events.TurnMeasured(turn_id, timing):
            return [metrics(turn_id, timing)]
        case events.TurnInterrupted(turn_id, heard):
            return [
                message("audio_clear", turnId=turn_id, reason="barge_in"),
                message("agent_interrupted", turnId=turn_id, reason="barge_in", text=heard or None),
            ]
        case events.Failure(turn_id, stage, _, OverLimit() as cause):
            return [wire.refusal(cause, _COMPONENTS[stage], turn_id)]
        case events.Failure(turn_id, stage, text, Overloaded()):
            return [wire.error(text, _COMPONENTS[stage], "resource_exhausted", turn_id)]
        case events.Failure(turn_id, stage, text):
            return [wire.error(text, _COMPONENTS[stage], turn_id=turn_id)]


def _of_a_cue(cue: events.CueStarted | events.CueDelayed | events.CueEnded) -> list[Json]:
    names = {"turnId": cue.turn_id, "toolId": cue.action_id, "toolName": cue.name}
    if isinstance(cue, events.CueStarted):
        call = message(
            "agent_tool_call", turnId=cue.turn_id, id=cue.action_id, name=cue.name or "tool", args=cue.arguments
        )
        return [call, message("tool_call_started", **names)]
    if isinstance(cue, events.CueDelayed):
        return [message("tool_call_delayed", afterMs=cue.after_ms, **names)]
    end = message("tool_call_failed" if cue.failed else "tool_call_complete", **names)
    if cue.result is None:
        return [end]
    return [end, message("agent_tool_result", turnId=cue.turn_id, id=cue.action_id, result=cue.result)]


def _of_the_extension(event: events.Joined | events.TurnChanged | events.StepChanged) -> Json:
    if isinstance(event, events.Joined):
        return message("brui_conversation", turns=list(map(_turn, event.turns)), results=event.results or None)
    if isinstance(event, events.TurnChanged):
        return message("brui_turn", turn=_turn(event.turn))
    result = {} if event.result is None else {"result": event.result}
    return message("brui_step", turnId=event.turn_id, step=_step(event.step) | result)


def _turn(turn: TurnView) -> Json:
    shown = {name: getattr(turn, name) for name in ("id", "kind", "text", "reply", "status", "undoable")}
    shown["steps"] = list(map(_step, turn.steps))
    if turn.question is not None:
        shown["question"] = {"steps": list(map(_step, turn.question))}
    if turn.options:
        shown["options"] = turn.options
    if turn.asked:
        shown["asked"] = turn.asked
    if stages := waterfall(turn.timing) if turn.timing else turn.stored_waterfall:
        shown["waterfall"] = stages
    return shown


def _step(step: StepView) -> Json:
    return {name: value for name in _STEP_FIELDS if (value := getattr(step, name)) is not None}
