"""Finds words that change a request in a way that its call does not carry. The user then confirms the call."""

from brui.inference.local import intent
from brui.inference.local.evidence import Evidence, overlaps
from brui.inference.local.relevance import strays
from brui.inference.local.tools import Tool


def drops_something(tool: Tool, evidence: Evidence) -> bool:
    """For the latest call. A look-up that misses a nuance does no harm."""
    if tool.reads:
        return False
    used = evidence.taken + evidence.spent
    unused = [word for word in evidence.words if evidence.in_focus(word.span) and not overlaps(word.span, used)]
    left = " ".join(word.text for word in unused)
    if intent.CONDITION.match(left) or (tool.is_imperative and intent.QUESTION.match(evidence.command)):
        return True
    if evidence.only_looks_up(tool):
        return False
    named = tool.purpose | tool.field_stems
    has_number = any(word.stem.isdigit() and not word.is_filler and word.stem not in named for word in unused)
    return bool(
        has_number or intent.LATER.search(left) or _is_step(tool, evidence, left) or _names_more(tool, evidence)
    )


def corrects_itself(evidence: Evidence) -> bool:
    """ "Ten minutes, no wait, fifteen", where a value before the correction was used."""
    used = evidence.taken + evidence.spent
    first_end = min((end for _, end in used), default=len(evidence.sentence))
    return any(not overlaps(match.span(), used) for match in intent.CORRECTS.finditer(evidence.sentence, first_end))


def _is_step(tool: Tool, evidence: Evidence, left: str) -> bool:
    """ "Lower it by 20" does not set it to 20."""
    if "change" not in tool.kinds or tool.is_relative or not any(field.is_number for field in tool.fields):
        return False
    is_relative = intent.RELATIVE.search(left) and not intent.TO_A_LEVEL.search(evidence.command)
    return bool(is_relative or intent.STEPS.search(evidence.command))


def _names_more(tool: Tool, evidence: Evidence) -> bool:
    """ "Remove milk from the list" does not clear the list, and "200 grams of sugar" are no flour."""
    left = strays(tool, evidence)
    if "remove" in tool.kinds and not evidence.taken:
        return bool(left)
    after_values = {end + len(" of ") for _, end in evidence.taken if evidence.sentence.startswith(" of ", end)}
    is_named = bool((tool.name_stems - tool.verbs - {intent.opening_verb(evidence.command)}) & evidence.said)
    return not is_named and any(word.start in after_values for word in left)
