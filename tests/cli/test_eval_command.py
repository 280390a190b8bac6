"""`brui eval` as a user runs it, on an application with a scripted model."""

import json
import subprocess
import sys
import wave

import pytest

from brui.cli.scoring import judge

APP = """
import brui
from brui.errors import ModelError
from brui.testing import ScriptedModel, call

print("noise from the application")

def set_light(room: str, on: bool):
    "Switch a light."
    open("ran", "w")

class Ear:
    def __init__(self, **options): pass
    async def load(self): pass
    async def aclose(self): pass
    async def transcribe(self, audio): return "kitchen on" if len(audio) == 8000 else "?"

def answer(request):
    sentence = request.sentence
    if sentence == "fail":
        return ModelError("The model is down.")
    if sentence == "there too":
        sentence = request.messages[1]["content"]
    room, _, state = sentence.partition(" ")
    return call("set_light", room=room, on=state == "on") if state in ("on", "off") else "Which [bold]room?\\x1b[2J"

brui.register_provider("ear", Ear)
run = brui.Setup({"transcribe": {"provider": "ear"}}, [set_light], model=ScriptedModel(answer, repeat=True))
"""


def light(room, on=True):
    return {"name": "set_light", "arguments": {"room": room, "on": on}}


CASES = [
    {"text": "Kitchen on", "expected": [light("kitchen")]},
    {"text": "hello", "expected": []},
    {"text": "hall off", "expected": [light("hall")]},
    {"text": "brighter", "expected": [light("hall")]},
]


@pytest.fixture
def evaluate(tmp_path):
    def evaluate(cases, *options):
        (tmp_path / "app.py").write_text(APP)
        (tmp_path / "cases.json").write_text(json.dumps({"cases": cases}))
        command = [sys.executable, "-m", "brui.cli", "eval", "app.py", "cases.json", *options]
        return subprocess.run(command, cwd=tmp_path, capture_output=True, text=True, check=False)

    return evaluate


def test_the_report_counts_each_verdict_and_runs_no_action(evaluate, tmp_path):
    done = evaluate(CASES, "--json")
    report = json.loads(done.stdout)
    assert [case["verdict"] for case in report["cases"]] == ["right", "right", "wrong", "held_back"]
    assert report["percent"] == {"right": 50, "wrong": 25, "held_back": 25, "error": 0}
    assert done.returncode == 0
    assert not (tmp_path / "ran").exists()


def test_the_table_lists_only_the_misses_and_keeps_text_as_text(evaluate):
    shown = evaluate(CASES, "--min-right", "50", "--max-wrong", "25")
    assert shown.returncode == 0
    assert "hall off" in shown.stdout
    assert "Kitchen on" not in shown.stdout
    assert "[bold]" in shown.stdout
    assert "\x1b" not in shown.stdout


def test_a_missed_threshold_or_an_error_fails(evaluate):
    done = evaluate([*CASES, {"text": "fail", "expected": []}], "--min-right", "41", "--max-wrong", "19")
    assert done.returncode == 1
    for reason in ("40.0% right is below", "20.0% wrong is above", "1 of 5 cases ended in an error"):
        assert reason in done.stderr


def test_a_model_that_never_answers_ends_the_run_early(evaluate):
    done = evaluate([{"text": "fail", "expected": []}] * 5)
    assert (done.returncode, done.stdout) == (2, "")
    assert "The model is down." in done.stderr


def test_recordings_and_history_reach_the_model(evaluate, tmp_path):
    with wave.open(str(tmp_path / "order.wav"), "wb") as recording:
        recording.setparams((1, 2, 16000, 0, "NONE", ""))
        recording.writeframes(bytes(16000))
    history = [{"role": "user", "content": "hall on"}, {"role": "assistant", "content": "Done."}]
    cases = [
        {"audio": "order.wav", "expected": [light("kitchen")]},
        {"text": "there too", "history": history, "expected": [light("hall")]},
    ]
    assert json.loads(evaluate(cases, "--json").stdout)["right"] == 2


