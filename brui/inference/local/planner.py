"""Decides which calls a sentence asks for, or that it is better to ask or to answer in words."""

import logging
import math
from collections.abc import Sequence
from dataclasses import dataclass, field

from brui.inference.local import intent
from brui.inference.local.arguments import Arguments, Missing
from brui.inference.local.candidates import candidates, is_identifier
from brui.inference.local.conversation import Call, Conversation
from brui.inference.local.draft import END_OF_TURN, Choice, Draft, Option
from brui.inference.local.evidence import Evidence, overlaps
from brui.inference.local.prompt import is_bare_success
from brui.inference.local.quantities import Span, quantities
from brui.inference.local.tools import Field, Tool, Toolbox
from brui.inference.local.words import VERBS

log = logging.getLogger("brui.local")

_MAX_CALLS = 16
# One telling word of a tool's name multiplies the model's odds for it by e to this power.
_WORD_POWER = 2.5


@dataclass(slots=True)
class Plan:
    """With neither calls nor a missing value, no tool fits."""

    calls: list[Call] = field(default_factory=list)
    missing: Field | None = None
    is_unsure: bool = False
    model_declined: bool = False
    """The model would rather write words than a call."""


class Planner:
    def __init__(self, draft: Draft, conversation: Conversation, box: Toolbox, tools: Sequence[Tool]) -> None:
        self._draft = draft
        self._turn = conversation.turns[-1]
        self._box = box
        self._tools = tools
        self._evidence = Evidence(conversation)
        self._plan = Plan()
        self._used_tools: list[Tool] = []

    def plan(self) -> Plan:
        sentence, plan = self._turn.sentence, self._plan
        if intent.RETRACTS.search(sentence) or intent.PLEASANTRY.match(sentence):
            return plan
        verbs = frozenset().union(*(tool.verbs for tool in self._tools))
        spans = [span for span in intent.commands(sentence, verbs) if not intent.FORBIDS.match(sentence[slice(*span)])]
        try:
            if self._turn.calls:
                self._go_on(spans)
            else:
                for span in self._requests(spans):
                    self._answer(span)
        except Missing as missing:
            return Plan(missing=missing.field)
        used = self._evidence.taken + self._evidence.spent
        if any(overlaps(q.span, spans) and not overlaps(q.span, used) for q in quantities(sentence)):
            log.debug("a number is left over")
            plan.is_unsure |= not self._turn.calls
        return plan

    def _requests(self, spans: list[Span]) -> list[Span]:
        """A part that names no tool of its own belongs to its neighbour."""
        joined: list[Span] = []
        for span in spans:
            if (
                joined
                and joined[-1][1] == span[0]
                and not (self._names_a_tool(span) and self._names_a_tool(joined[-1]))
            ):
                joined[-1] = (joined[-1][0], span[1])
            else:
                joined.append(span)
        return joined

    def _names_a_tool(self, span: Span) -> bool:
        verb = intent.opening_verb(self._turn.sentence[slice(*span)])
        return any(self._fit(tool, span) >= 0.45 or verb in tool.verbs | tool.name_stems for tool in self._tools)

    def _fit(self, tool: Tool, span: Span) -> float:
        return self._box.fit(tool, (word.stem for word in self._evidence.unused(span)))

    def _answer(self, span: Span) -> None:
        evidence, plan = self._evidence, self._plan
        if plan.calls and not self._names_a_tool(span):  # It was part of a value, such as a message's text.
            return
        evidence.begin_call(span)
        if plan.calls:
            more = self._draft.choose({"\n": Option(True, 20), END_OF_TURN: Option(False)})
            log.debug("another command: %s %.2f", more.value, more.share)
            if not more.value:
                return
            self._draft.write("\n")
        choice = self._choose_tool(self._tools)
        tool = choice.value
        plan.model_declined = choice.first_total < 0.5
        fit = self._fit(tool, span)
        if self._is_no_request(tool) or choice.first_total < 0.02:
            plan.is_unsure |= bool(plan.calls)
            self._draft.text = self._draft.text.removesuffix("\n") if plan.calls else self._draft.text
            return
        try:
            self._call_or_look_up(tool)
        except Missing:
            log.debug("FEATURES missing total=%.3f share=%.2f fit=%.2f", choice.first_total, choice.share, fit)
            if plan.calls or fit >= 0.6:
                raise
            return
        self._repeat(tool)
        stray = evidence.unexplained(tool.vocabulary | tool.like_verbs)
        log.debug(
            "FEATURES total=%.3f share=%.2f fit=%.2f stray=%s",
            choice.first_total,
            choice.share,
            fit,
            [w.text for w in stray],
        )
        plan.is_unsure |= (
            choice.share < 0.6
            or (choice.first_total < 0.3 and fit < 0.6)
            or bool(intent.CONDITION.match(evidence.command))
        )

    def _choose_tool(self, tools: Sequence[Tool]) -> Choice[Tool]:
        evidence = self._evidence
        recent = {call.name for call in evidence.last_calls}
        options = {}
        for tool in tools:
            fit = self._fit(tool, evidence.focus) + 0.4 * (tool.name in recent)
            options[f"{tool.name}("] = Option(tool, math.exp(_WORD_POWER * min(fit, 4)))
        choice = self._draft.choose(options)
        log.debug(
            "tool: %s, share %.2f, odds %.2f, any tool %.2f",
            choice.value.name,
            choice.share,
            choice.odds,
            choice.first_total,
        )
        return choice

    def _is_no_request(self, tool: Tool) -> bool:
        command = self._evidence.command
        if tool.only_reads:
            return bool(intent.OPINES.match(command))
        report = intent.REPORTS.match(command)
        did_it = report and intent.opening_verb(report[1]) in tool.verbs
        return bool(did_it or intent.OPINES.match(command) or intent.QUESTION.match(command))

    def _call_or_look_up(self, tool: Tool) -> None:
        """Users say names, and tools want ids: a look-up comes first where one is missing."""
        text = self._draft.text
        try:
            self._call(tool)
        except Missing as missing:
            readers = [
                other
                for other in self._tools
                if other.only_reads and other is not tool and other.purpose & tool.name_stems - VERBS
            ]
            if (
                not (is_identifier(missing.field) and readers and self._evidence.could_be_values(tool))
                or self._turn.calls
            ):
                raise
            self._draft.text, self._evidence.taken = text, []
            try:
                self._call(self._choose_tool(readers).value)
            except Missing:
                raise missing from None

    def _call(self, tool: Tool) -> None:
        arguments = Arguments(self._draft, self._evidence, tool)
        call = Call(tool.name, arguments.fill())
        if call not in self._plan.calls and call not in self._turn.calls:
            self._plan.calls.append(call)
            self._plan.is_unsure |= bool(arguments.doubts)
        self._evidence.remember(call)

    def _repeat(self, tool: Tool) -> None:
        """ "The kitchen and the office" is one command and two calls."""
        evidence, draft = self._evidence, self._draft
        while len(self._plan.calls) < _MAX_CALLS and evidence.taken:
            joint = intent.JOINT.search(evidence.sentence, min(start for start, _ in evidence.taken), evidence.focus[1])
            left = [w for w in evidence.could_be_values(tool) if joint]
            if not left:
                return
            text, count = draft.text, len(self._plan.calls)
            evidence.begin_call(evidence.focus)
            is_plain = any(c.is_plain for f in tool.fields for c in candidates(f, evidence))
            more = draft.choose({"\n": Option(True, 50 if is_plain else 1), END_OF_TURN: Option(False)})
            log.debug("another call: %s %.2f", more.value, more.share)
            if not more.value:
                return
            draft.write("\n")
            try:
                self._call(self._choose_tool(self._tools).value)
            except Missing:
                self._plan.is_unsure = True
            if len(self._plan.calls) == count or all(overlaps(span, evidence.spent) for span in evidence.taken):
                del self._plan.calls[count:]
                draft.text = text
                return

    def _go_on(self, spans: list[Span]) -> None:
        """After results: act on a look-up, or correct a call that did nothing."""
        last = self._turn.answers[-1]
        called = {call.name for call in self._turn.calls}
        failed = {c.name for c, result in zip(last.calls, last.results, strict=False) if _did_nothing(result)}
        if not spans or all(map(is_bare_success, last.results)):
            return
        for span in spans:
            verb = intent.opening_verb(self._turn.sentence[slice(*span)])
            verb_is_open = not any(verb in tool.like_verbs for tool in self._tools if tool.name in called - failed)
            open_tools = [
                tool
                for tool in self._tools
                if tool.name in failed
                or (tool.name not in called and self._fit(tool, span) > 0 and (verb_is_open or tool.only_reads))
            ]
            if not open_tools:
                continue
            self._evidence.begin_call(span)
            self._draft.write("\n" * bool(self._plan.calls))
            choice = self._choose_tool(open_tools)
            is_named = verb in choice.value.like_verbs and not choice.value.only_reads
            if (is_named or choice.odds >= 0.5) and not self._is_no_request(choice.value):
                try:
                    self._call(choice.value)
                except Missing:
                    self._plan.calls.clear()  # The model then says what the look-up found, or did not.
                    return


def _did_nothing(result: str) -> bool:
    return result.startswith(("Not run. ", "Not run, ", "It did nothing"))
