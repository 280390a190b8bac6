import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from brui.speech.spoken import spoken

ENGLISH = {
    "It is $4.99.": "It is four dollars and ninety-nine cents.",
    "$1, $0.50 or $1,250.00": "one dollar, fifty cents or one thousand two hundred fifty dollars",
    "£3.01 and 12 €": "three pounds and one penny and twelve euros",
    "EUR 7.50 or ¥500": "seven euros and fifty cents or five hundred yen",
    "$1.5 million, or $20k": "one point five million dollars, or twenty thousand dollars",
    "$9/month": "nine dollars per month",
    "$5-$10 or $5-10": "five dollars to ten dollars or five dollars to ten dollars",
    "$10 - $20 for 5 - 8 people": "ten dollars to twenty dollars for 5 to 8 people",
    "$20 - $5, and 3 - 5 = -2": "twenty dollars minus five dollars, and 3 minus 5 equals minus 2",
    "$5k–$10k": "five thousand dollars to ten thousand dollars",
    "Jan 5-7, 2027": "January fifth to January seventh, twenty twenty-seven",
    "5–7 May": "May fifth to May seventh",
    "You have -$20.": "You have minus twenty dollars.",
    "at 3:05 pm, 7am or 14:30.": "at three oh five PM, seven AM or two thirty PM.",
    "Come at 9:00 a.m. Then rest.": "Come at nine AM. Then rest.",
    "Open 9:00–17:00": "Open nine o'clock to five PM",
    "on 2027-03-01.": "on March first, twenty twenty-seven.",
    "2027-03-01T18:45:00Z": "March first, twenty twenty-seven at six forty-five PM UTC",
    "3/4/2027 or 25/12/2026": "March fourth, twenty twenty-seven or December twenty-fifth, twenty twenty-six",
    "Fri, Jan 8, 2027 or 22 May": "Friday, January eighth, twenty twenty-seven or May twenty-second",
    "2 + 2 = 4": "2 plus 2 equals 4",
    "2*3*4 = 24": "2 times 3 times 4 equals 24",
    "10 - 4 and 12 / 4 and 5 * 3 and 2^8": "10 minus 4 and 12 divided by 4 and 5 times 3 and 2 to the power of 8",
    "3 × $2 = $6.": "3 times two dollars equals six dollars.",
    "7-9=-2": "7 minus 9 equals minus 2",
    "3-5 days, 3/4 full, 15%": "3 to 5 days, three quarters full, 15 percent",
    "-3°C and 2.5 kg": "minus three degrees Celsius and two point five kilograms",
    "Read [the policy](https://example.com/a_(b)?c=1) first.": "Read the policy first.",
    "See https://www.example.com/help?id=3.": "See example.com.",
    "**Bold**, _slanted_, ~~old~~, `code` and ![a map](m.png) 🎉": "Bold, slanted, old, code and a map",
    "# Cart\n- tea\n- **milk**\n\nThat is all": "Cart. tea. milk. That is all",
    "| Item | Count |\n|---|--:|\n| Tea | 2 |": "Item, Count. Tea, 2",
    "```sh\nbrui serve\n```": "brui serve",
    "**It began here.": "It began here.",
}
ELSEWHERE = [
    ("en-GB", "3/4/2027, £120", "the third of April, twenty twenty-seven, one hundred and twenty pounds"),
    ("de-DE", "1.200,50 € oder 1 €", "eintausendzweihundert Euro und fünfzig Cent oder ein Euro"),
    ("de", "am 03.04.2027 um 14:30 Uhr", "am dritten April zweitausendsiebenundzwanzig um vierzehn Uhr dreißig"),
    ("de", "vom 5.–7. Mai", "vom fünften Mai bis siebten Mai"),
    ("de", "Heute ist der 1. Mai.", "Heute ist der erste Mai."),
    ("fr-FR", "1\u202f200,00\u00a0€ le 1 mai à 1h05", "mille deux cents euros le premier mai à une heure cinq"),
    ("es-MX", "$25.50 a las 15:20", "veinticinco pesos con cincuenta centavos a las quince y veinte"),
    ("it", "2 + 3 = 5 il 2027-02-01", "2 più 3 uguale 5 il primo febbraio duemilaventisette"),
    ("pt-BR", "R$ 2,50", "dois reais e cinquenta centavos"),
    ("nb-NO", "kr 40,- og 20 %", "førti kroner og 20 prosent"),
    ("ja", "**¥500** です", "¥500 です"),
]
UNCHANGED = [
    "Added 2 teas.",
    "Call 555-1234 or +1 415-555-0199.",
    "Version 1.2.3 of file_name, on 10.0.0.1, runs 24/7 in 16:9.",
    "Order AB-12 is 2027-02-31.",
    "You may 2 times try C++ at bob@example.com.",
]


@pytest.mark.parametrize(("locale", "text", "said"), [*(("en-US", *each) for each in ENGLISH.items()), *ELSEWHERE])
def test_signs_are_said_as_a_person_would(locale, text, said):
    assert spoken(text, locale) == said


@pytest.mark.parametrize("text", UNCHANGED)
def test_codes_and_plain_numbers_are_left_to_the_voice(text):
    assert spoken(text) == text


PIECES = [*"0123456789$€£.,:-/+*=x%() \n[]|", "12", "000", "2027", "May", " pm", "kg", "T", "٣", "²", "\ud800"]


@settings(derandomize=True, max_examples=300, deadline=None)
@given(st.lists(st.sampled_from(PIECES)).map("".join), st.sampled_from(["en", "de", "fr", "es", "it", "no", "pt", "x"]))
def test_any_text_can_be_said_and_keeps_its_words(text, locale):
    said = spoken(f"before {text} after", locale)
    assert said.startswith("before") and said.endswith("after")
