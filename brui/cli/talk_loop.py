"""A spoken conversation at the terminal: microphone in, speaker out, and each turn's latency."""

import asyncio
from time import monotonic

from brui.cli.terminal import StreamedAnswer, read_line, show_error, show_step
from brui.runtime.report import describe
from brui.speech.audio import from_pcm, to_pcm
from brui.speech.devices import Device, Microphone, Speaker
from brui.syrinx.client import Client
from brui.syrinx.timing import waterfall
from brui.syrinx.wire import Json

ECHO_S = 0.4
"""How long the loudspeaker is still heard after its last sample: the devices' buffers, and the room."""
_BAR_WIDTH = 40


async def call(url: str, key: str, microphone: Device, speaker: Device, *, headphones: bool) -> None:
    async with Client(url, api_key=key) as client, Speaker(speaker) as output, Microphone(microphone) as source:
        show_step("Listening. You can also type; an empty line interrupts, and Ctrl-C ends.")
        conversation = _Call(client, output, headphones)
        jobs = (conversation.show(), conversation.send_speech(source), conversation.send_lines())
        tasks = list(map(asyncio.create_task, jobs))
        try:
            await asyncio.gather(*tasks)
        finally:
            for task in tasks:
                task.cancel()


class _Call:
    def __init__(self, client: Client, speaker: Speaker, headphones: bool) -> None:
        self._client = client
        self._speaker = speaker
        self._headphones = headphones
        self._heard_until = 0.0
        self._answer = StreamedAnswer()

    async def send_speech(self, microphone: Microphone) -> None:
        async for samples in microphone:
            if self._speaker.waiting_s:
                self._heard_until = monotonic() + ECHO_S
            # There is no echo cancellation here, so the server would take its own voice for the user's.
            is_muted = not self._headphones and monotonic() < self._heard_until
            await self._client.send_audio(to_pcm(samples * 0 if is_muted else samples))

    async def send_lines(self) -> None:
        while (line := await read_line("")) is not None:
            await (self._client.send_text(line.strip()) if line.strip() else self._client.interrupt())

    async def show(self) -> None:
        async for message in self._client:
            match message:
                case {"type": "audio"}:
                    self._speaker.play(from_pcm(message["pcm"]), message["sampleRateHz"])
                case {"type": "audio_clear" | "ready"}:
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
                case {"type": "metrics"} if shown := waterfall(message):
                    self._show_waterfall(shown["segments"], shown["totalMs"])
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
