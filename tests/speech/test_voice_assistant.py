import subprocess
import sys
from pathlib import Path

import pytest

from tests.speech.sounds import join, require_whisper, say, sound_server, words, write

EXAMPLE = Path(__file__).parents[2] / "examples" / "voice_assistant.py"
WITH_A_SCRIPTED_MODEL = """
import runpy, sys, brui
from brui.testing import ScriptedModel, call

first = call("switch_light", room="kitchen", state="on")
model = ScriptedModel(first, call("switch_light", room="garage", state="off"))
brui.Setup = lambda *given: brui.Runtime(*given, model=model)
del sys.argv[0]
print(runpy.run_path(sys.argv[0], run_name="__main__")["lights"])
"""


@pytest.mark.model
def test_the_example_answers_each_request_of_a_recording(tmp_path, tmp_path_factory):
    require_whisper()
    requests = join(say("Please turn on the light in the kitchen."), 1.5, say("Now turn off the light in the garage."))
    command = [sys.executable, "-c", WITH_A_SCRIPTED_MODEL, EXAMPLE, write(tmp_path / "a.wav", requests)]
    with sound_server(tmp_path_factory.mktemp("room")) as server:
        lines = subprocess.check_output(command, env=server.environment, cwd=tmp_path, text=True, timeout=120)
    _, first, first_reply, second, second_reply, lights = lines.splitlines()
    assert (words(first).split()[-1], first_reply) == ("kitchen", "assistant: The light in the kitchen is on.")
    assert (words(second).split()[-1], second_reply) == ("garage", "assistant: The light in the garage is off.")
    assert lights == "{'kitchen': 'on', 'garage': 'off'}"
