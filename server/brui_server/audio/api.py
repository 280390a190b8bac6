"""The requests and answers of OpenAI's audio routes."""

import html
import math
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self

from pydantic import BaseModel, ConfigDict, Field, ValidationError
from starlette.datastructures import FormData
from starlette.responses import Response

from brui.values import place
from brui_server.errors import bad_request
from brui_server.json_body import encode

if TYPE_CHECKING:
    from brui.speech.whisper import TimedTranscript


class _Request(BaseModel):
    """Fields that mean nothing here are ignored, so that clients written for other servers work."""

    model_config = ConfigDict(defer_build=True, allow_inf_nan=False)

    @classmethod
    def read(cls, fields: dict[str, Any]) -> Self:
        try:
            return cls.model_validate({name: value for name, value in fields.items() if value is not None})
        except ValidationError as error:
            problems = (f"{place(*each['loc'])}: {each['msg']}." for each in error.errors()[:5])
            raise bad_request(" ".join(problems)) from None


class SpeechRequest(_Request):
    input: str = Field(min_length=1, max_length=4096)
    voice: str | dict[str, Any] | None = None
    instructions: str | None = Field(None, max_length=4096)
    response_format: Literal["mp3", "opus", "aac", "flac", "wav", "pcm"] = "mp3"
    speed: float | None = Field(None, ge=0.25, le=4)
    stream_format: Literal["audio"] | None = None


class TranscriptionRequest(_Request):
    model: str | None = None
    languages: tuple[Annotated[str, Field(max_length=35)], ...] = ()
    """Those that the audio may be in."""
    prompt: str | None = Field(None, max_length=20_000)
    hotwords: tuple[str, ...] | None = None
    response_format: Literal["json", "text", "verbose_json", "srt", "vtt"] = "json"
    temperature: float = Field(0, ge=0, le=1)
    timestamp_granularities: list[Literal["word", "segment"]] = []
    stream: bool = False

    @classmethod
    def from_form(cls, form: FormData) -> Self:
        def listed(name: str) -> list[Any] | None:
            return [value for value in (*form.getlist(name), *form.getlist(f"{name}[]")) if value] or None

        asked = cls.read(
            {name: value or None for name, value in form.items()}
            | {"hotwords": listed("hotwords") or listed("keywords")}
            | {"languages": listed("language") or listed("languages")}
            | {"timestamp_granularities": listed("timestamp_granularities")}
        )
        if "word" in asked.timestamp_granularities and asked.response_format != "verbose_json":
            raise bad_request("timestamp_granularities: word times need response_format=verbose_json.")
        return asked

    @property
    def is_timed(self) -> bool:
        return self.response_format not in ("json", "text")

    @property
    def media_type(self) -> str:
        return {"text": "text/plain", "srt": "text/plain", "vtt": "text/vtt"}.get(
            self.response_format, "application/json"
        )


def transcript_response(
    asked: TranscriptionRequest, transcript: str | TimedTranscript, duration_s: float = 0
) -> Response:
    usage = {"usage": {"type": "duration", "seconds": math.ceil(duration_s)}} if duration_s else {}
    body: str | bytes
    if not isinstance(transcript, str):
        if asked.response_format == "verbose_json":
            body = encode(_verbose(transcript, asked) | {"duration": duration_s} | usage)
        else:
            body = _subtitles(transcript.segments, is_vtt=asked.response_format == "vtt")
    elif asked.stream:
        events = [
            {"type": "transcript.text.delta", "delta": transcript},
            {"type": "transcript.text.done", "text": transcript},
        ]
        return Response(b"".join(b"data: %b\n\n" % encode(each) for each in events), media_type="text/event-stream")
    elif asked.response_format == "json":
        body = encode({"text": transcript} | usage)
    else:
        body = transcript + "\n"
    return Response(body, media_type=asked.media_type)


def _verbose(transcript: TimedTranscript, asked: TranscriptionRequest) -> dict[str, Any]:
    segments = transcript.segments
    answer = {
        "task": "transcribe",
        "language": transcript.language_name,
        "text": "".join(segment["text"] for segment in segments).strip(),
        "segments": [{key: value for key, value in each.items() if key != "words"} for each in segments],
    }
    if "word" in asked.timestamp_granularities:
        answer["words"] = [
            {"word": word["word"].strip(), "start": word["start"], "end": word["end"]}
            for segment in segments
            for word in segment["words"]
        ]
    return answer


def _subtitles(segments: list[dict[str, Any]], *, is_vtt: bool) -> str:
    def clock(at_s: float) -> str:
        seconds, milliseconds = divmod(round(at_s * 1000), 1000)
        mark = "." if is_vtt else ","
        return f"{seconds // 3600:02}:{seconds // 60 % 60:02}:{seconds % 60:02}{mark}{milliseconds:03}"

    cues = ["WEBVTT\n\n"] if is_vtt else []
    for number, segment in enumerate(segments, 1):
        times = f"{clock(segment['start'])} --> {clock(segment['end'])}"
        text = " ".join(segment["text"].replace("-->", "→").split())
        cues.append(f"{times}\n{html.escape(text, False)}\n\n" if is_vtt else f"{number}\n{times}\n{text}\n\n")
    return "".join(cues)
