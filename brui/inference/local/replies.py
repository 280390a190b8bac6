"""What the model says when it makes no call.

It writes only questions, and answers that the data supports. For anything else it picks a sentence below and the user's
language, since a small model that words a refusal itself soon claims to have acted. The translations are model-written.
"""

from collections.abc import Sequence
from typing import NamedTuple

from brui.inference.local.conversation import parsed
from brui.inference.local.engine import Draft
from brui.inference.local.evidence import Evidence
from brui.inference.local.prompt import PASS, is_bare_success
from brui.inference.local.tools import Field, Tool, signatures, spoken


class Sentences(NamedTuple):
    done: str
    noted: str
    unsupported: str
    unknown: str
    abilities: str
    missing: str
    missing_moment: str


SENTENCES = {
    "English": Sentences(
        "Done.",
        "All right, I have changed nothing.",
        "Sorry, I can't do that here.",
        "Sorry, I don't know that.",
        "What I can do: {}.",
        "What should I use for {}{}?",
        "On which day, and at what time?",
    ),
    "German": Sentences(
        "Erledigt.",
        "In Ordnung, ich habe nichts geändert.",
        "Das kann ich hier leider nicht.",
        "Das weiß ich leider nicht.",
        "Das kann ich: {}.",
        "Was soll ich für „{}“{} nehmen?",
        "An welchem Tag, und um wie viel Uhr?",
    ),
    "French": Sentences(
        "C'est fait.",
        "D'accord, je n'ai rien changé.",
        "Désolé, je ne peux pas faire cela ici.",
        "Désolé, je ne sais pas.",
        "Ce que je peux faire : {}.",
        "Que dois-je mettre pour « {} »{} ?",
        "Quel jour, et à quelle heure ?",
    ),
    "Spanish": Sentences(
        "Hecho.",
        "De acuerdo, no he cambiado nada.",
        "Lo siento, aquí no puedo hacer eso.",
        "Lo siento, no lo sé.",
        "Lo que puedo hacer: {}.",
        "¿Qué pongo en «{}»{}?",
        "¿Qué día y a qué hora?",
    ),
    "Italian": Sentences(
        "Fatto.",
        "Va bene, non ho cambiato nulla.",
        "Mi dispiace, qui non posso farlo.",
        "Mi dispiace, non lo so.",
        "Ecco cosa posso fare: {}.",
        "Che cosa devo usare per «{}»{}?",
        "In che giorno e a che ora?",
    ),
    "Portuguese": Sentences(
        "Feito.",
        "Está bem, não alterei nada.",
        "Desculpe, não posso fazer isso aqui.",
        "Desculpe, não sei.",
        "O que posso fazer: {}.",
        "O que devo usar para «{}»{}?",
        "Em que dia e a que horas?",
    ),
}

_SURE_OF_AN_ANSWER = 0.85
"""The model knows well when it does not know. An answer that it is less sure of than this is often made up."""
_MAX_TOKENS = 200
_MAX_LISTED = 12
_MAX_RESULT_CHARS = 300
# No bracket follows a word directly, so a reply is never a call.
_ANSWER = r"start: / [^\s(]([^\n(]| \()*/"
_QUESTION = r"start: / [^\s(][^\n(?.!]*\?/"


class Replies:
    def __init__(
        self, draft: Draft, tools: Sequence[Tool], evidence: Evidence, results: Sequence[str], *, has_acted: bool
    ) -> None:
        """`results` are those of this turn's calls. `has_acted` says that one of them was more than a look-up."""
        self._draft, self._tools, self._evidence = draft, tools, evidence
        self._results, self._has_acted = results, has_acted

    def without_calls(self, *, may_give_up: bool) -> str | None:
        """None where it would say that it does not know, and may not."""
        kinds = ["answer", "ask"]
        if not self._has_acted:
            kinds += ["noted", "unsupported", "unknown"]
        elif self._results and is_bare_success(self._results[-1]):
            kinds = ["done"] if all(map(is_bare_success, self._results)) else [*kinds, "done"]
        odds = self._odds(PASS, kinds)
        if not self._results and odds["answer"] < _SURE_OF_AN_ANSWER * sum(odds.values()):
            del odds["answer"]
        kind = max(odds, key=odds.__getitem__)
        if kind in ("answer", "ask") and (text := self._written(kind)):
            return text
        if kind in ("answer", "ask") and self._has_acted and self._results and _is_short_data(self._results[-1]):
            return self._results[-1]
        if not may_give_up and kind in ("answer", "ask", "unknown"):
            return None
        sentences = self._sentences("unknown" if kind in ("answer", "ask") else kind)
        if kind in ("done", "noted"):
            return sentences.done if kind == "done" else sentences.noted
        opening = sentences.unsupported if kind == "unsupported" else sentences.unknown
        return f"{opening} {sentences.abilities.format(_listed([spoken(tool.name) for tool in self._tools]))}"

    def asking_for(self, field: Field) -> str:
        """With its choices or its range, where it has them."""
        if field.form == "date-time":
            return self._sentences("noted").missing_moment
        least, most = field.schema.get("minimum"), field.schema.get("maximum")
        allowed = _listed([str(choice).replace("_", " ") for choice in field.choices])
        if not allowed and least is not None and most is not None:
            allowed = f"{least}–{most}"
        return self._sentences("noted").missing.format(spoken(field.name), f" ({allowed})" if allowed else "")

    def _written(self, kind: str) -> str:
        """Empty unless the data supports it."""
        self._draft.restart(f"{PASS} {kind}:")
        written = self._draft.write(_QUESTION if kind == "ask" else _ANSWER, _MAX_TOKENS)
        is_supported = self._evidence.supports(written.text, signatures(self._tools))
        return written.text.strip() if is_supported and not written.cut_off else ""

    def _sentences(self, kind: str) -> Sentences:
        odds = self._odds(f"{PASS} {kind}", list(SENTENCES))
        return SENTENCES[max(odds, key=odds.__getitem__)]

    def _odds(self, before: str, words: list[str]) -> dict[str, float]:
        if len(words) == 1:
            return {words[0]: 1}
        self._draft.restart(before)
        return {word.strip(): odds for word, odds in self._draft.weigh([f" {word}" for word in words]).items()}


def _is_short_data(result: str) -> bool:
    """A text may be a note that is meant for the model alone."""
    return not isinstance(parsed(result), str) and len(result) <= _MAX_RESULT_CHARS


def _listed(names: list[str]) -> str:
    return ", ".join(names if len(names) <= _MAX_LISTED else [*names[:_MAX_LISTED], "…"])
