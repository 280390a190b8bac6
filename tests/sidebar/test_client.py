"""The browser client without the sidebar: under Node, as npm packs it, and in a page."""

import asyncio
import json
import random
import shutil
from dataclasses import asdict, is_dataclass
from pathlib import Path

import pytest
from playwright.async_api import expect
from pydantic.alias_generators import to_camel

from brui.syrinx import build_session_metrics, build_session_record, build_turn_timeline, derive_agent_state
from brui.testing import call
from brui_server.sidebar_page import STATIC
from tests.server.servers import AUTH, KEY
from tests.sidebar.browsers import site
from tests.sidebar.cafe import Cafe
from tests.support import require

pytestmark = pytest.mark.asyncio(loop_scope="module")

MESSAGE_FILES = sorted(Path(__file__).with_name("messages").glob("*.jsonl"))
CLIENT = (STATIC / "client" / "index.js").as_uri()


async def run(*command, cwd=None, given=None):
    require(shutil.which("node"), "Node.js is not on PATH")
    pipe = asyncio.subprocess.PIPE
    process = await asyncio.create_subprocess_exec(*command, cwd=cwd, stdin=pipe, stdout=pipe, stderr=pipe)
    output, errors = await process.communicate(json.dumps(given).encode())
    assert process.returncode == 0, (output + errors).decode()
    return output.decode()


async def node(body, given=None, cwd=None):
    """Runs the body of an async function of `given`, and gives what that returns."""
    script = f"""const given = JSON.parse((await import("node:fs")).readFileSync(0, "utf8"));
    console.log(JSON.stringify(await (async () => {{ {body} }})()));"""
    return json.loads(await run("node", "--input-type=module", "--eval", script, cwd=cwd, given=given))


def as_in_javascript(value):
    if is_dataclass(value) or hasattr(value, "_asdict"):
        names = value._fields if isinstance(value, tuple) else asdict(value)
        fields = {to_camel(name): getattr(value, name) for name in names}
        return {name.replace("E2E", "E2e"): as_in_javascript(each) for name, each in fields.items() if each is not None}
    return list(map(as_in_javascript, value)) if isinstance(value, list) else value


async def test_the_views_agree_with_pythons_on_the_message_files_and_on_shuffles_of_them():
    files = [list(map(json.loads, path.read_text().splitlines())) for path in MESSAGE_FILES]
    shuffles = [random.Random(seed).choices([each for file in files for each in file], k=40) for seed in range(100)]
    body = f"""const views = await import("{CLIENT}");
    return given.map((messages) => {{
      const record = views.buildSessionRecord(messages, {{ maxTurns: 3, maxEventsPerTurn: 9 }});
      const timelines = record.turns.map(views.buildTurnTimeline);
      return [record, views.deriveAgentState(messages), timelines, views.buildSessionMetrics(record)];
    }});"""
    assert files
    for messages, in_javascript in zip(files + shuffles, await node(body, files + shuffles), strict=True):
        record = build_session_record(messages, max_turns=3, max_events_per_turn=9)
        timelines = list(map(build_turn_timeline, record.turns))
        views = [record, derive_agent_state(messages), timelines, build_session_metrics(record)]
        assert in_javascript == as_in_javascript(views)


