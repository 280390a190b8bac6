"""What `brui listen` does: it prints what it hears, or holds a conversation by voice."""

import asyncio
from contextlib import AsyncExitStack, suppress
from pathlib import Path

from brui.cli.chat import TerminalChat
from brui.cli.listen_meter import Meter
from brui.cli.stopping import LATE_OUTCOME_WAIT_S
from brui.cli.terminal import show_answer, show_error, show_step
from brui.config.speech import SpeechOptions, TranscribeOptions
from brui.runtime import Runtime
from brui.runtime.journal.wording import spoken_options
from brui.speech import SpeechError, TranscribeSession, Voice, create_voice, start_transcribe
from brui.speech.devices import Speaker
from brui.speech.engines import answers_in
from brui.speech.wake import WakeWord
from brui.speech.words import enum_words

_ANSWER_S = 30
_ECHO_S = 0.2


class Listener:
    _session: TranscribeSession

    def __init__(self, run: Runtime | None, options: TranscribeOptions, wake: str | None, key_hint: str) -> None:
        """`key_hint` is shown when the endpoint refuses the caller."""
        self._run = run
        self._options = options
        self._wake = WakeWord(wake) if wake else None
        self._key_hint = key_hint
        self._heard: asyncio.Queue[str | None] = asyncio.Queue()
        self._output: tuple[Voice, Speaker] | None = None
        self._meter = Meter()
        self._succeeded = True
        self._awaits_a_choice = False

    async def listen(self, source: Path | int | str | None, *, speak: bool) -> bool:
        """Returns at the end of a recording or a device, and says whether everything succeeded."""
        self._is_live = not isinstance(source, Path)
        async with AsyncExitStack() as cleanup:
            if self._run:
                cleanup.push_async_callback(self._run.aclose, wait_s=LATE_OUTCOME_WAIT_S)
            if self._run and speak:
                voice = create_voice(
                    (self._run.config.speech or SpeechOptions()).for_user(self._run.config.phrases.locale)
                )
                cleanup.push_async_callback(voice.aclose)
                self._output = voice, await cleanup.enter_async_context(Speaker())
                await voice.load()
            self._session = await start_transcribe(
                self._with_hotwords(),
                source=source,
                on_segment=self._on_segment,
                on_state=lambda state: self._heard.put_nowait(None) if state == "stopped" else None,
                on_rms=lambda level: self._meter.draw(level, self._session.state),
                on_error=self._on_error,
            )
            await cleanup.enter_async_context(self._session)
            if self._is_live:
                show_step(f"Listening{f' for {self._wake.word!r}' if self._wake else ''}. Ctrl-C ends it.")
            chat = TerminalChat(self._run) if self._run else None
            while (text := await self._next()) is not None:
                assert chat
                await self._converse(chat, text)
        return self._succeeded and not self._awaits_a_choice

    def _with_hotwords(self) -> TranscribeOptions:
        words = self._options.hotwords
        if words is None:
            words = enum_words(self._run.config.tools) if self._run else ()
        words = (self._wake.word, *words) if self._wake else words
        return self._options.model_copy(update={"hotwords": words}) if words else self._options

    def _on_segment(self, text: str) -> None:
        if self._wake:
            text = self._wake.request_in(text, *self._session.segment_times_s)
        if text and self._run:
            self._heard.put_nowait(text)
        elif text:
            self._meter.erase()
            show_answer(text)

    def _on_error(self, error: SpeechError) -> None:
        self._succeeded = False
        self._meter.erase()
        show_error(str(error))
        if self._key_hint and error.code == "transcribe-failed" and error.status in (401, 403):
            show_step(self._key_hint)

    async def _next(self) -> str | None:
        """The next sentence for the application, or None from the end on."""
        if self._is_live:
            self._meter.show()
        try:
            text = await self._heard.get()
        finally:
            self._meter.hide()
        if text is None:
            self._heard.put_nowait(None)
        else:
            show_step(f"you: {text}", "bold")
        return text

    async def _converse(self, chat: TerminalChat, text: str) -> None:
        """Until no question is open."""
        result = await chat.say(text, spoken=True)
        while result.status == "suspended":
            assert self._run
            phrases = self._run.config.phrases.for_user(None)
            self._session.answers = answers_in(phrases, is_second_try=bool(self._session.answers))
            await self._say(result.content)
            asking_run_id, answer = result.run_id, await self._hear_answer()
            result = await (chat.say(answer, spoken=True) if answer else chat.answer(False))
            if result.run_id != asking_run_id:  # a new request has declined it
                self._succeeded, self._session.answers = False, None
        self._session.answers = None
        self._succeeded &= result.success or result.status == "asked"
        self._awaits_a_choice = result.status == "asked"
        for option in result.options:
            show_step(f"  - {' '.join(option.split())}", "none")
        await self._say(result.content + spoken_options(result.content, result.options))

    async def _hear_answer(self) -> str:
        """Empty if none comes. What was said before the question does not answer it."""
        with suppress(TimeoutError):
            async with asyncio.timeout(_ANSWER_S):
                if self._is_live:
                    await self._drop_earlier_talk()
                show_step(f"Say {f'{self._wake.word}, then ' if self._wake else ''}yes or no.")
                return await self._next() or ""
        return ""

    async def _drop_earlier_talk(self) -> None:
        while self._session.state in ("speaking", "processing"):
            await asyncio.sleep(0.02)
        while not self._heard.empty():
            if (text := self._heard.get_nowait()) is None:
                self._heard.put_nowait(None)
                return
            show_step(f"Ignored, as it came before the question: {text}")

    async def _say(self, text: str) -> None:
        if not self._output:
            return
        voice, speaker = self._output
        # Otherwise the microphone would take the loudspeaker for the user.
        self._session.muted = self._is_live
        try:
            async for samples in voice.speak(text, speaker.rate):
                speaker.play(samples, speaker.rate)
            await speaker.drain()
            await asyncio.sleep(_ECHO_S)
        except SpeechError as error:
            self._on_error(error)
        finally:
            self._session.muted = False
