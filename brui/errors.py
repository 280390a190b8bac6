"""Every exception that brui raises or understands.

BruiError
├── ConfigError         the configuration or the functions are wrong
├── UsageError          a call into brui is wrong
├── MissingExtraError   an optional dependency is not installed
├── ModelError          the model gave no usable answer
├── StoreError          the journal cannot be read or written
├── SpeechError         (in brui.speech) a device, a recording, a recogniser or a voice failed
├── ActionError         raised by an action: it failed, and the text is meant for the user
│   ├── Ask             ... it did nothing, and needs the user's answer to a question
│   └── Retry           ... it did nothing, and the model may try again
└── OutcomeUnknown      raised by an action: it cannot tell whether it took effect
"""

import logging
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from difflib import get_close_matches


class BruiError(Exception):
    """The message names the cause and the fix, and holds no secret."""


class ConfigError(BruiError, ValueError):
    """One or more mistakes, each with its place and the likely fix."""

    def __init__(self, *problems: str) -> None:
        super().__init__(*problems)
        self.problems = tuple(dict.fromkeys(problems))

    def __str__(self) -> str:
        if len(self.problems) == 1:
            return self.problems[0]
        return "\n  - ".join([f"The configuration has {len(self.problems)} mistakes:", *self.problems])


class UsageError(BruiError, ValueError):
    """An argument that the application passed to brui is wrong."""


class MissingExtraError(BruiError, ImportError):
    """The message names the install command."""


class ModelError(BruiError):
    """The model is unreachable, refused the request, or broke off its answer."""

    def __init__(self, message: str, *, status: int | None = None) -> None:
        super().__init__(message)
        self.status = status
        """The HTTP status that describes the failure, if one does."""


class StoreError(BruiError):
    """The journal cannot be read or written."""


class ActionError(BruiError):
    """Fails an action with a text that the user and the model may see."""


class Ask(ActionError):
    """Says that the action did nothing, and ends the run with a question. The user's next sentence answers it."""

    def __init__(self, question: str, options: Iterable[object] = ()) -> None:
        if not (isinstance(question, str) and question.strip()) or isinstance(options, str):
            raise UsageError("Ask takes a question and a list of choices, as in Ask('Which size?', ['S', 'M']).")
        super().__init__(question)
        self.question = question
        self.options = [str(option) for option in options]


class Retry(ActionError):
    """Says that the action did nothing, and tells the model why so that it can try again."""


class OutcomeUnknown(BruiError):
    """Says that the action may or may not have taken effect, so nothing is undone or repeated."""


@contextmanager
def needs_extra(extra: str, purpose: str) -> Iterator[None]:
    """Wraps the imports of an optional dependency."""
    try:
        yield
    except ModuleNotFoundError as error:
        raise MissingExtraError(
            f"{purpose} needs the '{extra}' extra ({error.name} is not installed). "
            f'Install it with: pip install "brui[{extra}]" (in a clone of brui: pip install ".[{extra}]")'
        ) from error


def suggest(wrong: object, known: Iterable[str]) -> str:
    """The sentence that ends a message about an unknown name."""
    names = list(known)
    if close := get_close_matches(str(wrong), names, n=1):
        return f"Did you mean {close[0]!r}?"
    if not names:
        return "There are none."
    return f"Choose from: {', '.join(names[:20])}{', ...' if len(names) > 20 else ''}."


def log_failure(what: str, error: Exception) -> None:
    """The cause is for the operator. A user only learns which stage failed."""
    logging.getLogger("brui").error("%s %s", what, error, exc_info=None if isinstance(error, BruiError) else error)
