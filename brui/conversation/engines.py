"""The recognisers and the voices that all conversations share. Nothing is loaded until someone needs it."""

import asyncio
from collections.abc import AsyncGenerator, Callable, Iterable
from contextlib import aclosing
from functools import partial
from typing import TYPE_CHECKING

from brui.clock import Clock
from brui.config import Tool
from brui.config.phrases import Phrases
from brui.config.speech import SpeechOptions, TranscribeOptions, language_of
from brui.conversation.capacity import Capacity
from brui.conversation.events import Peer
from brui.conversation.playout import RATE
from brui.conversation.recordings import Recordings
from brui.conversation.turn_taking import TurnTaking

if TYPE_CHECKING:
    from brui.conversation.hearing import Hearing
    from brui.speech import Recogniser, Voice
    from brui.speech.audio import Samples

_MAX_LOCALES = 64
"""Clients choose their locale, so only this many get a voice of their own. The rest share that of their language."""


class Engines:
    def __init__(
        self,
        transcribe: TranscribeOptions,
        speech: SpeechOptions,
        tools: Iterable[Tool],
        phrases: Phrases,
        clock: Clock,
    ) -> None:
        self._transcribe = transcribe
        self._speech = speech
        self._tools = tools
        self._phrases = phrases
        self._clock = clock
        self._voices: dict[str | None, Voice] = {}
        self._recognisers: dict[str | None, Recogniser] = {}
        self._recordings = Recordings()
        self._capacity = Capacity(clock)
        self._warming: asyncio.Task[None] | None = None
        self._making = asyncio.Lock()

    async def hearing(
        self, turns: TurnTaking, peer: Peer, subject: str | None, locale: Callable[[], str | None]
    ) -> Hearing:
        """Also starts to load the models, so that they are ready by the end of the first sentence."""
        recogniser = await self._recogniser_for(locale())
        self._warming = self._warming or asyncio.create_task(self._warm_up(recogniser, locale()))
        from brui.conversation.hearing import Hearing

        recognise = partial(self._recognise, subject or object(), locale)
        return await asyncio.to_thread(Hearing, self._transcribe, recognise, self._capacity, turns, peer, self._clock)

    async def speak(self, text: str, locale: str | None) -> AsyncGenerator[bytes]:
        voice = await self._voice_for(locale)
        from brui.speech.audio import to_pcm
        from brui.speech.engines import ProvidedVoice

        if pcm := self._recordings.find((id(voice), text)):
            yield pcm
            return
        said = []
        async with aclosing(voice.speak(text, RATE)) as pieces:
            async for samples in pieces:
                said.append(to_pcm(samples))
                yield said[-1]
        if not isinstance(voice, ProvidedVoice):  # which may not mean to say a sentence the same way twice
            self._recordings.keep((id(voice), text), b"".join(said))

    async def aclose(self) -> None:
        if self._warming:
            self._warming.cancel()
        engines: list[Recogniser | Voice] = [*self._recognisers.values(), *self._voices.values()]
        for engine in engines:
            await engine.aclose()

    async def _recognise(self, user: object, locale_of: Callable[[], str | None], audio: Samples, tries: int) -> str:
        from brui.speech.engines import answers_in, recognise

        recogniser = await self._recogniser_for(locale := locale_of())
        answers = answers_in(self._phrases.for_user(locale), is_second_try=tries > 1) if tries else None
        async with self._capacity.place_for(user):
            return await recognise(recogniser, audio, answers)

    async def _recogniser_for(self, locale: str | None) -> Recogniser:
        options = self._transcribe.for_user(locale or self._phrases.locale, self._speech)
        if options.language not in self._recognisers:
            async with self._making:
                if options.language not in self._recognisers:
                    self._recognisers[options.language] = await asyncio.to_thread(self._make_recogniser, options)
        return self._recognisers[options.language]

    async def _voice_for(self, locale: str | None) -> Voice:
        locale = locale or self._phrases.locale
        if locale and locale not in self._voices and len(self._voices) >= _MAX_LOCALES:
            locale = language_of(locale) if self._speech.has_voice_for(language_of(locale)) else None
        if locale not in self._voices:
            async with self._making:
                if locale not in self._voices:
                    self._voices[locale] = await asyncio.to_thread(_make_voice, self._speech.for_user(locale))
        return self._voices[locale]

    async def _warm_up(self, recogniser: Recogniser, locale: str | None) -> None:
        async def load_voice() -> None:
            await (await self._voice_for(locale)).load()

        # The turn that needs a broken engine reports it.
        await asyncio.gather(recogniser.load(), load_voice(), return_exceptions=True)

    def _make_recogniser(self, options: TranscribeOptions) -> Recogniser:
        from brui.speech import create_recogniser

        return create_recogniser(options, self._tools)


def _make_voice(options: SpeechOptions) -> Voice:
    from brui.speech import create_voice

    return create_voice(options)
