"""What the form of an English sentence says, whatever the tools are. A small model overlooks these signs."""

import re
from itertools import pairwise

from brui.inference.local.quantities import SMALL, Span, quantities
from brui.inference.local.words import VERBS, stem


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source.replace("'", "['’]?"), re.IGNORECASE)


_LEAD_IN = (
    r"\W*(?:(?:and|but|then|also|now|next|please|ok|okay|hey|hi|oh|so|just|actually|no|wait|after that|afterwards|"
    r"finally|first|(?:can|could|would|will) you|i(?:'d| would) like(?: you)? to|i (?:want|need)(?: you)? to|"
    r"let's)\b\W*){0,6}"
)
FORBIDS = _pattern(
    rf"{_LEAD_IN}(?:(?:i )?(?:don't|do not)(?! forget| let me| disturb)|"
    r"never|no need|not now|you (?:don't|needn't|shouldn't))\b"
)
RETRACTS = _pattern(
    r"(?:^|\W)(?:never ?mind|forget (?:it|that|about it)|scratch that|(?:wait|actually),? (?:no|don't))\W*$"
)
QUESTION = _pattern(
    r"\W*(?:(?:and|so|but|hey|hi|ok)\W+)?(?:(?:what|how)(?! about)|whats|"
    r"who|whose|when|where|why|which|is|are|was|were|did|does|"
    r"do (?:i|you|we)|has|have (?:i|you|we)|should|am i)\b"
)
ASKS_HOW = _pattern(
    r"\W*(?:how (?:do|does|can|would) (?:i|you|one)\b|why\b|"
    r"what (?:does .* (?:do|mean)|happens|would happen)|explain\b)"
)
_WANTS_WORDS = _pattern(
    rf"{_LEAD_IN}(?:tell me|explain|describe|write|say|summari[sz]e|translate|help|count|name|list|"
    r"suggest|repeat|reply with|answer)\b"
)
PLEASANTRY = _pattern(
    r"(?:\W*(?:hello|hi|hey|there|good (?:morning|afternoon|evening|night|job)|thanks?|you|"
    r"so much|a lot|very much|ok|okay|"
    r"great|cool|nice|perfect|bye|goodbye|cheers|how are you|today|doing|that's (?:all|it)|for now)\b){1,8}\W*$"
)
REPORTS = _pattern(
    r"\W*(?:i|we|he|she|they|my \w+)(?:'ve| have| had| has)? (?:just |already )?(\w+ed|sent|set|put|made|bought|paid)\b"
)
OPINES = _pattern(r"\W*(?:i|we) (?:really |just )?(?:love|like|hate|enjoy|think|wonder|used to|might|may)\b[^.!]*\W*$")
CONDITION = _pattern(r"\W*(?:if|unless|when(?:ever)? (?:i|it|the|my))\b|.*\b(?:unless|only if|except|but not)\b")
NEGATION = _pattern(r"\b(?:not|no|non|don't|without|never|instead|rather|from|except|too)\b")
SWITCHES_OFF = _pattern(
    r"\b(?:off|out|stop|end|kill|cut|shut|disable|deactivate|disconnect|mute|silence|pause|no|not|don't|without|"
    r"darken|too (?:bright|loud))\b"
)
RELATIVE = _pattern(
    r"\b(?:by|more|less|increase|decrease|raise|reduce|drop|extend|"
    r"(?:warm|cool|cold|hott|loud|quiet|soft|bright|dimm|dark|high|low|fast|slow|long|short|bigg|larg|small)er)\b"
)
STEPS = _pattern(rf"(?<!set )\b(?:up|down) (?:a |\d|(?:{SMALL})\b)")
TO_A_LEVEL = _pattern(rf"\b(?:to|at) \W?(?:\d|(?:{SMALL}|minus)\b)|(?:\d|\b(?:{SMALL}|hundred)) by\b")
CORRECTS = _pattern(r"(?<=\w)\W+(?:no\W+wait|wait\W+no|i meant?|make that|or rather|sorry(?=,? \d)|no(?=, \d))\b")
PERSONAL = _pattern(r"\b(?:i|my|mine|we|our|(?<!thank )(?<!are )you|app|application|here)\b")
YES_OR_NO = _pattern(r"\W*(?:is|are|was|were|did|does|has|should|am)\b")
DIRECT_OBJECT = _pattern(rf"{_LEAD_IN}\w+ (?:(?:me|us|on|off|up|down|out) )?(?:the|an?|my|this|that) (?:new )?")
STATEMENT = _pattern(r"\W*(?:i|we|my|the|an?|given|there)\b(?!(?:'d)? (?:would |like|want|need))")
DECLARES = _pattern(
    r"\W*(?:(?:an?|the|my|our|his|her|their|this|that|these|those|some|most)(?: [\w'-]+){1,3}?|he|she|they|it|"
    r"(?-i:[A-Z][a-z]+(?: [A-Z][a-z]+| \d+)?))(?: (?:only|ever|never|always|usually|often|just|really|also|once))* "
    r"(?:is|are|was|were|has|had|used|owes|likes|loves|hates|said|says|told|thinks|went|saw|got|took|came|"
    r"costs?|takes|looks|seems|gets|makes|works|lives|\w+[^e]ed(?= (?:an?|the|my|me|us|to|in|at)\b))\b"
    r"|\W*(?:my|our) (?:\w+ ){1,2}(?:only|never|always|usually|often)\b"
)
ASKS_FOR_VALUE = _pattern(
    r"(?:.*[.!] )?(?!.*\b(?:help|assist|else|you doing|like (?:me )?to do)\b)(?:\w+ )?"
    r"(?:wh(?:at|ich|o|om|ere|en)|how(?: many| much| long)?)\b(?P<subject>[^?:]*)[^?]*\?$"
)
LATER = _pattern(
    r"\b(?:tomorrow|yesterday|later|ago|(?:dai|week|month|year)ly$|(?:every|each) (?:\w*day|morning|evening|night)|"
    r"(?:in|after|for|every|next|last) (?:\w+ ){0,3}(?:second|minute|hour|day|week|month|year)s?)\b"
)
REMARK = _pattern(r"\W*(?:what an?|(?:the|my|this|that)(?: \w+){0,3} (?:is|are|was|were|looks?))\b")
ASKS_FOR_HELP = _pattern(r"\W*(?:help|what (?:else )?can (?:you|i) (?:do|say|ask|help\b.*))(?: here| for me)?\W*$")
REFERS_BACK = _pattern(
    r"^\W*(?:and|also|now|then|actually|no|(?:what|how) about)\b"
    r"|[,.!] now\b|\b(?:it|its|that|them|those|this|there|him|her|"
    r"same|too|again|also|instead|as well|another|more|one|back)\b"
)
MEANS_THE_SAME = _pattern(r"\bits?\b")
REPEATS = _pattern(r"^\W*(?:and|(?:what|how) about)\b|\b(?:same|too|as well|again|instead)\b")
AGREES = _pattern(
    r"(?:\W*(?:yes|yeah|yep|yup|sure|ok|okay|please|correct|right|do it|go ahead|i do|thanks)\b){1,4}\W*$"
)
HESITATES = _pattern(
    r"(?:\W*(?:u[hm]+|hm+|er+|well|sorry|pardon|huh|what|why|maybe|later|yet|please|wait|(?:hold|hang) on|no idea|"
    r"dunno|(?:just |one |a )+(?:sec|moment)|let me (?:think|check|see)|(?:i'm |i am )?not sure|i (?:forgot|forget)|"
    r"(?:i )?(?:don't|do not|can't) (?:know|remember|understand|care)|(?:do|did) you (?:mean|say))\b){1,5}\W*$"
)
DECLINES = _pattern(r"(?:\W*(?:no|nope|cancel|stop|thanks|don't|that|it|nothing)\b){1,4}\W*$")
JOINT = _pattern(r"(?:[,;]|(?<=\w\w)[.!?](?= )|\b(?=(?:and|then|plus|but|also|as well as)\b))")

