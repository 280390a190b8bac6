"""The questions that the decoder asks, and how the user's reply completes the request.

Nothing is kept between requests: a question is recognised in the history by its form.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from brui.inference.local import intent
from brui.inference.local.conversation import Call, Conversation, Turn
from brui.inference.local.tools import Field, Toolbox
from brui.inference.local.words import content_stems, spoken, words

_FOR_VALUE = re.compile(r'(?:What|Which) (?:"(?P<quoted>.+?)" value|(?P<label>.+?)) should I use(?:: .*)?\?')
_FOR_YES = "Did you mean this: "
_MAX_CHOICES_SHOWN = 6


def ask_for(field: Field) -> str:
    shown = [str(choice).replace("_", " ") for choice in field.choices]
    label = field.label if content_stems(field.label) else f'"{field.label}" value'
    if 1 < len(shown) <= _MAX_CHOICES_SHOWN:
        return f"Which {label} should I use: {', '.join(shown[:-1])} or {shown[-1]}?"
    return f"What {label} should I use?"


def ask_whether(calls: Sequence[Call]) -> str:
    described = (spoken(call.name) + (f" ({_listed(call.arguments)})" if call.arguments else "") for call in calls)
    return f"{_FOR_YES}{', then '.join(described)}?"


def _listed(value: Any) -> str:
    if isinstance(value, dict):
        return ", ".join(f"{spoken(key)}: {_listed(item)}" for key, item in value.items())
    return " and ".join(map(_listed, value)) if isinstance(value, list) else str(value)


def fold_replies(conversation: Conversation, tools: Toolbox) -> tuple[Conversation, str]:
    """Joins each reply to the request that it completes. Also returns the question just agreed to, if any."""
    turns: list[Turn] = []
    agreed = ""
    for turn in conversation.turns:
        asked = turns[-1].answers[-1] if turns and turns[-1].answers else None
        question = asked.text.strip() if asked and not asked.calls else ""
        label, agreed = _label_asked_for(question, turns[-1].sentence) if question else "", ""
        if question.startswith(_FOR_YES) and intent.AGREES.match(turn.sentence):
            sentence, agreed = turns[-1].sentence, question
        elif label and _gives_no_value(turn.sentence, label, tools):  # The request stands, so it is asked about again.
            sentence = turns[-1].sentence
        elif label and _is_reply(turn.sentence, label, tools):
            value = re.sub(r"(?i)^(?:it['’]?s|it is|use|make it)\s+", "", turn.sentence).rstrip(".!")
            value = re.sub(r"(?i),? (?:please|thanks|is fine|will do|should do)$", "", value)
            sentence = f"{turns[-1].sentence.rstrip('.?!')} ({label}: {value})"
        else:
            turns.append(turn)
            continue
        turns[-1] = Turn(sentence, [*turns[-1].answers[:-1], *turn.answers])
    return replace(conversation, turns=turns), agreed


def _label_asked_for(question: str, request: str) -> str:
    """A history may also hold another model's question, or one that the application wrote."""
    if own := _FOR_VALUE.fullmatch(question):
        return own["quoted"] or own["label"]
    other = intent.ASKS_FOR_VALUE.match(question)
    if not other or intent.asks_for_nothing(request):
        return ""
    return next((word.text.lower() for word in words(other["subject"]) if not word.is_filler), "that is")


def _labelled(label: str, tools: Toolbox) -> list[Field]:
    return [field for tool in tools.tools for field in tool.fields if field.label == label]


def _gives_no_value(sentence: str, label: str, tools: Toolbox) -> bool:
    takes_yes = any(field.kind == "boolean" or field.is_prose for field in _labelled(label, tools))
    return bool(
        intent.HESITATES.match(sentence)
        or (intent.AGREES.match(sentence) and not takes_yes and not intent.PLEASANTRY.match(sentence))
    )


def _is_reply(sentence: str, label: str, tools: Toolbox) -> bool:
    if intent.DECLINES.match(sentence) or intent.RETRACTS.search(sentence) or intent.FORBIDS.match(sentence):
        return False
    is_question = intent.QUESTION.match(sentence) and sentence.endswith("?")
    if intent.PLEASANTRY.match(sentence) or (
        is_question and not any(field.is_prose for field in _labelled(label, tools))
    ):
        return False
    verb, said = intent.opening_verb(sentence), content_stems(sentence) - content_stems(label)
    opens_request = [tool for tool in tools.tools if verb in tool.like_verbs or intent.QUESTION.match(sentence)]
    return not any(
        (said - {verb}) & tool.name_stems or (said == {verb} and verb in tool.verbs) for tool in opens_request
    )
