"""Everything that is known about a run. The result, the history and the reply are derived from it.

These classes are stored as JSON. A new field needs a default, and a renamed one an alias.
"""

import secrets
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field
from typing import Annotated, Any, Literal, TypedDict, Unpack

from pydantic import Field

from brui.config.phrases import CONJUNCTIONS
from brui.events import ActionState, ActionStatus, Message, RunStatus, Usage
from brui.pause import Pause
from brui.runtime.journal.choices import labels_of
from brui.runtime.journal.sentence import count_requests, stems, telling_stems
from brui.store import Key
from brui.values import as_text, json_copy

RUNS = "run"

UndoStatus = Literal["none", "possible", "started", "failed", "lapsed"]
Effect = tuple[str, dict[str, Any] | None]
"""An action with its arguments. None stands for any."""


def new_id() -> str:
    return secrets.token_hex(12)


def run_key(subject: str | None, run_id: str) -> Key:
    return Key(RUNS, subject or "", run_id)


@dataclass(slots=True)
class Step:
    """One action of one call."""

    id: str
    action: str
    label: str
    arguments: dict[str, Any]
    defaults: dict[str, Any] = field(default_factory=dict)
    """What applies where an argument is left out. A yes covers these too."""
    read_only: bool = False
    needs_approval: Annotated[bool, Field(alias="asks")] = False
    preview: str | None = None
    status: ActionStatus = "pending"
    started: bool = False
    result: Any = None
    """In its JSON form."""
    error: str | None = None
    reason: str | None = None
    may_retry: bool = False
    message: str | None = None
    is_reported: Annotated[bool, Field(alias="told")] = False
    undo: UndoStatus = "none"
    returned: Annotated[tuple[Any, ...], Field(exclude=True)] = ()
    """Holds the very object that the function returned, in the process that called it."""
    optional: dict[str, Any] = field(default_factory=dict)
    """The arguments that an edit may add, while it is part of a question."""
    schema: dict[str, Any] | None = None
    """That of its arguments, if it is part of a question, for a form to edit them by."""
    hint: str | None = None
    """For the model alone: the text of a Retry, or words that came beside the result."""
    is_repeat: bool = False
    """The run has done the same before, so the user is asked."""
    titles: dict[str, str] = field(default_factory=dict)
    """What users call its arguments, where the schema says."""
    question: str | None = None
    """That of an Ask. The step is then skipped."""
    options: list[str] = field(default_factory=list)
    pause: Pause | None = None
    """Its call has begun elsewhere, and has asked this. A second start goes on with that call."""

    @property
    def is_in_effect(self) -> bool:
        return self.status == "done" and not self.read_only

    @property
    def effect(self) -> Effect:
        return self.action, self.defaults | self.arguments

    @property
    def has_an_unexplained_false(self) -> bool:
        """That may be an answer or a refusal, which only the model could tell."""
        return self.status == "done" and self.result is False and not self.message

    @property
    def awaits_approval(self) -> bool:
        return self.needs_approval and self.status == "pending"

    @property
    def is_undoable(self) -> bool:
        return self.status == "done" and self.undo == "possible"

    @property
    def is_running(self) -> bool:
        """It, or its undo, has started and not ended."""
        if self.status == "pending":
            return self.started
        return self.status == "done" and self.undo == "started"

    @property
    def has_outcome(self) -> bool:
        return not self.is_running and self.status not in ("pending", "unknown")

    def state(self) -> ActionState:
        return ActionState(
            self.id,
            self.action,
            json_copy(self.arguments),
            self.status,
            self.returned[0] if self.returned else self.result,
            self.error,
            self.reason,
            self.label,
            self.preview,
            undoable=self.is_undoable,
            optional=json_copy(self.optional) if self.optional else {},
            titles=dict(self.titles),
            labels=labels_of(self.arguments, self.schema) if self.schema else {},
        )


class StepChange(TypedDict, total=False):
    """New values for the fields of a step that change while it runs."""

    arguments: dict[str, Any]
    needs_approval: bool
    optional: dict[str, Any]
    schema: dict[str, Any] | None
    preview: str | None
    status: ActionStatus
    started: bool
    result: Any
    returned: tuple[Any, ...]
    error: str | None
    reason: str | None
    hint: str | None
    may_retry: bool
    message: str | None
    is_reported: bool
    undo: UndoStatus
    question: str | None
    options: list[str]
    pause: Pause


