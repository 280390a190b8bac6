"""How a run ends. A stage returns one of these, or None to let the run go on."""

import logging
import re
from dataclasses import dataclass, replace

from brui.config.phrases import Phrases
from brui.errors import BruiError, ModelError
from brui.events import RunStatus
from brui.runtime.journal import wording
from brui.runtime.journal.record import Record
from brui.runtime.journal.sentence import stems, telling_stems
from brui.runtime.run.remainder import Remainder
from brui.values import as_text

log = logging.getLogger("brui")

_QUESTION_MARKS = "?？؟\N{GREEK QUESTION MARK}"
_STATEMENT_END = re.compile(r"[.!;:—–](?!\S)|[。！\n]")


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


def answered(record: Record, text: str, phrases: Phrases) -> Ending:
    """A question in place of a second try is no failure: the calls that wait for its answer did nothing."""
    unmet = record.unmet_calls()
    waiting = (call.may_retry or (call.steps and call.steps[0].status == "skipped") for call in unmet)
    if not (unmet and all(waiting) and any(mark in text for mark in _QUESTION_MARKS)):
        return finished(record)
    changes = [step for call in unmet for step in call.steps if not step.read_only]
    if changes and _may_claim_success(record, text):
        return replace(ANSWERED, opening=" ".join(wording.not_done(changes, phrases)))
    return ANSWERED


def _may_claim_success(record: Record, text: str) -> bool:
    """As in "You are seated. Anything else?": it states something, and takes up nothing of what the Retry said."""
    hints = " ".join(step.hint for step in record.steps() if step.hint)
    known = f"{record.request.text} {as_text([[call.tool, call.arguments] for call in record.calls()])}"
    news = {stem for stem in telling_stems(hints).difference(stems(known)) if len(stem) > 3 or not stem.isalpha()}
    return bool(_STATEMENT_END.search(text)) and news.isdisjoint(stems(text))


def broken_off(record: Record, error: Exception, phrases: Phrases, remainder: Remainder) -> Ending:
    """It is done only if all that was lost is a summary."""
    if isinstance(error, BruiError):
        text = str(error)
    else:
        log.error("The run failed unexpectedly.", exc_info=error)
        text = f"{type(error).__name__}: {error}"
    opening = phrases.model_failed if isinstance(error, ModelError) else phrases.unavailable
    return Ending("done" if record.actions_succeeded and remainder.is_empty() else "failed", text, opening)
