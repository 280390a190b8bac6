"""English words, reduced so that a sentence can be compared with the names and descriptions of tools."""

import re
from dataclasses import dataclass
from functools import lru_cache

_WORD = re.compile(r"\d+|[^\W\d_]+(?:['’][^\W\d_]+)?")
_HUMP = re.compile(r"(?<=[a-z])(?=[A-Z])|(?<=[A-Z])(?=[A-Z][a-z]{2})")
_ENDING = re.compile(r"(?<=\w{3})(?:ation|ating|ated|ate|ion|ment|ness|ing|ed|er|or|ly|e|y|i)$")
_LOOKALIKES = str.maketrans("\u0130\u0131\u017f\u212a", "IisK")

NUMBER_WORDS = {
    word: value
    for words, values in [
        ("zero one two three four five six seven eight nine ten", range(11)),
        ("eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen", range(11, 20)),
        ("twenty thirty forty fifty sixty seventy eighty ninety", range(20, 100, 10)),
    ]
    for word, value in zip(words.split(), values, strict=True)
}


@lru_cache(maxsize=8192)
def stem(word: str) -> str:
    word = re.sub(r"['’]\w*", "", word.lower())
    if word in NUMBER_WORDS:
        return str(NUMBER_WORDS[word])
    word = re.sub(r"(?<=\w{2}[^su])s$", "", word)
    word = _ENDING.sub("", _ENDING.sub("", word))
    return re.sub(r"(?<=\w{2})([^\W\d])\1$", r"\1", word)


def stem_set(text: str) -> frozenset[str]:
    return frozenset(map(stem, text.split()))


_FILLER = """a an the this that these those it its them they he she him her his their i me my mine we us our you your
am is are was were be been being do does did have has had will would can could shall should may might must
to of in on at for from by with into onto about as and or but so then also too than there here not no
what which who whom whose when where why how please kindly just now right ok okay hey hi hello thanks thank
want wanna need like let go ahead some any new another again well really very up out back all given
specific specified using based if one under over below above between more less per much many named called titled"""
FILLER = frozenset(_FILLER.split())

# Verbs that tools and their users put in each other's place.
_VERBS = {
    "read": "get show list view display see check read fetch retrieve tell give find search look lookup query "
    "browse locate identify calculate compute determine estimate provide convert translate predict analyze "
    "forecast compare count measure solve simulate recommend suggest evaluate obtain",
    "open": "open navigate take bring show switch visit",
    "add": "add create make put insert append save log record note write schedule book reserve order buy place",
    "remove": "remove delete cancel clear drop erase discard empty scrap forget trash",
    "change": "set change update edit adjust modify rename turn switch make toggle enable disable move mark",
    "start": "start begin launch run play resume",
    "stop": "stop pause end halt finish complete close",
    "send": "send text message email mail tell share forward reply notify transfer pay invite assign",
}
VERB_KINDS = {kind: stem_set(verbs) for kind, verbs in _VERBS.items()}
VERBS = frozenset().union(*VERB_KINDS.values())

_OPPOSITES = """open reopen / close shut; start begin resume restart / stop pause end; add create / remove delete;
show / hide; enable / disable; approve accept / reject decline deny; buy / sell; send pay / request receive collect;
deposit / withdraw; raise increase / lower decrease reduce; import / export; upload / download; join / leave;
borrow / return; book reserve / cancel; archive delete / restore recover; grant / revoke"""
OPPOSITES = [tuple(map(stem_set, pair.split("/"))) for pair in _OPPOSITES.split(";")]


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    stem: str
    start: int
    end: int

    @property
    def span(self) -> tuple[int, int]:
        return self.start, self.end

    @property
    def is_filler(self) -> bool:
        is_label = self.text.isupper() and self.text not in ("I", "OK") and self.start > 0  # "row A", "IT"
        return re.split("['’]", self.text.lower())[0] in FILLER and not is_label


def words(text: str) -> list[Word]:
    return [Word(match[0], stem(match[0]), *match.span()) for match in _WORD.finditer(text)]


def without_lookalikes(text: str) -> str:
    """Patterns that ignore case take these four letters for ASCII ones, but `lower` does not make them so."""
    return text.translate(_LOOKALIKES)


def spoken(identifier: str) -> str:
    """`fullName` and `full_name` as "full name"."""
    return " ".join(_WORD.findall(_HUMP.sub(" ", identifier))).lower()


def stems(text: str) -> list[str]:
    return [word.stem for word in words(spoken(text))]


def content_stems(text: str) -> frozenset[str]:
    return frozenset(word.stem for word in words(spoken(text)) if not word.is_filler)
