"""How a run ends. A stage returns one of these, or None to let the run go on."""

import logging
from dataclasses import dataclass

from brui.config.phrases import Phrases
from brui.errors import BruiError, ModelError
from brui.events import RunStatus
from brui.runtime.journal.record import Record
from brui.runtime.run.remainder import Remainder

log = logging.getLogger("brui")

_QUESTION_MARKS = "?？؟\N{GREEK QUESTION MARK}"


@dataclass(frozen=True, slots=True)
class Ending:
    status: RunStatus
    error: str | None = None
    opening: str = ""
    """What the reply says before it lists the outcomes."""
    lists_outcomes: bool = True
    """False where the reply is complete as it stands."""


ANSWERED = Ending("done", lists_outcomes=False)


def finished(record: Record) -> Ending:
    """Whatever the model says, a call that it wanted and never got done is reported."""
    if not (unmet := record.unmet_calls()):
        return ANSWERED
    causes = (cause for call in unmet for cause in (call.problem, *(step.error for step in call.steps)) if cause)
    return Ending("failed", next(causes, f"The call of {unmet[0].tool} was never made good."))


def answered(record: Record, text: str) -> Ending:
    """A question in place of a second try is no failure: the calls that wait for its answer did nothing."""
    unmet = record.unmet_calls()
    waiting = (call.may_retry or (call.steps and call.steps[0].status == "skipped") for call in unmet)
    if unmet and all(waiting) and any(mark in text for mark in _QUESTION_MARKS):
        return ANSWERED
    return finished(record)


def broken_off(record: Record, error: Exception, phrases: Phrases, remainder: Remainder) -> Ending:
    """It is done only if all that was lost is a summary."""
    if isinstance(error, BruiError):
        text = str(error)
    else:
        log.error("The run failed unexpectedly.", exc_info=error)
        text = f"{type(error).__name__}: {error}"
    opening = phrases.model_failed if isinstance(error, ModelError) else phrases.unavailable
    return Ending("done" if record.actions_succeeded and remainder.is_empty() else "failed", text, opening)
