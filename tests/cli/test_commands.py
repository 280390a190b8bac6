"""`brui run`, `check` and `log`, as a shell would call them."""

import json
import os
import pty
import subprocess
import sys

import pytest

APP = """
import brui
from brui.testing import ScriptedModel, call

@brui.action(message="Said {word}.")
def say(word: str):
    print("the application prints")
    if word == "boom":
        raise RuntimeError("it broke")

@brui.action(message="Wiped.", confirm=True, label="wipe the disk")
def wipe():
    pass

def answer(request):
    text = request.sentence
    if text == "count":
        return f"{len(request.messages)} messages"
    return call("wipe") if text == "wipe" else call("say", word=text)

run = brui.Setup({"store": "sqlite:///runs.db"}, [say, wipe], model=ScriptedModel(answer, repeat=True))
"""


@pytest.fixture
def brui(tmp_path):
    (tmp_path / "app.py").write_text(APP)

    def brui(*arguments, **options):
        if "stdin" not in options:
            options.setdefault("input", "")
        done = subprocess.run(
            [sys.executable, "-m", "brui.cli", *arguments], cwd=tmp_path, capture_output=True, text=True, **options
        )
        assert "Traceback" not in done.stderr
        return done

    return brui


@pytest.mark.parametrize("app", ["app.py", "app:run", "./app.py:run"])
def test_run_shows_the_steps_and_ends_with_the_reply(brui, app):
    done = brui("run", app, "hi")
    assert (done.returncode, done.stdout.splitlines()[-1], done.stderr) == (
        0,
        "Said hi.",
        "> say (word: hi)\n  say: done\n",
    )


def test_json_and_the_exit_code_of_a_failure(brui):
    done = brui("run", "app.py", "boom", "--json")
    result = json.loads(done.stdout)
    assert (done.returncode, result["success"], result["actions"][0]["status"]) == (1, False, "failed")
    assert "it broke" in done.stderr


def test_a_chat_keeps_its_history(brui):
    assert brui("run", "app.py", input="count\n\ncount\n").stdout == "2 messages\n4 messages\n"


def test_text_stays_text(brui):
    done = brui("run", "app.py", "\x1b[2J[red]x")
    logged = brui("log", "app.py")
    assert "\x1b" not in done.stdout + done.stderr + logged.stdout
    assert "[red]x" in done.stderr


def test_without_a_terminal_the_answer_is_no(brui):
    done = brui("run", "app.py", "wipe", "--json", input="yes\n")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (1, "declined")


@pytest.mark.parametrize(
    ("typed", "code"), [("Yes\n", 0), ("OK, go ahead\n", 0), ("\n", 1), ("yes but later\n", 1), ("yes?\ny\n", 0)]
)
def test_a_terminal_is_asked(brui, typed, code):
    keyboard, terminal = pty.openpty()
    os.write(keyboard, typed.encode())
    done = brui("run", "app.py", "wipe", stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, "Wiped." in done.stdout) == (code, code == 0)
    assert "wipe the disk?" in done.stderr


def test_log(brui):
    brui("run", "app.py", "hi", "--subject", "ada", "--run-id", "first")
    brui("run", "app.py", "boom")
    everything, one = brui("log", "app.py").stdout, brui("log", "app.py", "first").stdout
    assert "first  ada  done\n  asked    hi\n  done     say (word: hi)\n  reply    Said hi." in one
    assert everything.startswith(one)
    assert "failed   say (word: boom)" in everything
    assert brui("log", "app.py", "other").returncode == 2


@pytest.mark.parametrize(
    ("name", "text", "said"),
    [
        ("a.yaml", "maxRound: 1", "Did you mean 'maxRounds'"),
        ("a.py", "import brui\nrun = brui.Setup({'actions': [{'name': 'a'}]})", "no function 'a'"),
        ("a.py", "\nimport not_there", "line 2"),
        ("a.py", "def (", "SyntaxError"),
        ("a.py", "", "run = Setup"),
    ],
)
def test_check_names_the_mistake(brui, tmp_path, name, text, said):
    (tmp_path / name).write_text(text)
    done = brui("check", name)
    assert (done.returncode, said in done.stderr) == (2, True)


def test_check_and_version(brui, tmp_path):
    (tmp_path / "empty.yaml").write_text("tools: []")
    assert "no tools" in brui("check", "empty.yaml").stdout
    assert "wipe -> wipe" in brui("check", "app.py").stdout
    assert brui("check", "missing.py").returncode == 2
    assert "There is no 'add milk'" in brui("run", "add milk").stderr
    assert brui("--version").stdout.startswith("brui 0.")


def test_a_missing_extra_names_its_install_command(brui, tmp_path):
    (tmp_path / "a.py").write_text("import sys\nsys.modules['sqlalchemy'] = None\nfrom app import run")
    assert 'pip install "brui[sql]"' in brui("run", "a.py", "hi").stderr


def test_help_loads_no_extra(brui):
    imports = brui("--help", env={**os.environ, "PYTHONPROFILEIMPORTTIME": "1"}).stderr
    loaded = {line.rpartition("|")[2].strip() for line in imports.splitlines()}
    assert "typer" in loaded
    assert not loaded & {"openai", "aiohttp", "xllamacpp", "numpy", "sqlalchemy", "starlette", "huggingface_hub"}


def test_log_filters_gives_json_and_forgets(brui):
    for user in ("ada", "bob"):
        brui("run", "app.py", f"from-{user}", "--subject", user)

    def logged(*options):
        return [json.loads(line)["text"] for line in brui("log", "app.py", "--json", *options).stdout.splitlines()]

    assert logged("--since", "1h", "--until", "2999-01-01") == ["from-ada", "from-bob"]
    assert logged("--subject", "ada") == ["from-ada"]
    assert logged("--until", "1h") == []
    assert brui("log", "app.py", "--forget", "ada", "--since", "1h").returncode == 2
    assert brui("log", "app.py", "--forget", "ada").returncode == 0
    assert logged() == ["from-bob"]


ASKING_APP = """
import brui
from brui.testing import ScriptedModel, call

@brui.action(message="Sent to {to}.")
def send(to: str, context: brui.Context):
    if to == "Anna":
        raise brui.Ask("Which Anna?", ["Anna Berg", "Anna Lund"])
    context.progress(1, 2, context.locale)

run = brui.Setup({}, [send], model=ScriptedModel(lambda request: call("send", to=request.sentence), repeat=True))
"""


def test_a_terminal_shows_choices_and_progress(brui, tmp_path):
    (tmp_path / "app.py").write_text(ASKING_APP)
    keyboard, terminal = pty.openpty()
    os.write(keyboard, b"2\n")
    done = brui("run", "app.py", "Anna", "--locale", "de", stdin=terminal)
    os.close(keyboard)
    os.close(terminal)
    assert (done.returncode, done.stdout) == (0, "Which Anna?\nSent to Anna Lund.\n")
    assert "  2. Anna Lund\n" in done.stderr
    assert "  send: 1/2 de\n" in done.stderr
    assert [brui("run", "app.py", input=lines).returncode for lines in ("Anna\n", "Anna\nAnna Berg\n")] == [1, 0]