_GO_TO = _pattern(rf"{_LEAD_IN}go (?:back )?to\b")
_NEXT_VERB = _pattern(rf"{_LEAD_IN}(?P<verb>[^\W\d]+)")
_QUOTED = re.compile(r"(?<!\w)(?:\"([^\"]+)\"|“([^”]+)”|`([^`]+)`|['‘](.+?)['’])(?!\w)")


def quotations(sentence: str) -> list[Span]:
    return [match.span(match.lastindex or 0) for match in _QUOTED.finditer(sentence)]


def opening_verb(text: str) -> str:
    match = _NEXT_VERB.match(text)
    return stem(match["verb"]) if match and not re.search(r"\w{3}ing$|\w[^e]ed$", match["verb"]) else ""


def parts(sentence: str) -> list[Span]:
    """The sentence, cut at each joint outside quotations and numbers."""
    quoted, starts = quotations(sentence) + [quantity.span for quantity in quantities(sentence)], [0]
    for joint in JOINT.finditer(sentence):
        at = joint.start()
        if not re.fullmatch(_LEAD_IN, sentence[starts[-1] : at], re.I) and not any(a <= at < b for a, b in quoted):
            starts.append(at)
    return list(pairwise([*starts, len(sentence)]))


def begins_command(text: str, tool_verbs: frozenset[str]) -> bool:
    return bool(
        opening_verb(text) in VERBS | tool_verbs or FORBIDS.match(text) or QUESTION.match(text) or _GO_TO.match(text)
    )


def wants_words(sentence: str) -> bool:
    return bool(QUESTION.match(sentence) or _WANTS_WORDS.match(sentence))


def asks_for_nothing(sentence: str) -> bool:
    is_talk = PLEASANTRY.match(sentence) or (ASKS_FOR_HELP.match(sentence) and " " in sentence)
    return bool(is_talk or RETRACTS.search(sentence) or not re.search(r"\w", sentence))