@dataclass(slots=True, eq=False)
class Call:
    id: str
    tool: str
    arguments: dict[str, Any]
    steps: list[Step] = field(default_factory=list)
    verdict: Literal["planned", "invalid", "no_such_tool", "held", "repeat"] = "planned"
    """Only a planned call has steps. A held one was valid, but beside an invalid one."""
    problem: str | None = None
    proposed: dict[str, Any] | None = None
    """The model's arguments, if the user edited them."""
    deferred_steps: list[Step] = field(default_factory=list)
    """Its steps, in place of `steps`, until the calls before it are settled. No question covers them yet."""

    @property
    def is_pending(self) -> bool:
        return any(step.status == "pending" for step in self.steps)

    @property
    def has_begun(self) -> bool:
        return any(step.started or step.pause for step in self.steps)

    @property
    def changes_something(self) -> bool:
        return any(not step.read_only for step in self.steps)

    @property
    def may_retry(self) -> bool:
        return any(step.may_retry for step in self.steps)

    @property
    def is_done(self) -> bool:
        return bool(self.steps) and all(step.status == "done" for step in self.steps)


@dataclass(slots=True)
class Round:
    """One answer of the model that held calls."""

    message: Message
    calls: list[Call]
    all_calls_made: bool = False
    doubted: bool = False
    """It would change something, and the model is not sure that the user wants that."""

    @property
    def steps(self) -> list[Step]:
        return [step for call in self.calls for step in call.steps]

    @property
    def pending_steps(self) -> list[Step]:
        return [step for step in self.steps if step.status == "pending"]

    @property
    def has_work_left(self) -> bool:
        return any(call.is_pending or call.deferred_steps for call in self.calls)

    @property
    def problems(self) -> list[str]:
        return [f"{call.tool}: {call.problem}" for call in self.calls if call.problem]


@dataclass(slots=True)
class Request:
    text: str
    history: list[Message]
    may_act: Annotated[bool, Field(alias="acts")]
    at: float
    call: tuple[str, dict[str, Any]] | None = None
    """The tool and arguments of a run that needs no model."""
    previous_run: str | None = None
    """In a conversation, this stands in for the stored history."""
    has_callers_id: bool = True
    """Only an id that the caller chose can come with a retry."""
    instructions: str | None = None
    locale: str | None = None
    time_zone: str | None = None
    """These three are those of the start. While a resume or an undo works, those that it gives take their place."""
    tools: list[dict[str, Any]] = field(default_factory=list)
    """The caller's own."""
    done_before: list[Effect] = field(default_factory=list)
    """If it follows an Ask in a conversation: what had been done up to that question."""


@dataclass(slots=True)
class State:
    status: RunStatus = "running"
    undoing: bool = False
    content: str = ""
    closing: Message | None = None
    """The assistant message that ends the turn in the history."""
    error: str | None = None
    usage: Usage = field(default_factory=Usage)
    question_id: str | None = None
    context: str | None = None
    """The record's context, stored only while the run is suspended."""


