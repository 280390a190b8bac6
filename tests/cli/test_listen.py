import asyncio
import os
import signal
import sys
from contextlib import asynccontextmanager
from pathlib import Path
from subprocess import PIPE

import pytest
from aiohttp import web

from brui.speech import create_recogniser
from brui.speech.audio import from_pcm
from tests.speech.sounds import STEADY_VOICE, endpoint, join, require_whisper, robot, say, sound_server, words, write

APP = """
import brui
from brui.testing import ScriptedModel, call

@brui.action(message="The door is now open.", confirm=True)
def open_door():
    '''Opens the door.'''
    print("OPENED", flush=True)

run = brui.Setup({}, [open_door], model=ScriptedModel(call("open_door"), repeat=True))
"""


@asynccontextmanager
async def listening(*arguments, env=None, before=""):
    script = f"{before}\nfrom brui.cli import main; main()"
    command = [sys.executable, "-c", script, "listen", *map(str, arguments)]
    process = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=PIPE, env=env)
    try:
        yield process
    finally:
        if process.returncode is None:
            process.kill()
            await process.communicate()


async def finish(process):
    out, err = await process.communicate()
    assert b"Traceback" not in err, err.decode()
    return process.returncode, out.decode(), err.decode()


async def listen(*arguments, **options):
    async with listening(*arguments, **options) as process:
        return await finish(process)


async def listen_to(tmp_path, texts, *arguments):
    recording = write(tmp_path / "a.wav", join(*[robot("Some words"), 1.2] * len(texts)))
    async with endpoint(*texts) as server:
        return await listen("--file", recording, "--endpoint", server.url, *arguments)


@pytest.fixture
def app(tmp_path):
    (tmp_path / "door.py").write_text(APP)
    return tmp_path / "door.py"


@pytest.fixture
def room(tmp_path_factory):
    with sound_server(tmp_path_factory.mktemp("room")) as server:

        async def play(audio):
            file = write(tmp_path_factory.mktemp("clip") / "a.wav", audio)
            await (await asyncio.create_subprocess_exec("paplay", file, env=server.environment)).wait()

        server.play = play
        yield server


async def test_the_wake_word_lets_only_its_own_talk_in_and_text_stays_text(tmp_path):
    texts = ["My computer is slow.", "Computer, one\x1b[2J.", "Lunch?", "Hey computer.", "Two.", "Three."]
    assert (await listen_to(tmp_path, texts, "--wake", "computer"))[:2] == (0, "one\\x1b[2J.\nTwo.\n")


async def test_the_wake_word_holds_for_ten_seconds_of_the_recording(tmp_path):
    talk = robot("Some words")
    recording = write(tmp_path / "a.wav", join(talk, 12, talk, 2, talk, 8, *[talk] * 4))
    async with endpoint("Computer.", "Too late.", "Computer.", "Begun in time.") as server:
        heard = await listen("--file", recording, "--endpoint", server.url, "--wake", "computer")
    assert heard[:2] == (0, "Begun in time.\n")


async def test_a_recording_may_come_through_a_pipe(tmp_path):
    async with endpoint() as server, listening("--file", "/dev/stdin", "--endpoint", server.url) as process:
        out, _ = await process.communicate(write(tmp_path / "a.wav", robot("Some words")).read_bytes())
    assert (process.returncode, out) == (0, b"segment 1\n")


async def test_another_endpoint_gets_none_of_the_applications_keys(tmp_path, app):
    section = {
        "endpoint": "http://localhost/replaced",
        "headers": {"Authorization": "secret"},
        "request": {"formFields": {"key": "secret"}},
    }
    app.write_text(APP.replace("Setup({}", f"Setup({{'transcribe': {section}}}"))
    recording = write(tmp_path / "a.wav", robot("Some words"))
    env = os.environ | {"BRUI_API_KEY": "secret", "OPENAI_API_KEY": "secret"}
    async with endpoint(web.Response(status=401)) as server:
        code, _, err = await listen(app, "--file", recording, "--endpoint", server.url, env=env)
    [request] = server.requests
    assert "secret" not in str(request)
    assert (code, "BRUI_TRANSCRIBE_KEY" in err) == (1, True)


