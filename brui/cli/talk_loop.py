"""A spoken conversation at the terminal: microphone in, speaker out, and each turn's latency."""

import asyncio
import sys
from contextlib import AsyncExitStack
from time import monotonic
from typing import TypeVar

from brui.cli.terminal import StreamedAnswer, progress_line, read_line, show_error, show_step
from brui.runtime.journal.wording import describe
from brui.speech import SpeechError
from brui.speech.audio import from_pcm, to_pcm
from brui.speech.devices import Device, Microphone, Speaker
from brui.syrinx.client import Client
from brui.syrinx.wire import Json

ECHO_S = 0.4
"""How long the loudspeaker is still heard after its last sample: the devices' buffers, and the room."""
_BAR_WIDTH = 40

Opened = TypeVar("Opened", Microphone, Speaker)


async def call(url: str, key: str, microphone: Device, speaker: Device, *, headphones: bool) -> None:
    async with Client(url, api_key=key) as client, AsyncExitStack() as devices:
        output = await _open(devices, Speaker, speaker)
        source = await _open(devices, Microphone, microphone)
        if not output:
            await client.set_options(speak="never")
        how = "Listening. You can also type" if source else "Type a sentence"
        show_step(f"{how}; an empty line interrupts, and Ctrl-C ends.")
        conversation = _VoiceCall(client, output, headphones)
        tasks = [asyncio.create_task(job) for job in (conversation.show(), conversation.send(source))]
        try:
            for task in (await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED))[0]:
                task.result()
        finally:
            for task in tasks:
                task.cancel()


async def _open[Opened: (Microphone, Speaker)](
    devices: AsyncExitStack, kind: type[Opened], name: Device
) -> Opened | None:
    """Only a device that the user has named is a must."""
    try:
        return await devices.enter_async_context(kind(name))
    except SpeechError as error:
        if name is not None:
            raise
        show_step(f"Going on without a {kind.__name__.lower()}. {error}", "yellow")
        return None


class _VoiceCall:
    def __init__(self, client: Client, speaker: Speaker | None, headphones: bool) -> None:
        self._client = client
        self._speaker = speaker
        self._headphones = headphones
        self._heard_until = 0.0
        self._answer = StreamedAnswer()
        self._turn_is_over = asyncio.Event()

    async def send(self, microphone: Microphone | None) -> None:
        """Returns when there is nothing more to hear or to read."""
        if microphone:
            await asyncio.gather(self._send_speech(microphone), self._send_lines(one_by_one=False))
        else:
            await self._send_lines(one_by_one=not sys.stdin.isatty())

    async def _send_speech(self, microphone: Microphone) -> None:
        async for samples in microphone:
            if self._speaker and self._speaker.waiting_s:
                self._heard_until = monotonic() + ECHO_S
            # There is no echo cancellation here, so the server would take its own voice for the user's.
            is_muted = not self._headphones and monotonic() < self._heard_until
            await self._client.send_audio(to_pcm(samples * 0 if is_muted else samples))

    async def _send_lines(self, *, one_by_one: bool) -> None:
        while (line := await read_line("")) is not None:
            if not line.strip():
                await self._client.interrupt()
                continue
            self._turn_is_over.clear()
            await self._client.send_text(line.strip())
            if one_by_one:
                await self._turn_is_over.wait()

    async def show(self) -> None:
        measured_turn_id = None
        async for message in self._client:
            is_refusal = message.get("category") == "invalid_input"
            # A turn that is shown comes once more after its metrics, with its waterfall.
            makes_no_turn = message["type"] == "metrics" and message.get("turnId") not in self._client.turns
            if is_refusal or makes_no_turn or message["type"] in ("agent_interrupted", "ready"):
                self._turn_is_over.set()
            match message:
                case {"type": "audio"} if self._speaker:
                    self._speaker.play(from_pcm(message["pcm"]), message["sampleRateHz"])
                case {"type": "audio_clear" | "ready"} if self._speaker:
                    self._speaker.clear()
                case {"type": "agent_chunk", "text": text}:
                    self._answer.add(text)
                case {"type": "agent_end"}:
                    self._answer.end_line()
                case {"type": "stt_output", "transcript": text}:
                    self._note(f"you: {text}", "bold")
                case {"type": "agent_interrupted"}:
                    self._note("(interrupted)")
                case {"type": "brui_step", "step": step} if step["status"] != "pending":
                    self._note(f"> {describe(step['label'], step['arguments'])}: {step['status']}")
                case {"type": "brui_progress", "done": done}:
                    self._note(f"  {progress_line(done, message.get('total'), message.get('text'))}")
                case {"type": "metrics"}:
                    measured_turn_id = message.get("turnId")
                case {"type": "brui_turn", "turn": turn} if turn["id"] == measured_turn_id:
                    measured_turn_id = None
                    for option in turn.get("options", ()):
                        self._note(f"  - {' '.join(option.split())}", "none")
                    if shown := turn.get("waterfall"):
                        self._show_waterfall(shown["segments"], shown["totalMs"])
                    self._turn_is_over.set()
                case {"type": "error"}:
                    self._answer.end_line()
                    show_error(str(message.get("message")))

    def _show_waterfall(self, segments: list[Json], total_ms: float) -> None:
        scale = _BAR_WIDTH / max(1, total_ms)
        for each in segments:
            bar = " " * round(each["startMs"] * scale) + "█" * max(1, round(each["durationMs"] * scale))
            self._note(
                f"  {each['label']:<12}{each['durationMs']:>6.0f} ms {bar}", "yellow" if each["slowest"] else "dim"
            )
        self._note(f"  {'Total':<12}{total_ms:>6.0f} ms")

    def _note(self, text: str, style: str = "dim") -> None:
        self._answer.end_line()
        show_step(text, style)
