"""The few sentences that brui writes itself, and the few words that it listens for."""

from string import Formatter
from typing import Any

from pydantic import ValidationInfo, field_validator

from brui.config.file import Settings


class Phrases(Settings):
    done: str = "Done: {action}."
    answered_no: str = "The application answered no: {action}."
    failed: str = "Failed: {action}."
    skipped: str = "Not done: {action}."
    declined: str = "Not done, because it was not approved: {action}."
    unknown: str = "It is not known whether this went through: {action}."
    undone: str = "Undone: {action}."
    undo_failed: str = "Could not be undone, so it still stands: {action}."
    undo_unknown: str = "It is not known whether this was undone: {action}."
    nothing_done: str = "Nothing was done."
    nothing_to_undo: str = "There is nothing to undo."
    confirm: str = "Shall I go ahead with this: {actions}?"
    repeat: str = "This repeats something that was already done."
    ask_again: str = "Sorry, was that a yes or a no?"
    cancelled: str = "Stopped."
    expired: str = "The time to confirm has run out."
    plan_changed: str = "The application has changed since this was planned."
    interrupted: str = "The request was interrupted."
    model_failed: str = "I could not get an answer from the model."
    not_understood: str = "I could not turn that into a valid action."
    too_many_rounds: str = "I stopped after too many steps."
    info_only: str = "I can only answer questions in this mode."
    unavailable: str = "That is not possible right now."
    not_found: str = "I cannot find that request."
    handled_before: str = "That request was handled before, so I did not run it again."
    yes: tuple[str, ...] = (
        *("yes", "yeah", "yep", "y", "ok", "okay", "sure"),
        *("confirm", "confirmed", "go ahead", "do it", "yes please"),
        *("yup", "absolutely", "certainly", "of course", "all right", "alright", "go for it", "sounds good"),
        *("correct", "that's right", "that is right", "that's correct", "that is correct", "that's fine"),
    )
    no: tuple[str, ...] = (
        *("no", "nope", "n", "cancel", "stop", "wait"),
        *("don't", "do not", "don't do it", "not now", "never mind"),
    )
    courtesies: tuple[str, ...] = ("please", "thanks", "thank you")
    """They may stand beside a yes or a no."""
    corrections: tuple[str, ...] = ("but", "instead", "except")
    """With one of these, a sentence that holds a yes is a new request."""
    conjunctions: tuple[str, ...] = (
        *("and", "then", "also", "plus", "after", "afterwards", "before", "as well as", "&"),
        *("og", "och", "und", "dann", "et", "puis", "y", "luego"),
    )
    """A sentence that holds one of these may ask for more than one call."""

    @field_validator("*")
    @classmethod
    def _keeps_its_placeholder(cls, phrase: Any, info: ValidationInfo) -> Any:
        if isinstance(phrase, str):
            wanted = _placeholders(cls.model_fields[str(info.field_name)].default)
            if _placeholders(phrase) != wanted:
                raise ValueError(f"should hold {' and '.join(wanted) or 'no placeholder'}, and no other braces.")
        return phrase


def _placeholders(phrase: str) -> set[str]:
    return {f"{{{name}}}" for _, name, _, _ in Formatter().parse(phrase) if name is not None}
