"""`brui mcp`, against the SDK's own client, in both generations of the protocol."""

import signal
import subprocess
import sys
from pathlib import Path

import pytest
from mcp import Client, StdioServerParameters, stdio_client
from mcp.types import ElicitResult, ErrorData, InputRequiredResult

import brui
from brui.mcp_server import create_server
from brui.testing import ScriptedModel

BOOKING = Path(__file__).parents[2] / "examples" / "booking.py"
YES = ElicitResult(action="accept", content={"confirm": True})


def connect(folder, mode, app=BOOKING, errors=sys.__stderr__, **options):
    command = StdioServerParameters(command=sys.executable, args=["-m", "brui.cli", "mcp", str(app)], cwd=folder)
    return Client(stdio_client(command, errors), mode=mode, **options)


def text(result):
    return " ".join(part.text for part in result.content)


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_only_a_yes_runs_the_action(tmp_path, mode):
    questions = []
    answers = [ElicitResult(action="decline"), ElicitResult(action="accept", content={"confirm": False}), YES, YES]

    async def ask(_, params):
        questions.append(params.message)
        return answers.pop(0)

    async with connect(tmp_path, mode, elicitation_callback=ask) as client:
        [tool] = (await client.list_tools()).tools
        results = [await client.call_tool(tool.name, {"room": "suite", "nights": n}) for n in (1, 1, 1, 5, "many")]
    assert [result.is_error for result in results] == [True, True, False, True, True]
    assert "That costs 300 euros." in questions[0]
    assert "paid 300 euros" in text(results[2])
    assert "Undone: reserve the room" in text(results[3])
    assert "arguments.nights" in text(results[4])
    async with brui.Setup({"store": f"sqlite:///{tmp_path}/bookings.db"}, model=ScriptedModel()) as run:
        ended = [record.state.status for record in await run.journal.latest(9)]
    assert ended[::-1] == ["declined", "declined", "done", "failed", "failed"]


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_client_that_cannot_ask_gets_a_no(tmp_path, mode):
    async with connect(tmp_path, mode) as client:
        result = await client.call_tool("bookRoom", {"room": "single", "nights": 1})
    assert result.is_error
    assert "Nothing was done. This needs the user's confirmation" in text(result)


APP = """
import os, brui
print("loading")
os.write(1, b"a banner without a line end")

def divide(by: int):
    print("dividing")
    return {"share": 12 // by}

run = brui.Setup({"inference": {"model": "one whose key is not set"}}, [divide])
"""


async def test_results_pass_and_exceptions_do_not(tmp_path):
    (tmp_path / "app.py").write_text(APP)
    with (tmp_path / "errors").open("w") as errors:
        async with connect(tmp_path, "auto", "app.py", errors) as client:
            good, bad = [await client.call_tool("divide", {"by": by}) for by in (4, 0)]
            logged = (tmp_path / "errors").read_text()
    assert all(said in logged for said in ("loading", "a banner", "dividing", "by zero"))
    assert (good.is_error, good.content[1].text) == (False, '{"share":3}')
    assert (bad.is_error, "zero" in text(bad).lower()) == (True, False)


def test_it_ends_with_its_input_and_has_written_nothing_else(tmp_path):
    (tmp_path / "app.py").write_text(APP)
    command = [sys.executable, "-m", "brui.cli", "mcp", "app.py"]
    done = subprocess.run(command, cwd=tmp_path, input=b"", capture_output=True)
    assert (done.returncode, done.stdout) == (0, b"")


def test_ctrl_c_ends_it_while_its_input_is_open(tmp_path):
    command = [sys.executable, "-m", "brui.cli", "mcp", str(BOOKING)]
    with subprocess.Popen(command, cwd=tmp_path, stdin=subprocess.PIPE, stdout=subprocess.PIPE, bufsize=0) as process:
        process.stdin.write(b'{"jsonrpc": "2.0", "id": 1, "method": "ping"}\n')
        assert process.stdout.readline()
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130


@pytest.fixture
def wiped():
    return []


@pytest.fixture
def wiper(wiped):
    @brui.action(confirm=True, message="Wiped {disk}.")
    def wipe(disk: str):
        wiped.append(disk)

    return brui.Setup({}, [wipe], model=ScriptedModel())


async def test_a_repeated_yes_runs_what_was_asked_and_once(wiper, wiped):
    async def never(*_):
        raise AssertionError

    async with Client(create_server(wiper), elicitation_callback=never) as client:
        asked = await client.session.call_tool("wipe", {"disk": "a"}, allow_input_required=True)
        assert isinstance(asked, InputRequiredResult)
        yes = {"input_responses": {"confirm": YES}, "request_state": asked.request_state}
        results = [await client.call_tool("wipe", {"disk": disk}, **yes) for disk in "bab"]
    assert (wiped, [result.content[0].text for result in results]) == (["a"], ["Wiped a."] * 3)


@pytest.mark.parametrize(
    "answer",
    [ErrorData(code=-32603, message="No window"), ElicitResult(action="cancel"), ElicitResult(action="accept")],
)
async def test_anything_but_a_yes_ends_the_run(wiper, wiped, answer):
    async def ask(*_):
        return answer

    async with Client(create_server(wiper), mode="legacy", elicitation_callback=ask) as client:
        result = await client.call_tool("wipe", {"disk": "a"})
    [record] = await wiper.journal.latest(9)
    assert (result.is_error, wiped, record.state.status) == (True, [], "declined")


@pytest.mark.parametrize("mode", ["auto", "legacy"])
async def test_a_user_gets_their_own_tools_with_progress_and_questions(mode):
    admins, reports = set(), []

    @brui.action(when=lambda context: context.subject in admins)
    def export(board: str, context: brui.Context):
        if board == "?":
            raise brui.Ask("Which board?", ["Zeus", "Hera"])
        context.progress(1, 2, "cards")

    async def note(*report):
        reports.append(report)

    run = brui.Setup({}, [export], model=ScriptedModel())
    async with Client(create_server(run, {"subject": "ada"}), mode=mode) as client:
        assert (await client.list_tools()).tools == []
        assert (await client.call_tool("export", {"board": "Zeus"})).is_error
        admins.add("ada")
        assert not (await client.call_tool("export", {"board": "Zeus"}, progress_callback=note)).is_error
        asked = await client.call_tool("export", {"board": "?"})
    assert reports == [(1, 2, "cards")]
    assert (asked.content[0].text, '["Zeus","Hera"]' in text(asked)) == ("Which board?", True)
