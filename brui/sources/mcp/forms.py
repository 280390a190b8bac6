"""Puts a server's forms to the user, one value at a time, so that a voice can fill them as well as a card. No I/O."""

from collections.abc import Mapping
from typing import Any

from brui.config.schemas import Schema
from brui.pause import Pause, Paused
from brui.values import cut, in_words, valid_text

MAX_QUESTION_CHARS = 4000

Request = Mapping[str, Any]
"""The parameters of `elicitation/create`."""


class Form:
    def __init__(self, request: Request) -> None:
        """Raises ConfigError for a schema that cannot be checked."""
        self._message = " ".join(filter(None, (request["message"].strip(), request.get("url"))))
        schema = Schema(dict(request.get("requestedSchema") or {}))
        self._rules: dict[str, dict[str, Any]] = {
            name: rule if isinstance(rule, dict) else {} for name, rule in schema.properties.items()
        }
        defaults = {name: value for name, value in schema.defaults.items() if value is not None}
        needed = [name for name in self._rules if name in schema.required and name not in defaults]
        switches = [name for name, rule in self._rules.items() if rule.get("type") == "boolean"]
        # The form's own "are you sure". Beside other values that are needed, a switch gets a question of its own.
        self._main_switch = switches[0] if len(switches) == 1 and set(needed) <= set(switches) else None
        self._defaults = {name: value for name, value in defaults.items() if name != self._main_switch}
        self._needed = [name for name in needed if name != self._main_switch]

    def question(self, state: dict[str, Any], answers: Mapping[str, Any], wanted: str | None = None) -> Paused:
        wanted = wanted or next((name for name in self._needed if name not in answers), None)
        known = {**self._defaults, **answers}
        shown = ", ".join(f"{self._title(name)}: {in_words(value)}" for name, value in known.items())
        about = wanted or (self._main_switch if len(self._rules) > 1 else None)
        options = list(self._choices(wanted)) if wanted else []
        parts = [self._message, shown and f"({shown})", about and f"{self._title(about)}?", " / ".join(options)]
        fields = {
            name: known.get(name, "" if rule.get("type") == "string" else None)
            for name, rule in self._rules.items()
            if name != self._main_switch
        }
        text = cut(valid_text(" ".join(filter(None, parts))), MAX_QUESTION_CHARS)
        takes_a_yes = not wanted or self._rules[wanted].get("type") == "boolean"
        state = {**state, "asked": wanted, "answers": dict(answers)}
        return Paused(Pause(text, state, fields, None if takes_a_yes else wanted, options))

    def content(self, pause: Pause) -> dict[str, Any]:
        """For a yes. Raises Paused while a value is missing or wrong."""
        answers, asked, wrong = dict(pause.state["answers"]), pause.state["asked"], None
        for name, given in pause.answers.items():
            if given not in (None, "") and (value := self._read(name, given)) is not None:
                answers[name] = value
            elif given not in (None, ""):
                answers.pop(name, None)
                wrong = wrong or name
        for switch in (self._main_switch, None if pause.wanted else asked):
            if switch:
                answers.setdefault(switch, True)
        if wrong or any(name not in answers for name in self._needed):
            raise self.question(pause.state, answers, wrong)
        return self._defaults | answers

    def _read(self, name: str, given: Any) -> Any:
        """None if it does not fit."""
        rule = self._rules[name]
        if isinstance(given, str):
            choices = {_plain(title): value for title, value in self._choices(name).items()}
            if rule.get("type") == "array":
                given = [choices.get(_plain(each), each) for each in given.split(",")]
            elif choices or rule.get("type") != "string":
                given = choices.get(_plain(given), _plain(given) if not choices else given)
        values, problems = Schema({"properties": {name: rule}}).read({name: given})
        return None if problems else values.get(name)

    def _choices(self, name: str) -> dict[str, Any]:
        """By their titles."""
        rule = self._rules[name].get("items", self._rules[name])
        if titled := [each for each in rule.get("oneOf") or rule.get("anyOf") or () if "const" in each]:
            return {str(each.get("title", each["const"])): each["const"] for each in titled}
        values = rule.get("enum", ())
        return dict(zip(map(str, rule.get("enumNames") or values), values, strict=False))

    def _title(self, name: str) -> str:
        rule = self._rules[name]
        return str(rule.get("description") or rule.get("title") or name).rstrip(".?:")


def _plain(said: str) -> str:
    """A recogniser ends even one word with a full stop."""
    return said.strip().rstrip(".!").casefold()
