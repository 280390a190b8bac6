"""Whether a tool is what a command asks for.

The model alone is a poor judge: it finds a tool for "unfreeze my card" and none for "find running shoes". So its
odds are weighed with the command's words, its meaning, and what the call leaves unexplained.
"""

import logging
import math
from collections.abc import Callable
from itertools import takewhile

from brui.inference.local import intent
from brui.inference.local.commands import commands
from brui.inference.local.conversation import Conversation
from brui.inference.local.draft import Choice
from brui.inference.local.evidence import Evidence
from brui.inference.local.tools import Tool, Toolbox
from brui.inference.local.words import OPPOSITES, VERB_KINDS, VERBS, Word, content_stems, spoken, stem, stem_set

log = logging.getLogger("brui.local")

ACT = -0.4
"""A call that scores this much is made."""
ASK = -1.3
"""Between this and ACT the user is asked. Below it, no tool fits."""

_WEIGHTS = {
    "model": 0.65,
    "share": 1,
    "meaning": 4,
    "words": 0.8,
    "verb": 1.2,
    "other verb": -2.7,
    "strays": -0.7,
    "other object": -3,
    "harmless": 0.7,
    "exact answer": 0.7,
    "no arguments": 1,
    "remark": -0.8,
    "statement": -2,
}
_VAGUE_VERBS = stem_set("get give put take make")
_SYNONYM = 0.5
_PICKED_TOOLS = 4


def likeliest(box: Toolbox, conversation: Conversation, alike: Callable[[str, str], float]) -> list[Tool]:
    """The few tools worth showing to the model: the best for the sentence, and the best for each of its parts."""
    *past, turn = conversation.turns
    recent = {call.name for each in (*past[-1:], turn) for call in each.calls}

    def ranked(text: str) -> list[Tool]:
        said = content_stems(text)
        return sorted(box.tools, key=lambda tool: -box.fit(tool, said) - 3 * alike(text, tool.summary))

    spans = commands(turn.sentence, box)[:_PICKED_TOOLS]
    parts = [tool for span in spans for tool in ranked(turn.sentence[slice(*span)])[:2]]
    picked = {*ranked(turn.sentence)[:_PICKED_TOOLS], *parts}
    return [tool for tool in box.tools if tool in picked or tool.name in recent]


def prior(tool: Tool, box: Toolbox, evidence: Evidence) -> float:
    """A factor on the model's odds for choosing this tool."""
    is_recent = any(call.name == tool.name for call in evidence.last_calls)
    fit = box.fit(tool, (word.stem for word in evidence.unused(evidence.focus)))
    meaning = evidence.alike(evidence.command, tool.summary)
    return math.exp(2.5 * min(fit, 4) + 7 * meaning + _verb_agreement(tool, evidence) + is_recent)


def score(choice: Choice[Tool], box: Toolbox, evidence: Evidence, model_odds: float, *, is_complete: bool) -> float:
    """Log-odds, roughly. It is taken after the call has used what it can of the command."""
    tool = choice.value
    said = [word.stem for word in evidence.words if not word.is_filler and evidence.in_focus(word.span)]
    is_recent = any(call.name == tool.name for call in evidence.last_calls)
    left, agreement = strays(tool, evidence), _verb_agreement(tool, evidence)
    is_question = bool(intent.QUESTION.match(evidence.command))
    features = {
        "model": math.log(max(model_odds, 0.002)),
        "share": math.log(choice.share),
        "meaning": max(evidence.alike(evidence.command, tool.summary), 0.4 * is_recent),
        "words": min(box.fit(tool, said), 1.5),
        "verb": agreement > 0,
        "other verb": agreement < 0,
        "strays": min(len(left), 3) if is_complete else 1,
        "other object": is_complete and _has_other_object(tool, evidence, left, said),
        "harmless": tool.reads and is_complete,
        # The model would rather answer a question itself.
        "exact answer": is_question and tool.reads and is_complete and bool(evidence.taken) and not left,
        "no arguments": not tool.fields,
        "remark": bool(intent.REMARK.match(evidence.command)),
        "statement": bool(intent.DECLARES.match(evidence.command)) and not tool.reads,
    }
    total = sum(_WEIGHTS[name] * value for name, value in features.items())
    log.debug("score %.1f, unexplained %s", total, [word.text for word in left])
    return total


def _has_other_object(tool: Tool, evidence: Evidence, left: list[Word], said: list[str]) -> bool:
    """ "Turn on the oven in the kitchen" fits a tool for lights in all but the thing that it names."""
    opening = intent.DIRECT_OBJECT.match(evidence.sentence, *evidence.focus)
    if not opening or (tool.name_stems - tool.verbs) & set(said):
        return False
    after = (word for word in evidence.words if word.start >= opening.end())
    named = list(takewhile(lambda word: not word.is_filler, after))
    return bool(named) and all(word in left for word in named)


def strays(tool: Tool, evidence: Evidence) -> list[Word]:
    """The words of the command that neither the tool nor a value accounts for."""
    names = spoken(f"{tool.name} {tool.description}").split()[:16]
    return [
        word
        for word in evidence.unexplained(tool.vocabulary | tool.like_verbs)[:8]
        if (len(word.text) > 2 or word.text.isdigit())
        and not any(evidence.alike(word.text.lower(), name) >= _SYNONYM for name in names if len(name) > 2)
    ]


def is_ruled_out(tool: Tool, command: str) -> bool:
    """Opinions, reports, questions about an action and its opposite do not ask for it."""
    is_opposite = _is_opposite(tool, intent.opening_verb(command))
    if is_opposite or intent.OPINES.match(command):
        return is_opposite or not tool.takes_prose
    if tool.reads:
        return False
    report = intent.REPORTS.match(command)
    if report and stem(report[1]) in tool.verbs and "stop" not in tool.kinds:  # "I completed it" is a request.
        return True
    return bool(intent.ASKS_HOW.match(command) or (tool.changes and intent.QUESTION.match(command)))


def _is_opposite(tool: Tool, verb: str) -> bool:
    if verb in tool.vocabulary:
        return False
    is_negated = any(
        verb == stem(prefix + word) or (word.startswith(prefix) and verb == stem(word.removeprefix(prefix)))
        for prefix in ("un", "dis", "de")
        for word in spoken(tool.name).split()
    )
    goes_both_ways = tool.reads or any(field.kind == "boolean" and field.required for field in tool.fields)
    opposites = (other for pair in OPPOSITES for one, other in (pair, pair[::-1]) if verb in one)
    return is_negated or (not goes_both_ways and any(other & tool.verbs for other in opposites))


def _verb_agreement(tool: Tool, evidence: Evidence) -> int:
    verb = intent.opening_verb(evidence.command)
    if intent.QUESTION.match(evidence.command):
        return -1 if not tool.reads and intent.YES_OR_NO.match(evidence.command) else 0
    if verb in tool.like_verbs | tool.purpose:
        return 1
    is_vague = verb in _VAGUE_VERBS or (verb in VERB_KINDS["read"] and not tool.changes)
    return -1 if verb in VERBS and verb not in tool.vocabulary and not is_vague else 0
