"""A doubted plan, for a client that would run any call that it gets: it becomes a question, and a yes releases it."""

from collections.abc import AsyncGenerator, Callable
from contextlib import aclosing
from dataclasses import replace

from brui.config.phrases import Phrases
from brui.conversation.answers import is_yes
from brui.events import Text
from brui.inference.model import Completion, ModelEvent, ModelRequest
from brui.runtime.journal.wording import describe

Events = AsyncGenerator[ModelEvent]

_PHRASES = Phrases()
_QUESTION_START = _PHRASES.confirm.partition("{")[0]


async def asking_in_words(ask: Callable[[ModelRequest], Events], request: ModelRequest) -> Events:
    """Nothing is kept between requests. After a yes the plan is made again, and counts if it is the one shown."""
    approved = _approved_question(request)
    async with aclosing(ask(replace(request, messages=request.messages[:-2]) if approved else request)) as events:
        async for event in events:
            if isinstance(event, Completion) and event.calls and (event.doubt or approved):
                question = _question(event)
                if question != approved:
                    yield Text(question)
                    event = Completion(question, usage=event.usage)
            yield replace(event, doubt=False) if isinstance(event, Completion) else event


def _approved_question(request: ModelRequest) -> str | None:
    match request.messages:
        case [_, *_, {"role": "assistant", "content": str(question)}, {"role": "user", "content": str()}]:
            if question.startswith(_QUESTION_START) and is_yes(request.sentence, _PHRASES):
                return question
    return None


def _question(plan: Completion) -> str:
    calls = (describe(call.name, call.arguments, in_full=True) for call in plan.calls)
    return _PHRASES.confirm.format(actions="; ".join(calls))