@dataclass(slots=True)
class Record:
    key: Key
    request: Request
    state: State = field(default_factory=State)
    rounds: list[Round] = field(default_factory=list)
    context: str | None = None
    """The caller's `context`, as JSON."""
    stores_history: bool = True
    """False in a conversation, which can rebuild the history from its earlier runs."""
    first_question_id: str | None = None
    """Known in a record that was read from the journal."""
    changed_rounds: dict[int, Round] = field(default_factory=dict)
    changed_steps: dict[str, Step] = field(default_factory=dict)

    def calls(self) -> Iterator[Call]:
        return (call for round in self.rounds for call in round.calls)

    def steps(self) -> Iterator[Step]:
        return (step for call in self.calls() for step in call.steps)

    def add(self, round: Round) -> None:
        self.rounds.append(round)
        self.change_last_round()

    def change_last_round(self) -> None:
        self.changed_rounds[len(self.rounds) - 1] = self.rounds[-1]

    def change(self, step: Step, **fields: Unpack[StepChange]) -> None:
        """Steps change only through here, so that the journal writes just what is new."""
        for name, value in fields.items():
            setattr(step, name, value)
        self.changed_steps[step.id] = step

    def defer(self, calls: Iterable[Call]) -> None:
        """For calls of the last round, of which nothing has started."""
        for call in calls:
            call.steps, call.deferred_steps = [], call.steps
        self.change_last_round()

    def take_up_deferred(self) -> None:
        for call in self.rounds[-1].calls if self.rounds else ():
            if call.deferred_steps:
                call.steps, call.deferred_steps = call.deferred_steps, []
                self.change_last_round()

    @property
    def actions_succeeded(self) -> bool:
        """Every call is done, and the last round was no mere look-up, after which the work itself would follow."""
        last = self.rounds[-1].steps if self.rounds else []
        is_in_doubt = any(step.has_an_unexplained_false and not step.read_only for step in last)
        return any(step.is_in_effect for step in last) and not is_in_doubt and not self.unmet_calls()

    def close_open_steps(self, why: str | None) -> list[Step]:
        """Gives every open step its last status, and returns those."""
        self.take_up_deferred()
        closed = [step for step in self.steps() if step.is_running or step.status == "pending"]
        for step in closed:
            if step.is_running:
                self.change(step, status="unknown", error=why)
            else:
                self.change(step, status="skipped")
        return closed

    def add_to_reply(self, sentences: Iterable[str]) -> None:
        """For what becomes known after the run has ended."""
        state, added = self.state, " ".join(sentences)
        state.content = f"{state.content} {added}".strip()
        closing = state.closing or {"role": "assistant", "content": ""}
        state.closing = {**closing, "content": f"{closing['content']} {added}".strip()}

    @property
    def is_busy(self) -> bool:
        return self.state.status == "running" or self.state.undoing

    @property
    def is_asking(self) -> bool:
        return self.state.status == "suspended"

    @property
    def asking_step(self) -> Step | None:
        """The one whose function raised Ask. Of several that ran side by side, the first."""
        return next((step for step in self.steps() if step.question), None)

    @property
    def done_before_its_ask(self) -> list[Effect]:
        """The model makes the asking call again with other arguments, so what stands of that call counts with any."""
        if self.state.status != "asked":
            return []
        own = [
            step.effect if call.is_done else (step.action, None)
            for call in self.calls()
            for step in call.steps
            if step.is_in_effect
        ]
        return [*self.request.done_before, *own]

    @property
    def options(self) -> list[str]:
        step = self.asking_step if self.state.status == "asked" else None
        pauses = (each.pause for each in self.steps() if each.pause and each.status == "pending")
        return list(step.options if step else next((pause.options for pause in pauses), []))

    def awaits_answer_to(self, question_id: str | None) -> bool:
        """An answer without an id may be a second delivery, so it counts for the first question alone."""
        return self.is_asking and self.state.question_id == (question_id or self.first_question_id)

    @property
    def may_run_again(self) -> bool:
        return self.state.status in ("failed", "cancelled") and not any(call.has_begun for call in self.calls())

    def unmet_calls(self) -> list[Call]:
        """The calls that are not done, and that no later call has taken the place of."""
        unmet: list[Call] = []
        for round in self.rounds:
            fresh = [call for call in round.calls if call.verdict != "repeat"]
            unmatched = list(fresh)
            for replaces in (*_REPLACEMENTS, self._gets_round):
                for old in list(unmet):
                    if new := next((call for call in unmatched if replaces(call, old)), None):
                        unmet.remove(old)
                        unmatched.remove(new)
            unmet += (call for call in fresh if not call.is_done)
        return unmet

    def _gets_round(self, new: Call, old: Call) -> bool:
        """Whether another tool's call is the way round a Retry, and not the next part of the sentence."""
        if not (old.may_retry and old.changes_something):
            return old.may_retry
        if not new.changes_something:
            return False
        if set(stems(" ".join(step.hint or "" for step in old.steps))).issuperset(stems(new.tool)):
            return True
        asked_for = telling_stems(self.request.text).difference(stems(as_text([old.tool, old.arguments])))
        is_asked_for = not asked_for.isdisjoint(stems(as_text([new.tool, list(new.arguments.values())])))
        done = sum(call.is_done for call in self.calls())
        return not is_asked_for and count_requests(self.request.text, CONJUNCTIONS) <= max(done, 1)


# When a new call takes the place of an old one, surest first. Each replaces at most one.
_REPLACEMENTS: tuple[Callable[[Call, Call], bool], ...] = (
    lambda new, old: new.tool == old.tool and new.arguments == old.arguments,
    lambda new, old: new.tool == old.tool and (old.verdict == "invalid" or old.may_retry),
    lambda new, old: old.verdict == "no_such_tool",
    lambda new, old: new.tool == old.tool,
)
