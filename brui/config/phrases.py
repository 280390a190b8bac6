"""The few sentences that brui writes itself, and the few words that it listens for."""

import tomllib
from functools import cache, lru_cache
from pathlib import Path
from string import Formatter
from typing import Any
from zoneinfo import available_timezones

from pydantic import Field, ValidationInfo, field_validator

from brui.config.file import Settings

LANGUAGES = ("de", "es", "fr", "it", "no", "pt")
"""Those beside English, each in `languages/`."""
_SAME_LANGUAGE = {"nb": "no", "nn": "no"}

CONJUNCTIONS = (
    *("and", "then", "also", "plus", "after", "afterwards", "before", "as well as", "&"),
    *("og", "och", "und", "dann", "et", "puis", "y", "luego"),
)


class Phrases(Settings):
    locale: str | None = None
    """That of a user who gives none."""
    time_zone: str | None = None
    """Likewise, for showing times."""
    languages: dict[str, Phrases] = Field(default_factory=dict)
    """The application's own phrases for a language or a locale, such as `nl` or `pt-BR`."""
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
    undo_must_wait: str = "Nothing was undone, because a question is still open."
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
    sources: str = "See: {titles}."
    info_only: str = "I can only answer questions in this mode."
    unavailable: str = "That is not possible right now."
    not_found: str = "I cannot find that request."
    handled_before: str = "That request was handled before, so I did not run it again."
    question_closed: str = "That question is no longer open."
    service_unreachable: str = "The service cannot be reached."
    service_too_slow: str = "The service did not answer in time."
    service_broke_off: str = "The service gave no whole answer."
    service_answered: str = "The service answered {status}."
    redirect_not_followed: str = "The service answered {status}, and redirects are not followed."
    true: str = "yes"
    false: str = "no"
    yes: tuple[str, ...] = (
        *("yes", "yeah", "yep", "y", "ok", "okay", "sure"),
        *("confirm", "confirmed", "go ahead", "do it", "yes please"),
        *("yup", "absolutely", "certainly", "of course", "all right", "alright", "go for it", "sounds good"),
        *("correct", "that's right", "that is right", "that's correct", "that is correct", "that's fine"),
        *("please do", "fine", "fine by me", "proceed", "approve", "approved", "agreed", "definitely", "exactly"),
        *("looks good", "do that", "do so", "go on", "sure thing", "perfect", "i confirm", "i agree", "affirmative"),
    )
    no: tuple[str, ...] = (
        *("no", "nope", "n", "cancel", "stop", "wait"),
        *("don't", "do not", "don't do it", "not now", "never mind"),
    )
    courtesies: tuple[str, ...] = ("please", "thanks", "thank you")
    """They may stand beside a yes or a no."""
    corrections: tuple[str, ...] = ("but", "instead", "except")
    """With one of these, a sentence that holds a yes is a new request."""
    conjunctions: tuple[str, ...] = CONJUNCTIONS
    """A sentence that holds one of these may ask for more than one call."""

    @field_validator("*")
    @classmethod
    def _keeps_its_placeholder(cls, phrase: Any, info: ValidationInfo) -> Any:
        if isinstance(phrase, str) and info.field_name not in ("locale", "time_zone"):
            wanted = _placeholders(cls.model_fields[str(info.field_name)].default)
            if _placeholders(phrase) != wanted:
                raise ValueError(f"should hold {' and '.join(wanted) or 'no placeholder'}, and no other braces.")
        return phrase

    @field_validator("time_zone")
    @classmethod
    def _is_a_time_zone(cls, name: str | None) -> str | None:
        if name not in available_timezones():
            raise ValueError("should be an IANA name, such as Europe/Oslo.")
        return name

    def for_user(self, locale: str | None, time_zone: str | None = None) -> Phrases:
        """In the user's language where brui or the application has it, and else in English."""
        if not (locale := locale or self.locale):
            return self
        language = locale.partition("-")[0].lower()
        own = [phrases for tag in (language, locale) if (phrases := self.languages.get(tag))]
        written = {name: getattr(each, name) for each in (self, *own) for name in each.model_fields_set}
        user = {"locale": locale, "time_zone": time_zone or self.time_zone}
        return self.model_copy(update=_translation(_SAME_LANGUAGE.get(language, language)) | written | user)


@lru_cache(maxsize=64)
def _translation(language: str) -> dict[str, Any]:
    if language not in LANGUAGES:
        return {}
    phrases = tomllib.loads(Path(__file__).with_name("languages").joinpath(f"{language}.toml").read_text("utf-8"))
    for name, words in phrases.items():
        if isinstance(words, list):
            # A lone "y" is Spanish for "and", so it must not approve.
            english = [word for word in Phrases.model_fields[name].default if (name, word) != ("yes", "y")]
            phrases[name] = (*words, *english)
    return phrases


@cache
def every_yes() -> Phrases:
    """With the words for yes of all of brui's languages, and their courtesies."""
    names = ("yes", "courtesies")
    languages = [Phrases().model_dump(), *map(_translation, LANGUAGES)]
    words = {name: tuple({word for each in languages for word in each[name]}) for name in names}
    return Phrases.model_validate(words)


def _placeholders(phrase: str) -> set[str]:
    return {f"{{{name}}}" for _, name, _, _ in Formatter().parse(phrase) if name is not None}
