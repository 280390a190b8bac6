"""A conversation's turns, joined with what the journal says about their runs."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, field, replace
from typing import Any

from pydantic_core import to_json

from brui.config import Configuration
from brui.conversation.events import ConversationEvent, StepChanged, TurnChanged
from brui.conversation.turns import Question, StepView, Turn, TurnView
from brui.errors import StoreError, log_failure
from brui.events import Message
from brui.runtime.journal import wording
from brui.runtime.journal.messages import HISTORY_RUNS, ConversationHistory, own_messages
from brui.runtime.journal.record import Effect, Step, run_key
from brui.runtime.journal.storage import Journal, Version
from brui.store import Key

MAX_TURNS = 100
MAX_BYTES = 2 * 2**20


@dataclass(slots=True)
class _CachedRun:
    key: Key
    steps: dict[str, StepView]
    messages: list[Message] = field(default_factory=list)
    version: int = 0
    must_be_read: bool = True
    """Its version does not tell: an open run can lapse without a new entry, and events run ahead of the journal."""
    is_final: bool = False
    """Nothing that is shown of it can change any more."""
    is_recorded: bool = False
    question_id: str | None = None
    options: Sequence[str] = ()
    done_before_its_ask: Sequence[Effect] = ()
    asked: str = ""
    """The sentences that put its open question."""
    on_the_card: dict[str, StepView] = field(default_factory=dict)
    """The steps of that question, with all that a yes covers and a form needs."""
    results: dict[str, Any] = field(default_factory=dict)


class Transcript:
    """It stores nothing of a run. What it has read is checked against the journal before it is relied on."""

    def __init__(self, journal: Journal | None, subject: str | None, conversation_id: str | None = None) -> None:
        self.conversation_id = conversation_id
        self.turns: dict[str, Turn] = {}
        self.unsaved: dict[str, Turn] = {}
        self.journal = journal
        self._subject = subject
        self._runs: dict[str, _CachedRun] = {}
        self._absent_runs: set[str] = set()
        self._followed_runs: set[str] = set()
        self._just_ended: dict[Key, Version] = {}

    def add(self, turn: Turn) -> None:
        """Or replaces it. Past either bound, the oldest turns are dropped."""
        self.turns[turn.id] = turn
        self._absent_runs.difference_update(turn.runs)
        size = sum(each.size + each.run_size for each in self.turns.values())
        for oldest in list(self.turns.values())[:-2]:
            if len(self.turns) <= MAX_TURNS and size <= MAX_BYTES:
                break
            size -= oldest.size + oldest.run_size
            self.drop(oldest)

    def drop(self, turn: Turn) -> None:
        del self.turns[turn.id]
        self._runs.pop(turn.id, None)
        self._absent_runs.discard(turn.id)

    def mark_unsaved(self, turn: Turn) -> None:
        turn.size = len(to_json(turn, fallback=str))
        self.unsaved[turn.id] = turn

    @property
    def last(self) -> Turn | None:
        return next(reversed(self.turns.values()), None)

    def before(self, turn: Turn) -> Turn | None:
        latest_first = reversed(self.turns.values())
        for each in latest_first:
            if each is turn:
                break
        return next(latest_first, None)

    def use_journal(self, journal: Journal) -> None:
        self.journal = journal

    def key_of(self, run_id: str) -> Key:
        return run_key(self._subject, run_id)

    def is_recorded(self, run_id: str) -> bool:
        return run_id in self._runs and self._runs[run_id].is_recorded

    def steps_of(self, run_id: str) -> dict[str, StepView]:
        if run := self._runs.get(run_id):
            return run.steps
        return self.turns[run_id].steps if run_id in self.turns else {}

    def note_step(self, run_id: str, step: StepView) -> bool:
        """From a run's event, ahead of the next reading of the journal. False if it is no news."""
        if run_id not in self.turns or self.steps_of(run_id).get(step.id) == step:
            return False
        if (run := self._runs.get(run_id)) is None:
            run = self._runs[run_id] = _CachedRun(self.key_of(run_id), dict(self.steps_of(run_id)))
        run.steps[step.id], run.must_be_read, run.is_final = step, True, False
        return True

    def forget_steps(self, run_id: str) -> dict[str, StepView]:
        """Those noted for a run that turned out not to be in the journal."""
        run = self._runs.pop(run_id, None)
        return run.steps if run else {}

    @contextmanager
    def following(self, run_ids: Sequence[str]) -> Iterator[None]:
        """While a turn works on these runs, their events are newer than anything that is read from the journal."""
        with ExitStack() as stack:
            if self.journal:
                self._just_ended = stack.enter_context(self.journal.collecting_ends(list(map(self.key_of, run_ids))))
            self._followed_runs.update(run_ids)
            stack.callback(self._followed_runs.clear)
            yield

    async def refresh(self, latest: int = MAX_TURNS) -> list[ConversationEvent]:
        """Learns of late outcomes, and of what the application or another process did to the latest runs."""
        run_ids = list(dict.fromkeys(run_id for turn in self.turns.values() for run_id in turn.runs))
        return await self.read_runs(filter(self._may_have_changed, run_ids[-latest:]))

    def _may_have_changed(self, run_id: str) -> bool:
        if run_id not in self.turns or run_id in self._absent_runs or run_id in self._followed_runs:
            return False
        return run_id not in self._runs or not self._runs[run_id].is_final

    async def read_followed_runs(self, run_ids: Sequence[str]) -> list[ConversationEvent]:
        """Once `following` is over."""
        ended, self._just_ended = self._just_ended, {}
        news = [event for version in ended.values() for event in self._learn(version)]
        return news + await self.read_runs(each for each in run_ids if self.key_of(each) not in ended)

    async def read_runs(self, run_ids: Iterable[str]) -> list[ConversationEvent]:
        """Gives the events that show what has changed."""
        known = dict(map(self._known_version, run_ids))
        if not (self.journal and known):
            return []
        try:
            changed = await self.journal.read_changed(known)
        except StoreError as error:
            log_failure("A conversation's runs could not be read.", error)
            return []
        found = {version.record.key for version in changed}
        self._absent_runs.update(key.id for key, number in known.items() if not number and key not in found)
        return [event for version in changed for event in self._learn(version)]

    def _known_version(self, run_id: str) -> tuple[Key, int]:
        if (run := self._runs.get(run_id)) is None:
            return self.key_of(run_id), 0
        return run.key, 0 if run.must_be_read else run.version

    def _learn(self, version: Version) -> list[ConversationEvent]:
        assert self.journal
        run_id = version.record.key.id
        earlier = self._runs.get(run_id)
        is_outdated = run_id in self._followed_runs or (earlier is not None and earlier.version > version.number)
        if run_id not in self.turns or is_outdated:
            return []
        turn, run = self.turns[run_id], _cached(version, self.journal.config)
        self._runs[run_id] = run
        self._absent_runs.discard(run_id)
        turn.run_size = 0 if turn.exchanges else len(to_json(run.messages))
        if earlier is None:
            return [TurnChanged(self.view(turn))]
        news = [step for step in run.steps.values() if step != earlier.steps.get(step.id)]
        if not news:
            return []
        shown = [turn]
        if (last := self.last) and last is not turn and last.question and last.question.run_id == run_id:
            shown.append(last)
        return [*(StepChanged(run_id, step) for step in news), *(TurnChanged(self.view(each)) for each in shown)]

    def view(self, turn: Turn) -> TurnView:
        steps, question = list(self.steps_of(turn.id).values()), None
        if turn.question and turn is self.last and self.is_open(turn.question):
            owner = turn.question.run_id if turn.question.run_id in self.turns else turn.id
            in_full = self._runs[owner].on_the_card if owner in self._runs else {}
            pending = (step for step in self.steps_of(owner).values() if step.status == "pending")
            question = [in_full.get(step.id, step) for step in pending]
        run = self._runs.get(turn.runs[-1]) if turn is self.last and turn.runs and turn.kind != "undo" else None
        details = (turn.timing, turn.waterfall, turn.asked, run.options if run else ())
        return TurnView(turn.id, turn.kind, turn.text, turn.reply, turn.status, steps, question, *details)

    def results(self) -> dict[str, Any]:
        return {step_id: result for run in self._runs.values() for step_id, result in run.results.items()}

    def wording_of(self, question: Question) -> str:
        return self._runs[question.run_id].asked if question.run_id in self._runs else ""

    def runs_whose_undo_may_lapse(self) -> list[str]:
        """Among the latest: those that offer an undo with an `undo_while`."""
        actions = {each.name for each in self.journal.config.actions if each.undo_while} if self.journal else ()
        return [
            run_id
            for run_id in (list(self.turns)[-HISTORY_RUNS:] if actions else ())
            if any(step.undoable and step.action in actions for step in self.steps_of(run_id).values())
        ]

    def is_open(self, question: Question) -> bool:
        """It may have expired, or the application may have answered it."""
        return not self.is_recorded(question.run_id) or self._runs[question.run_id].question_id == question.id

    def history(self) -> ConversationHistory:
        """A run keeps its place, and shows as the last turn that worked on it left it."""
        by_run: dict[str, list[Message]] = {}
        for turn in self.turns.values():
            by_run |= self._messages_by_run(turn)
        last_recorded_run = next(filter(self.is_recorded, reversed(by_run)), None)
        done_before = self._runs[last_recorded_run].done_before_its_ask if last_recorded_run else ()
        return ConversationHistory(dict(list(by_run.items())[-HISTORY_RUNS:]), last_recorded_run, done_before)

    def _messages_by_run(self, turn: Turn) -> dict[str, list[Message]]:
        by_run = dict(turn.exchanges)
        for run_id in turn.runs:
            if self.is_recorded(run_id):
                by_run[run_id] = self._runs[run_id].messages
        if turn.runs and turn.runs[-1] not in by_run:  # it was refused before it was recorded, or has been pruned
            said = (("user", turn.text), ("assistant", turn.reply))
            by_run[turn.id] = [{"role": role, "content": text} for role, text in said if text]
        return by_run if turn.heard is None else _only_what_was_heard(by_run, turn.heard.strip())


