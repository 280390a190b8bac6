"""Cuts a sentence into the commands that it holds."""

from brui.inference.local import intent
from brui.inference.local.quantities import Span
from brui.inference.local.tools import Tool, Toolbox
from brui.inference.local.words import VERBS, content_stems

# Fits, as `Toolbox.fit` counts them: of a part that has a verb, and of one that only its words set apart.
_NAMES_A_TOOL = 0.45
_NAMES_ANOTHER = 0.7
_MAX_PARTS = 64


def commands(sentence: str, box: Toolbox) -> list[Span]:
    """Without the prohibitions. A part that asks for nothing of its own belongs to the one before it."""
    verbs = frozenset().union(*(tool.verbs for tool in box.tools))
    clauses: list[Span] = []
    for number, (start, end) in enumerate(intent.parts(sentence)):
        text = sentence[start:end]
        if not clauses or (
            number < _MAX_PARTS
            and (intent.begins_command(text, verbs) or _names_another(sentence[slice(*clauses[-1])], text, box))
        ):
            clauses.append((start, end))
        else:
            clauses[-1] = (clauses[-1][0], end)

    joined: list[Span] = []
    for start, end in clauses:
        text = sentence[start:end]
        if intent.FORBIDS.match(text):
            continue
        if joined and joined[-1][1] == start and not _are_apart(sentence[slice(*joined[-1])], text, box):
            joined[-1] = (joined[-1][0], end)
        else:
            joined.append((start, end))
    return joined


def _names_another(first: str, second: str, box: Toolbox) -> bool:
    """ "Log 20 minutes of rowing and 400 ml of water" has one verb and two tools."""
    named = _best_fit(first, box)
    news = content_stems(second) - named.vocabulary
    if intent.FORBIDS.match(first) or not _names_a_tool(first, box):
        return False
    return any(box.fit(tool, news) >= _NAMES_ANOTHER for tool in box.tools)


def _are_apart(first: str, second: str, box: Toolbox) -> bool:
    is_command = _names_a_tool(first, box) or intent.opening_verb(first) in VERBS
    if not is_command or (second.startswith(".") and intent.STATEMENT.match(first)):
        return False
    tool, verb = _best_fit(second, box), intent.opening_verb(second)
    # In "draw a chart and set its title", the second verb only brings another argument.
    is_new = (verb in tool.like_verbs or intent.QUESTION.match(second)) and not intent.MEANS_THE_SAME.search(second)
    adds_detail = tool is _best_fit(first, box) and not is_new
    return _names_a_tool(second, box) and not adds_detail


def _best_fit(text: str, box: Toolbox) -> Tool:
    said = content_stems(text)
    return max(box.tools, key=lambda tool: box.fit(tool, said))


def _names_a_tool(text: str, box: Toolbox) -> bool:
    verb, said = intent.opening_verb(text), content_stems(text)
    return any(
        box.fit(tool, said) >= _NAMES_A_TOOL or (verb in tool.like_verbs | tool.name_stems and verb in said)
        for tool in box.tools
    )
