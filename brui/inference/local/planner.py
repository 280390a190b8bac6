"""Decides which calls a sentence asks for, or that it is better to ask or to answer in words."""

import logging
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass, field

from brui.inference.local import doubts, intent, relevance
from brui.inference.local.commands import commands
from brui.inference.local.conversation import Call
from brui.inference.local.draft import END_OF_TURN, Choice, Draft, Option
from brui.inference.local.evidence import Evidence, overlaps
from brui.inference.local.prompt import is_bare_success
from brui.inference.local.quantities import Span
from brui.inference.local.tools import Field, Tool, Toolbox
from brui.inference.local.values.arguments import Arguments
from brui.inference.local.values.candidates import candidates
from brui.inference.local.values.chooser import Missing
from brui.inference.local.words import VERB_KINDS, VERBS

log = logging.getLogger("brui.local")

_MAX_CALLS = 16
_SURE_OF_TOOL = 0.6


@dataclass(slots=True)
class Plan:
    """With neither calls nor a missing value, no tool fits."""

    calls: list[Call] = field(default_factory=list)
    missing: Field | None = None
    is_unsure: bool = False


class Planner:
    def __init__(self, draft: Draft, evidence: Evidence, box: Toolbox, tools: Sequence[Tool]) -> None:
        self._draft = draft
        self._evidence = evidence
        self._turn = evidence.turn
        self._box = box
        self._tools = tools
        self._plan = Plan()
        self._is_partial = False
        """A command of the sentence got no call, so the others should not run unasked."""

    def plan(self) -> Plan:
        sentence = self._turn.sentence
        if intent.asks_for_nothing(sentence):
            return self._plan
        try:
            for span in commands(sentence, self._box):
                self._go_on(span) if self._turn.calls else self._answer(span)
        except Missing as missing:
            return Plan(missing=missing.field)
        self._plan.is_unsure |= self._is_partial or doubts.corrects_itself(self._evidence)
        calls = self._plan.calls
        calls[:] = [call for call, later in zip(calls, [*calls[1:], None], strict=False) if not _is_part(call, later)]
        return self._plan

    def _answer(self, span: Span) -> None:
        evidence, plan = self._evidence, self._plan
        before, count = self._draft.text, len(plan.calls)
        if count and overlaps((span[0], span[0] + 8), evidence.taken):  # It is part of a value, such as a message.
            return
        evidence.begin_call(span)
        said = [word.stem for word in evidence.unused(span)]
        if count and any(self._box.fit(tool, said) >= 1 for tool in self._tools):
            self._draft.write("\n")
        elif count and not self._wants_more(20):
            self._is_partial |= len(said) > 1
            return
        tools = [tool for tool in self._tools if not relevance.is_ruled_out(tool, evidence.command)]
        # A question may suit a look-up better than the action that it names, but "unlock" suits nothing beside "lock".
        choice = self._choose_tool(tools if tools and intent.QUESTION.match(evidence.command) else self._tools)
        tool, missing = choice.value, None
        if tool not in tools:
            self._draft.text = before
            return
        try:
            choice = self._call_or_runner_up(choice)
            tool = choice.value
            self._repeat(tool)
        except Missing as error:
            missing = error
        # After a first call the model has no way to refuse, so its odds say little.
        odds = 0.2 if count else choice.first_total
        score = relevance.score(choice, self._box, evidence, odds, is_complete=not missing)
        if score < relevance.ASK or (missing and score < relevance.ACT):
            del plan.calls[count:]
            self._draft.text = before
            self._is_partial |= intent.opening_verb(evidence.command) in VERBS
        elif missing:
            raise missing
        elif len(plan.calls) > count:
            # A list that leaves words over may be one thing with several qualities.
            is_loose_list = len(plan.calls) > count + 1 and len(relevance.strays(tool, evidence)) > 1
            plan.is_unsure |= score < relevance.ACT or is_loose_list or doubts.drops_something(tool, evidence)

    def _wants_more(self, weight: float) -> bool:
        more = self._draft.choose({"\n": Option(True, weight), END_OF_TURN: Option(False)})
        log.debug("one more call: %s, share %.2f", more.value, more.share)
        self._draft.write("\n" * more.value)
        return more.value

    def _choose_tool(self, tools: Sequence[Tool]) -> Choice[Tool]:
        options = {f"{tool.name}(": Option(tool, relevance.prior(tool, self._box, self._evidence)) for tool in tools}
        choice = self._draft.choose(options)
        log.debug("tool: %s, share %.2f, any tool %.2f", choice.value.name, choice.share, choice.first_total)
        return choice

    def _call_or_runner_up(self, choice: Choice[Tool]) -> Choice[Tool]:
        """Where a value is missing, a look-up may find it, or the command meant a similar tool that needs none."""
        evidence, text, tool = self._evidence, self._draft.text, choice.value
        try:
            self._call(tool)
            return choice
        except Missing as missing:
            self._draft.text, evidence.taken = text, []
            others = [other for other in self._tools if other is not tool]
            if missing.field.is_identifier and evidence.could_be_values(tool):
                others = [other for other in others if other.reads and other.purpose & tool.name_stems - tool.verbs]
            else:
                bar = relevance.prior(tool, self._box, evidence)
                others = [other for other in others if relevance.prior(other, self._box, evidence) >= bar]
            if others:
                second = self._choose_tool(others)
                other, is_close = second.value, missing.field.is_identifier or second.odds >= choice.odds / 5
                with suppress(Missing):
                    if is_close and not relevance.is_ruled_out(other, evidence.command):
                        self._call(other)
                        evidence.explain(tool.name_stems if other.reads else frozenset())
                        return choice if missing.field.is_identifier else second
            raise

    def _call(self, tool: Tool) -> None:
        arguments = Arguments(self._draft, self._evidence, tool)
        call = Call(tool.name, arguments.fill())
        if call not in self._plan.calls and call not in self._turn.calls:
            self._plan.calls.append(call)
            self._plan.is_unsure |= arguments.is_doubtful
        self._evidence.remember(call)

    def _repeat(self, tool: Tool) -> None:
        """ "The kitchen and the office" is one command and two calls."""
        evidence, plan = self._evidence, self._plan
        while len(plan.calls) < _MAX_CALLS and evidence.has_more_after_joint(tool):
            text, count, was_unsure = self._draft.text, len(plan.calls), plan.is_unsure
            evidence.begin_call(evidence.focus)
            is_plain = any(c.is_plain for each in tool.fields for c in candidates(each, evidence))
            if not self._wants_more(50 if is_plain else 1):
                return
            other = self._choose_tool(self._tools).value
            with suppress(Missing):
                self._call(other)
            is_news = other is not tool or not all(overlaps(span, evidence.spent) for span in evidence.taken)
            if len(plan.calls) == count or not is_news:
                del plan.calls[count:]
                self._draft.text, plan.is_unsure = text, was_unsure or is_plain
                return

    def _go_on(self, span: Span) -> None:
        """After results: acts on a look-up, or corrects a call that did nothing."""
        evidence, answers = self._evidence, self._turn.answers
        if all(map(is_bare_success, answers[-1].results)):
            return
        outcomes = {c.name: r for answer in answers for c, r in zip(answer.calls, answer.results, strict=False)}
        done = [tool for tool in self._tools if tool.name in outcomes and not _did_nothing(outcomes[tool.name])]
        evidence.begin_call(span)
        verb = intent.opening_verb(evidence.command)
        if any(verb in tool.verbs | tool.name_stems or (verb in tool.like_verbs and not tool.reads) for tool in done):
            return
        said = [word.stem for word in evidence.unused(span)]
        left = [tool for tool in self._tools if tool not in done and self._box.fit(tool, said) > 0]
        advised = [tool for tool in self._tools if any(_did_nothing(r) and tool.name in r for r in answers[-1].results)]
        if not (tools := [tool for tool in advised if tool.name not in outcomes] or left):
            return
        before = self._draft.text
        self._draft.write("\n" * bool(self._plan.calls))
        choice = self._choose_tool(tools)
        tool = choice.value
        # After any look-up the model is eager to act, so the sentence has to ask for it.
        is_named = verb in tool.like_verbs | tool.name_stems and not tool.reads
        is_retry = tool in advised or tool.name in outcomes
        only_asks = intent.QUESTION.match(evidence.command) or verb in VERB_KINDS["read"]
        is_likely = choice.odds >= 0.5 and (tool.reads or not only_asks)
        if (is_named or is_retry or is_likely) and not relevance.is_ruled_out(tool, evidence.command):
            with suppress(Missing):  # Without a call, the model says what the look-up found.
                self._call(tool)
                is_wanted = is_named or is_retry or tool.reads or bool(tool.verbs & set(said))
                self._plan.is_unsure |= choice.share < _SURE_OF_TOOL or not is_wanted
                return
        self._draft.text = before


def _is_part(call: Call, later: Call | None) -> bool:
    """A later command may only add to a call, as "and dim it to 30" does."""
    return (
        later is not None
        and later.name == call.name
        and later.arguments == later.arguments | call.arguments
        and bool(call.arguments)
    )


def _did_nothing(result: str) -> bool:
    return result.startswith(("Not run. ", "Not run, ", "It did nothing"))