async def test_the_packed_client_talks_to_a_server_under_node_and_ends_its_session(stage, tmp_path):
    cafe = Cafe(call("measure", colour="red"), call("paint", colour="red"), call("pay", amount=3))
    brui = await stage.brui(cafe, api_key=KEY)
    requests = (await stage.tab()).page.request
    grant = await (await requests.post(f"{brui}/v1/grants", headers=AUTH, data={"subject": "alice"})).json()
    packed = await run("npm", "pack", "--silent", "--offline", STATIC / "client", cwd=tmp_path)
    await run("npm", "install", "--offline", "--no-audit", "--prefix", tmp_path, tmp_path / packed.strip())
    body = """const { BruiClient } = await import("brui-browser-client");
    const { buildSessionRecord } = await import("brui-browser-client/record");
    const client = new BruiClient({ url: given.url });
    const [messages, unhandled] = [[], []];
    const until = (state) => new Promise((resolve) => client.on((event) => event.state === state && resolve()));
    client.on(({ message }) => message && messages.push({ message, atMs: 0 }));
    client.on(({ call }) => call && unhandled.push(call.name));
    await client.connect();
    client.registerClientTool("measure", () => ({ width: 3 }));
    for (const text of ["Measure", "Paint", "Pay"]) client.sendText(text);
    await until("asking");
    client.answer(client.turns.at(-1).id, true);
    await until("idle");
    const replies = buildSessionRecord(messages).turns.map(({ agentText }) => agentText);
    const { features } = client;
    await client.end();
    const again = new WebSocket(`${given.url}&sessionId=${messages[0].message.sessionId}`);
    const { resumed } = JSON.parse((await new Promise((resolve) => (again.onmessage = resolve))).data);
    again.close();
    return [replies[0], replies.at(-1), unhandled[0], features, resumed];"""
    expected = ["It is 3 wide.", "Paid 3.", "paint", {"dynamicClientTools": True}, False]
    assert await node(body, grant, tmp_path) == expected


async def test_the_declarations_name_what_is_exported():
    body = """const { readFileSync, globSync } = await import("node:fs");
    const declarations = globSync(`${given}/**/*.d.ts`).map((path) => readFileSync(path, "utf8")).join("");
    const declared = [...declarations.matchAll(/export (?:class|function|const) (\\w+)/g)].map((match) => match[1]);
    return [declared.sort(), Object.keys(await import(`${given}/index.js`))];"""
    declared, exported = await node(body, str(STATIC / "client"))
    assert declared == exported


async def test_every_language_has_every_word():
    body = """const { words } = await import(`${given}/words.js`);
    const languages = ["de", "es", "fr", "it", "no", "pt"].map((name) => import(`${given}/words/${name}.js`));
    const others = (await Promise.all(languages)).map((each) => each.default);
    return [words, ...others].map((each) => Object.keys(each).sort());"""
    english, *others = await node(body, str(STATIC / "brui"))
    assert others == [english] * 6


MARKDOWN = {
    "2*3*4 and snake_case_name, 5 * 3 * 2": "<p>2*3*4 and snake_case_name, 5 * 3 * 2</p>",
    "**a *b* c** and *a **b** c*": "<p><strong>a <em>b</em> c</strong> and <em>a <strong>b</strong> c</em></p>",
    "***d*** ~~e~~": "<p><strong><em>d</em></strong> <del>e</del></p>",
    "`*a*` \\*b\\* ``c`d``": "<p><code>*a*</code> *b* <code>c`d</code></p>",
    "See https://a.example/x_(y), then.": "<p>See <a>https://a.example/x_(y)</a>, then.</p>",
    "L:\n- a\n  - b\n\n- c": "<p>L:</p><ul><li><p>a</p><ul><li><p>b</p></li></ul></li><li><p>c</p></li></ul>",
    "It was in\n2024. Really": "<p>It was in\n2024. Really</p>",
    "a | b\n-|-\nx\\|y | 2": "<table><tr><th>a</th><th>b</th></tr><tr><td>x|y</td><td>2</td></tr></table>",
    "```js\n# not closed": "<pre><code># not closed</code></pre>",
    "> a\n> # b\n***": "<blockquote><p>a</p><h3>b</h3></blockquote><hr></hr>",
}  # fmt: skip
PARSE = """const { parseMarkdown } = await import(`${given.folder}/markdown-parser.js`);
const show = (node) => node.tag ? `<${node.tag}>${(node.children ?? []).map(show).join("")}</${node.tag}>` : node;
return given.texts.map((text) => parseMarkdown(text).map(show).join(""));"""


async def test_markdown_is_read_as_models_write_it():
    assert await node(PARSE, {"folder": str(STATIC / "brui"), "texts": list(MARKDOWN)}) == list(MARKDOWN.values())


