"""The recogniser and the voice that all conversations share. Nothing is loaded until someone needs it."""

import asyncio
from collections.abc import AsyncGenerator, Iterable
from contextlib import aclosing
from typing import TYPE_CHECKING

from brui.clock import Clock
from brui.config import Tool
from brui.config.speech import SpeechOptions, TranscribeOptions
from brui.conversation.events import Peer
from brui.conversation.playout import RATE
from brui.conversation.turn_taking import TurnTaking

if TYPE_CHECKING:
    from brui.conversation.hearing import Hearing
    from brui.speech import Recogniser, Voice


class Engines:
    def __init__(self, transcribe: TranscribeOptions, speech: SpeechOptions, tools: Iterable[Tool]) -> None:
        self._transcribe = transcribe
        self._speech = speech
        self._tools = tools
        self._voice: Voice | None = None
        self._recogniser: Recogniser | None = None
        self._warming: asyncio.Task[None] | None = None
        self._making = asyncio.Lock()

    async def hearing(self, turns: TurnTaking, peer: Peer, clock: Clock) -> Hearing:
        """Also starts to load the models, so that they are ready by the end of the first sentence."""
        async with self._making:
            if not self._recogniser:
                self._recogniser = await asyncio.to_thread(self._make_recogniser)
                self._warming = asyncio.create_task(self._warm_up(self._recogniser))
        from brui.conversation.hearing import Hearing

        return await asyncio.to_thread(Hearing, self._transcribe, self._recogniser, turns, peer, clock)

    async def speak(self, text: str) -> AsyncGenerator[bytes]:
        voice = await self._the_voice()
        from brui.speech.audio import to_pcm

        async with aclosing(voice.speak(text, RATE)) as pieces:
            async for samples in pieces:
                yield to_pcm(samples)

    async def aclose(self) -> None:
        if self._warming:
            self._warming.cancel()
        for engine in (self._recogniser, self._voice):
            if engine:
                await engine.aclose()

    async def _the_voice(self) -> Voice:
        async with self._making:
            self._voice = self._voice or await asyncio.to_thread(self._make_voice)
        return self._voice

    async def _warm_up(self, recogniser: Recogniser) -> None:
        async def load_voice() -> None:
            await (await self._the_voice()).load()

        # The turn that needs a broken engine reports it.
        await asyncio.gather(recogniser.load(), load_voice(), return_exceptions=True)

    def _make_recogniser(self) -> Recogniser:
        from brui.speech import create_recogniser

        return create_recogniser(self._transcribe, self._tools)

    def _make_voice(self) -> Voice:
        from brui.speech import create_voice

        return create_voice(self._speech)
