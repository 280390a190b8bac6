"""What an input means while a question is open: it answers it, has it asked again, or is a new request."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace

from brui.config.phrases import Phrases
from brui.conversation.answers import holds_a_no, is_no, is_yes, may_be_misheard, may_be_yes
from brui.conversation.transcript import Transcript
from brui.conversation.turns import Question
from brui.conversation.user_input import UserInput
from brui.errors import StoreError
from brui.runtime import Metadata
from brui.runtime.journal import wording
from brui.runtime.journal.record import Record


class Answering:
    def __init__(self, phrases: Phrases | None, transcript: Transcript, refresh: Callable[[], Awaitable[None]]) -> None:
        """`refresh` brings the transcript's latest runs up to date."""
        self._own_phrases = phrases
        self._transcript = transcript
        self._refresh = refresh
        self._locale: str | None = None
        """That of the last turn."""

    @property
    def phrases(self) -> Phrases | None:
        return self._own_phrases and self._own_phrases.for_user(self._locale)

    def is_yes(self, text: str) -> bool:
        phrases = self.phrases
        return phrases is not None and is_yes(text, phrases)

    def only_answers(self, said: UserInput, question: Question | None) -> bool:
        """It brings no new request."""
        phrases = self.phrases
        is_yes_or_no = self.is_yes(said.text) or (phrases is not None and is_no(said.text, phrases))
        return said.kind in ("answer", "undo") or (question is not None and is_yes_or_no)

    def adds_to_a_yes(self, text: str) -> bool:
        """Such as "Yes, that one", but not "OK, stop"."""
        phrases = self.phrases
        return phrases is not None and may_be_yes(text, phrases) and not holds_a_no(text, phrases)

    async def follow_locale(self, said: UserInput, question: Question | None, metadata: Metadata) -> Metadata:
        """Takes on a turn's locale. One that has none answers its question in that of the run that asked."""
        if question and said.text and not metadata.locale and (asking := await self._asking_run(question)):
            metadata = replace(metadata, locale=asking.request.locale)
        self._locale = metadata.locale
        return metadata

    async def prompt_to_ask_again(self, question: Question, said: UserInput, metadata: Metadata) -> str | None:
        """None if what was said settles the question, or something else already has."""
        if not (phrases := self._phrases_for(question)):
            return None
        is_known, sounds_like_yes = question is said.known_question, may_be_yes(said.text, phrases)
        if sounds_like_yes and metadata.interaction_mode == "Info":
            prompt = f"{phrases.info_only} {await self.wording_of(question)}"
        elif sounds_like_yes and not is_known:
            prompt = await self.wording_of(question) or phrases.ask_again
        elif sounds_like_yes and not is_yes(said.text, phrases):
            # After "Yes, make it three", the user has to hear what a yes would approve.
            prompt = f"{phrases.ask_again} {await self.wording_of(question)}"
        elif is_known and said.kind == "spoken" and not question.asked_again and may_be_misheard(said.text, phrases):
            if await self._asks_for_a_value(question):  # one word is a whole answer to that
                return None
            question.asked_again, prompt = True, phrases.ask_again
        else:
            return None
        await self._refresh()
        return prompt.strip() if self._transcript.is_open(question) else None

    async def wording_of(self, question: Question) -> str:
        """Without the messages that came before it, which would sound as if their actions had run again."""
        phrases, record = self._phrases_for(question), await self._asking_run(question)
        if not (phrases and record):
            return question.prompt
        return wording.question(record.rounds[-1].pending_steps, phrases.for_user(None, record.request.time_zone))

    async def _asks_for_a_value(self, question: Question) -> bool:
        record = await self._asking_run(question)
        return any(step.pause and step.pause.wanted for step in record.rounds[-1].pending_steps) if record else False

    async def _asking_run(self, question: Question) -> Record | None:
        if journal := self._transcript.journal:
            with suppress(StoreError):  # the question has to stay open all the same
                run = await journal.open(self._transcript.key_of(question.run_id))
                return run.record if run and run.record.is_asking else None
        return None

    def _phrases_for(self, question: Question) -> Phrases | None:
        """A reasoner without any may wrap a runtime, whose questions ask for a yes all the same."""
        journal = self._transcript.journal
        is_a_runtimes = self._transcript.is_recorded(question.run_id)
        phrases = self._own_phrases or (journal.config.phrases if journal and is_a_runtimes else None)
        return phrases and phrases.for_user(self._locale)