async def test_markdown_loses_no_word_whatever_stands_around_it():
    marks = ["*", "**", "_", "`", "\n", "\n\n", "\n- ", "\n1. ", "\n> ", "\n# ", " ", "  ", "|", "\n-|-\n", "[", "\\"]
    picks = [random.Random(seed).choices([*marks, *["ω"] * 5], k=40) for seed in range(500)]
    texts = [*map("".join, picks), *(f"{mark}ω " * 20_000 for mark in ("*", "[", "`", "> ", "- ", "[a]("))]
    shown = await node(PARSE, {"folder": str(STATIC / "brui"), "texts": texts})
    assert [each.count("ω") for each in shown] == [each.count("ω") for each in texts]


FAKE_PROVIDER = """import { registerProvider } from "BRUI/brui.js";
window.sent = [];
window.unhandled = [];
addEventListener("brui-unhandled", ({ detail }) => unhandled.push(detail.name));
registerProvider("fake", () => ({
  features: { clientTools: true },
  connect({ events }) { (window.events = events).onMessage({ type: "ready", sessionId: "s" }) },
  send(message) {
    sent.push(message);
    const turn = { id: message.turnId, kind: "typed", text: message.text, reply: "Faked.", status: "done", steps: [] };
    if (message.type === "text") setTimeout(() => events.onMessage({ type: "brui_turn", turn }));
  },
  disconnect() {},
}));
sidebar.registerClientTool("early", () => 1);"""


async def test_a_provider_is_chosen_by_name_and_its_flag_fixes_the_handlers(stage):
    brui = await stage.brui(Cafe())
    page = site(
        brui, element='<brui-sidebar provider="fake"></brui-sidebar>', script=FAKE_PROVIDER.replace("BRUI", brui)
    )
    sidebar = await stage.tab(await stage.serve(page))
    await sidebar.say("Hi")
    await expect(sidebar.turns).to_contain_text(["Faked."])
    await sidebar.page.evaluate("""() => {
      sidebar.registerClientTool("late", () => 2);
      for (const name of ["early", "late"]) events.onMessage({ type: "brui_tool_call", callId: name, name });
    }""")
    outcomes = "Object.fromEntries(sent.filter((each) => each.callId).map((each) => [each.callId, each.outcome]))"
    assert await sidebar.page.evaluate(f"[{outcomes}, unhandled]") == [{"early": "done", "late": "failed"}, ["late"]]


async def test_playback_waits_for_its_target_and_the_helpers_keep_a_tone(stage):
    brui = await stage.brui(Cafe())
    page = (await stage.tab(await stage.serve(site(brui)))).page
    measured = await page.evaluate(
        """async (url) => {
      const { AudioPlayback, createStreamLevelMeter, floatToPcm16, resampleLinear, rms } = await import(url);
      const tone = Float32Array.from({ length: 4800 }, (_, at) => 0.5 * Math.cos((at * 2 * Math.PI) / 48));
      const audioContext = new OfflineAudioContext(1, 8000, 16000);
      const { promise: drained, resolve: onDrained } = Promise.withResolvers();
      const playback = new AudioPlayback({ audioContext, targetBufferMs: 200, onDrained });
      playback.enqueue(floatToPcm16(resampleLinear(tone, 48000, 16000)));
      playback.enqueue(resampleLinear(tone, 48000, 16000));
      const { level } = playback;
      const output = (await audioContext.startRendering()).getChannelData(0);
      await drained;

      const live = new AudioContext();
      const source = new ConstantSourceNode(live, { offset: 0.25 });
      const { stream } = source.connect(live.createMediaStreamDestination());
      source.start();
      await new Promise((resolve) => createStreamLevelMeter(stream, { onLevel: (each) => each > 0.24 && resolve() }));
      return [output.findIndex(Boolean), output.findLastIndex(Boolean), level, rms(output.subarray(3200, 6400))];
    }""",
        f"{brui}/client/index.js",
    )
    assert measured == pytest.approx([3200, 6399, 0.354, 0.354], rel=0.01)