@pytest.mark.parametrize(("is_named", "sent"), [(True, "Bearer from-the-shell"), (False, "own")])
async def test_the_key_in_the_environment_goes_to_the_endpoint_flag_only(tmp_path, app, is_named, sent):
    recording = write(tmp_path / "a.wav", robot("Some words"))
    env = os.environ | {"BRUI_TRANSCRIBE_KEY": "from-the-shell\n"}
    async with endpoint(web.Response(status=401, text=f"Wrong: {sent}")) as server:
        section = {"endpoint": server.url, "headers": {"authorization": "own", "X-Team": "blue"}}
        app.write_text(APP.replace("Setup({}", f"Setup({{'transcribe': {section}}}"))
        _, _, err = await listen(app, "--file", recording, *["--endpoint", server.url] * is_named, env=env)
    headers = server.requests[0]["headers"]
    assert (headers.getall("Authorization"), headers["X-Team"]) == ([sent], "blue")
    assert "from-the-shell" not in err


async def test_a_recording_in_the_place_of_the_application_gets_the_right_command(tmp_path):
    code, _, err = await listen(write(tmp_path / "a.wav", robot("Some words")))
    assert (code, "brui listen --file" in err) == (2, True)


@pytest.mark.parametrize(
    ("answers", "opened"),
    [(["Yes, please."], 1), (["Yes, but wait."], 0), ([], 0), (["Guess.", "Yes."], 1), (["Guess.", "Guess."], 0)],
)
async def test_only_a_clear_spoken_yes_approves(tmp_path, app, answers, opened):
    code, out, _ = await listen_to(tmp_path, ["Open the door.", *answers], app)
    assert (code, out.count("OPENED"), out.count("The door is now open.")) == (1 - opened, opened, opened)


async def test_a_request_in_place_of_an_answer_declines_and_is_handled(tmp_path, app):
    code, out, _ = await listen_to(tmp_path, ["Open the door.", "The other door instead.", "Yes."], app)
    assert (code, out.count("Not done: open_door. Shall I"), out.count("OPENED")) == (1, 1, 1)


async def test_without_portaudio_or_the_extra_the_error_names_the_install():
    code, _, err = await listen(before="import ctypes.util; ctypes.util.find_library = lambda name: None")
    assert (code, "libportaudio2" in err) == (2, True)
    code, _, err = await listen(before="import sys; sys.modules['av'] = None")
    assert (code, "brui[voice]" in err) == (2, True)


async def test_a_device_that_is_not_there_is_named(room):
    code, _, err = await listen("--device", "no such microphone", env=room.environment)
    assert (code, "names no single microphone" in err) == (2, True)


@pytest.mark.model
async def test_the_microphone_is_heard_until_ctrl_c(room):
    require_whisper()
    speech = say("Please turn on the light in the kitchen.")
    async with listening(env=room.environment) as process:
        await process.stderr.readuntil(b"Listening")
        await room.play(speech)
        first = words((await process.stdout.readline()).decode())
        await room.play(speech)
        process.send_signal(signal.SIGINT)
        _, out, _ = await finish(process)
    assert first.startswith("please turn")
    assert first.endswith("kitchen")
    assert words(out).startswith("please turn")


async def test_an_unplugged_microphone_ends_it_with_an_error(room):
    async with endpoint() as server, listening("--endpoint", server.url, env=room.environment) as process:
        await process.stderr.readuntil(b"Listening")
        room.kill()
        code, _, err = await asyncio.wait_for(finish(process), 20)
    assert (code, "microphone stopped" in err) == (1, True)


@pytest.mark.model
async def test_a_conversation_is_spoken_and_does_not_hear_itself(room, app):
    speech = say("Open the door.")
    Path(app).write_text(STEADY_VOICE + Path(app).read_text())
    async with (
        endpoint("Open the door.", "Yes.") as server,
        listening(app, "--speak", "--endpoint", server.url, env=room.environment) as process,
    ):
        await process.stderr.readuntil(b"Listening")
        command = ("parec", "--format=s16le", "--rate=16000", "--channels=1", "--latency-msec=50")
        recorder = await asyncio.create_subprocess_exec(*command, stdout=PIPE, env=room.environment)
        recording = asyncio.create_task(recorder.stdout.read())
        await room.play(speech)
        await process.stderr.readuntil(b"Say yes or no")
        await room.play(speech)
        await process.stdout.readuntil(b"OPENED")
        await asyncio.sleep(4)
        recorder.terminate()
    assert len(server.requests) == 2
    require_whisper()
    # The full window is the surer judge of what was said.
    transcript = await create_recogniser().transcribe_timed(from_pcm(await recording))
    heard = words("".join(segment["text"] for segment in transcript.segments))
    assert "go ahead" in heard
    assert "now open" in heard