def _cached(version: Version, config: Configuration) -> _CachedRun:
    record = version.record
    is_open = record.is_busy or record.is_asking
    may_change = is_open or any(step.status == "unknown" or step.is_undoable for step in record.steps())
    run = _CachedRun(
        record.key,
        {step.id: StepView.of(step.state(), is_running=step.is_running) for step in record.steps()},
        own_messages(record, config.max_result_chars),
        version.number,
        must_be_read=is_open,
        is_final=not may_change,
        is_recorded=True,
        options=record.options,
        done_before_its_ask=record.done_before_its_ask,
        results={step.id: step.result for step in record.steps() if _is_worth_keeping(step, config)},
    )
    if record.is_asking:
        pending, request = record.rounds[-1].pending_steps, record.request
        run.question_id = record.state.question_id
        run.asked = wording.question(pending, config.phrases.for_user(request.locale, request.time_zone))
        run.on_the_card = {
            step.id: replace(
                run.steps[step.id], defaults=step.defaults or None, schema=step.schema, repeat=step.is_repeat or None
            )
            for step in pending
        }
    return run


def _is_worth_keeping(step: Step, config: Configuration) -> bool:
    """A result is kept only at a size that the messages hold too, so the transcript's bound covers it."""
    return step.result is not None and len(to_json(step.result, fallback=str)) <= config.max_result_chars


def _only_what_was_heard(by_run: dict[str, list[Message]], heard: str) -> dict[str, list[Message]]:
    """The assistant's words shrink to `heard`. Calls and their results stay."""
    shrunk = {
        run_id: [
            {**message, "content": None} if message["role"] == "assistant" else message
            for message in messages
            if message["role"] != "assistant" or message.get("tool_calls")
        ]
        for run_id, messages in by_run.items()
    }
    if heard and shrunk:
        next(reversed(shrunk.values())).append({"role": "assistant", "content": heard})
    return shrunk
