"""Lets the model choose among candidates, and keeps what it was unsure of."""

import logging
from collections.abc import Sequence
from typing import Any

from brui.inference.local import intent
from brui.inference.local.draft import Choice, Draft, Option
from brui.inference.local.evidence import Candidate, Evidence
from brui.inference.local.prompt import inert
from brui.inference.local.tools import Field, Tool, literal
from brui.inference.local.words import content_stems

log = logging.getLogger("brui.local")

AFTER_VALUE = ",)]}"

# The model's odds: that it began a candidate at all, that it was not torn, and that it knows a value which nobody said.
WANTED = 0.1
SURE = 0.55
SURE_UNMENTIONED = 0.8
IMPLIED = 0.6

# Likeness in meaning.
SYNONYM = 0.62
RELATED = 0.34


class Missing(Exception):
    """Nothing that was said or shown gives this value."""

    def __init__(self, field: Field) -> None:
        self.field = field


class Chooser:
    def __init__(self, draft: Draft, evidence: Evidence, tool: Tool) -> None:
        self.draft = draft
        self.evidence = evidence
        self.tool = tool
        self.doubts: list[str] = []
        """The fields whose values the user should confirm."""

    def among(self, field: Field, found: Sequence[Candidate]) -> Choice[Candidate]:
        options: dict[str, Option[Candidate]] = {}
        for candidate in found:
            text, option = inert(literal(candidate.value)), Option(candidate, candidate.weight)
            # A number ends only where the next mark begins.
            for end in [""] if isinstance(candidate.value, str | bool) else [*AFTER_VALUE, ".0"]:
                options.setdefault(text + end, option)
        return self.choose(field.name, options, any_case=field.kind == "string")

    def choose(self, what: str, options: dict[str, Option[Any]], any_case: bool = False) -> Choice[Any]:
        choice = self.draft.choose(options, any_case=any_case)
        shown = choice.value.name if isinstance(choice.value, Field) else getattr(choice.value, "value", choice.value)
        log.debug(
            "%s: %r, share %.2f, odds %.2f, at first %.2f", what, shown, choice.share, choice.odds, choice.first_odds
        )
        return choice

    def doubted(self, field: Field, choice: Choice[Candidate]) -> Candidate:
        # "The kitchen and the office" splits the odds, and the other one gets a call of its own.
        is_listed = choice.value.span and (intent.JOINT.search(self.evidence.command) or field.depth > 1)
        if choice.share < SURE and not is_listed:
            self.doubts.append(field.name)
        return choice.value

    def doubt_twins(self, field: Field, picked: Candidate, found: list[Candidate]) -> None:
        """Of two records that fit the sentence equally well, the model takes the first and is sure of it."""
        twins = [c for c in found if not c.span and c.weight == picked.weight and c.value != picked.value]
        if field.is_identifier and not picked.span and twins:
            self.doubts.append(field.name)

    def may_infer(self, field: Field) -> bool:
        """Only a look-up may have a value that nobody said, and only one that the user does not choose freely."""
        is_needed = not field.defaults if field.required else field.is_number and bool(self.naming(field))
        return is_needed and not field.is_free_choice and self.evidence.only_looks_up(self.tool)

    def naming(self, field: Field) -> list[tuple[int, int]]:
        """Where the sentence uses a word that is particular to this field."""
        own = content_stems(field.name) - self.tool.name_stems
        if field.kind == "boolean":
            others = " ".join(f"{f.name} {f.description}" for f in self.tool.fields if f.name != field.name)
            own |= content_stems(field.description) - self.tool.purpose - content_stems(others)
        unused = self.evidence.unused(self.evidence.focus)
        return [word.span for word in unused if word.stem in own - self.tool.like_verbs]