@pytest.mark.parametrize(
    ("cases", "problem"),
    [
        ([], "has no cases"),
        ([{"text": "hi", "expect": []}], "Did you mean 'expected'?"),
        ([{"expected": []}], "either `text` or `audio`"),
        ([{"text": "hi", "expected": [{"name": "set_lite"}]}], "Did you mean 'set_light'?"),
        ([{"text": "hi", "expected": [{"name": "set_light", "arguments": {"rom": "hall"}}]}], "Did you mean 'room'?"),
        ([{"audio": "gone.wav", "expected": []}], "there is no file"),
    ],
)
def test_a_mistake_in_the_cases_is_named(evaluate, cases, problem):
    done = evaluate(cases)
    assert done.returncode == 2
    assert problem in done.stderr
    assert "Traceback" not in done.stderr


@pytest.mark.parametrize(
    ("given", "expected", "verdict"),
    [
        ({"a": "Mat"}, {"a": ["mats", "mat"]}, "right"),
        ({"a": ["x", "y"]}, {"a": ["x", "y"]}, "right"),
        ({"a": ["y", "x"]}, {"a": [["x", "y"], ["y", "x"]]}, "right"),
        ({"a": ["x"]}, {"a": ["x", "y"]}, "wrong"),
        ({}, {"a": [1, None]}, "right"),
        ({"a": 2.0}, {"a": 2}, "right"),
        ({"a": True}, {"a": 1}, "wrong"),
        ({"a": 1, "invented": 50}, {"a": 1}, "wrong"),
        ({}, {"a": 1}, "wrong"),
    ],
)
def test_arguments_must_match_exactly(given, expected, verdict):
    assert judge([{"name": "f", "arguments": given}], [{"name": "f", "arguments": expected}]) == verdict


def test_only_some_of_the_calls_is_wrong():
    assert judge([light("hall")], [light("hall"), light("attic")]) == "wrong"


PLANS = """
from typing import Literal

import brui
from brui.inference import Completion
from brui.testing import call

@brui.action(read_only=True)
def find(query: str): ...
def note(text: str, colour: Literal["any", "red"] = "red"): ...

class Model:
    async def aclose(self): pass
    async def stream(self, request):
        last = request.messages[-1]
        said = last["content"] if last["role"] == "tool" else request.sentence
        yield {
            "two": Completion(calls=[call("note", text="a"), call("note", text="b")]),
            "red": Completion(calls=[call("note", text="2027-03-04", colour="red")]),
            "look": Completion(calls=[call("find", query="x")], doubt=True),
            "unsure": Completion(calls=[call("note", text="a")], doubt=True),
            "cut": Completion(cut_off=True),
        }.get(said, Completion(calls=[call("note", text=said)]))

run = brui.Setup({}, [find, note], model=Model())
"""
PLAN_CASES = {
    "{text: two, expected: [{name: note, arguments: {text: any}}, {name: note, arguments: {text: a}}]}": "wrong",
    "{text: two, any_order: true, expected: [{name: note, arguments: {text: any}}, "
    "{name: note, arguments: {text: a}}]}": "right",
    "{text: red, expected: [{name: note, arguments: {text: 2027-03-04, colour: red}}]}": "right",
    "{text: red, expected: [{name: note, arguments: {text: any, colour: any}}]}": "wrong",
    "{text: look, expected: [{name: find, arguments: {query: any}}]}": "right",
    "{text: look, results: {find: found}, expected: [{name: note, arguments: {text: found}}]}": "right",
    "{text: unsure, expected: [{name: note, arguments: {text: a}}]}": "held_back",
    "{text: cut, expected: []}": "error",
}


def test_free_texts_any_order_second_rounds_doubts_and_cut_off_answers(tmp_path):
    (tmp_path / "app.py").write_text(PLANS)
    (tmp_path / "cases.yaml").write_text(f"cases: [{', '.join(PLAN_CASES)}]")
    command = [sys.executable, "-m", "brui.cli", "eval", "app.py", "cases.yaml", "--json"]
    report = json.loads(subprocess.run(command, cwd=tmp_path, capture_output=True).stdout)
    assert [case["verdict"] for case in report["cases"]] == list(PLAN_CASES.values())
    assert report["cases"][-2]["doubted"] == [{"name": "note", "arguments": {"text": "a"}}]
