"""Stage 5: what the user is told. `content` is built from the pieces that are streamed, so the two always agree."""

from collections.abc import Awaitable
from typing import Any

from brui.config import DOCUMENT_SEARCH
from brui.config.phrases import Phrases
from brui.errors import ModelError
from brui.events import Text, Thinking
from brui.inference import Completion
from brui.runtime.journal import wording
from brui.runtime.journal.record import Record, Round, new_id
from brui.runtime.run.channel import Channel
from brui.runtime.run.ending import ANSWERED, Ending, answered, finished
from brui.runtime.setup.toolset import Toolset
from brui.sources.documents.citing import titles_behind


class Reply:
    def __init__(self, record: Record, text: ReplyText, channel: Channel, phrases: Phrases) -> None:
        self._record = record
        self._text = text
        self._channel = channel
        self._phrases = phrases
        self._provider_fields: dict[str, Any] = {}
        """What the provider wants back on its last message."""

    def pass_on(self, piece: Text | Thinking) -> Awaitable[None]:
        return self._text.write(piece.text) if isinstance(piece, Text) else self._channel.emit(piece)

    async def pass_on_thinking(self, piece: Text | Thinking) -> None:
        if isinstance(piece, Thinking):
            await self._channel.emit(piece)

    def correct_streamed_text(self, completion: Completion) -> None:
        if completion.replaces_streamed_text:
            self._text.replace_passage(completion.text)

    def mark_text_as_beside_calls(self) -> None:
        self._text.end_passage(in_closing=False)

    async def end_with_answer(self, completion: Completion) -> Ending:
        """For an answer without calls, whose text has been passed on."""
        if not completion.text.strip():
            raise ModelError("The model's answer was empty. Try again, or choose another model.")
        self._provider_fields = dict(completion.replay)
        await self._name_sources(completion.text)
        return answered(self._record, completion.text, self._phrases)

    async def _name_sources(self, answer: str) -> None:
        searches = (step.result for step in self._record.steps() if step.action == DOCUMENT_SEARCH)
        if titles := titles_behind(answer, searches):
            self._text.end_passage()
            await self._text.write(self._phrases.sources.format(titles="; ".join(titles)))
            self._text.end_passage(in_closing=False)  # a model that saw this would begin to make up its own

    async def end_with_afterword(self, text: str, completion: Completion) -> Ending:
        await self._text.say(text)
        self._provider_fields = dict(completion.replay)
        return finished(self._record)

    async def refuse_to_act(self, completion: Completion) -> Ending:
        await self._text.say(self._phrases.info_only, self._phrases.nothing_done)
        if completion.text.strip():
            return ANSWERED
        return Ending("failed", "The model made a call in Info mode, and gave no answer.", lists_outcomes=False)

    async def say_messages(self) -> None:
        await self._text.say(*self._take_messages())
        self._record.state.content = self._text.content

    async def close(self, ending: Ending) -> None:
        """Says the last words, and writes the ending into the record."""
        record, state = self._record, self._record.state
        if ending.status == "suspended":
            question = wording.question(record.rounds[-1].pending_steps, self._phrases)
            await self._text.say(*self._take_messages(), question)
            state.context, state.question_id = record.context, new_id()
        elif ending.status == "asked" and (asking := record.asking_step):
            record.change(asking, is_reported=True)
            outcomes = wording.unreported_outcomes(record, self._phrases)
            await self._text.say(
                *(each for each in outcomes if each != self._phrases.nothing_done), asking.question or ""
            )
        elif ending.lists_outcomes:
            await self._text.say(ending.opening, *wording.unreported_outcomes(record, self._phrases))
        else:
            await self._text.say(ending.opening)
        state.status, state.error, state.content = ending.status, ending.error, self._text.content
        if closing := self._text.closing:
            state.closing = {"role": "assistant", "content": closing, **self._provider_fields}

    def _take_messages(self) -> list[str]:
        """The messages of whole calls that were not given yet. Their steps count as reported from now on."""
        done = [call for call in self._record.calls() if call.is_done and any(step.message for step in call.steps)]
        steps = [step for call in done for step in call.steps if not step.is_reported]
        for step in steps:
            self._record.change(step, is_reported=True)
        return wording.messages(steps)


def messages_cover(round: Round, tools: Toolset) -> bool:
    """Whether the actions' own messages say it all, which saves the second model request."""
    if any(tools.actions[step.action].follow_up for step in round.steps):
        return False
    return all(call.is_done and any(step.message for step in call.steps) for call in round.calls)


class ReplyText:
    """Passages joined by a space. White space is held back until more follows, so no passage begins or ends with it."""

    def __init__(self, channel: Channel) -> None:
        self._channel = channel
        self._passages: list[list[str]] = []
        self._not_in_closing: set[int] = set()
        self._passage_is_open = False
        self._held_space: list[str] = []

    async def write(self, piece: str) -> None:
        body = piece.rstrip()
        if not body:
            self._held_space.append(piece)
            return
        if self._passage_is_open:
            text = sent = "".join(self._held_space) + body
        else:
            text = body.lstrip()
            sent = f" {text}" if self._passages else text
            self._passages.append([])
            self._passage_is_open = True
        self._held_space = [piece[len(body) :]]
        self._passages[-1].append(text)
        if self._channel.has_listeners:
            await self._channel.emit(Text(sent))

    def replace_passage(self, text: str) -> None:
        """The one case in which the streamed pieces do not add up to `content`."""
        if self._passage_is_open:
            self._passages.pop()
        self._passage_is_open = bool(text.strip())
        if self._passage_is_open:
            self._passages.append([text.strip()])

    def end_passage(self, *, in_closing: bool = True) -> None:
        if self._passage_is_open and not in_closing:
            self._not_in_closing.add(len(self._passages) - 1)
        self._passage_is_open = False

    async def say(self, *sentences: str) -> None:
        self.end_passage()
        await self.write(" ".join(filter(None, sentences)))
        self.end_passage()

    @property
    def content(self) -> str:
        return " ".join(map("".join, self._passages))

    @property
    def closing(self) -> str:
        """Without the text that the history already holds beside its calls, and without the sources."""
        return " ".join(
            "".join(each) for number, each in enumerate(self._passages) if number not in self._not_in_closing
        )
