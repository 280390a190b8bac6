import asyncio
import base64
import json
import logging

import numpy as np
import pytest
from aiohttp import web

from brui.speech.formats import encode
from brui.syrinx import derive_agent_state
from brui.testing import ManualClock, call
from tests.speech.sounds import endpoint
from tests.support import skipping_waits, until
from tests.syrinx.harness import CONFIG, MS_PER_CHAR, RATE, SPEECH, Shop, engines, envelope, said, speech, types

pytestmark = pytest.mark.usefixtures(engines.__name__)

TEA = call("add", item="tea")
LONG = "One two three four five. " * 12


async def talking(servers, *answers, **config):
    shop = await Shop(*answers, **SPEECH | config).serve(servers)
    return shop, await shop.connect()


async def test_a_spoken_turn_is_answered_aloud(servers):
    shop, socket = await talking(servers, TEA)
    await socket.send_audio(speech(0.2, "add", "tea", 0.7))
    turn = await socket.read_to("metrics")
    kinds = [kind for kind in types(turn) if kind != "stt_chunk"]
    assert kinds[:4] == ["speech_started", "speech_ended", "stt_output", "turn_complete"]
    assert kinds[-2:] == ["tts_end", "metrics"]
    [turn_id] = {message["turnId"] for message in turn} | {header["contextId"] for header, _ in socket.frames}
    assert (shop.history, shop.done, said(turn)) == ([("user", "add tea")], ["tea"], "Added tea.")
    assert sum(len(pcm) for _, pcm in socket.frames) == len("Added tea.") * MS_PER_CHAR * 32
    assert [chunk["sequence"] for chunk in socket.of("tts_chunk")] == [h["sequence"] for h, _ in socket.frames]
    assert {"sttMs", "eouDelayMs", "ttsTTFBMs", "ttsTtfbMs", "e2eMs", "ttfaMs"} <= turn[-1].keys()
    assert turn[-1]["correlationId"] == turn_id and "firstAudioPlayedMs" not in turn[-1]


@pytest.mark.parametrize("rate", [8000, 44_100, 48_000])
async def test_json_audio_is_heard_at_any_rate(servers, rate):
    _, socket = await talking(servers, TEA)
    pcm = (speech("add", "tea", 0.7, rate=rate) * 32767).astype("<i2").tobytes()
    await socket.send("audio", audio=base64.b64encode(pcm).decode(), sampleRateHz=rate)
    assert (await socket.next("stt_output"))["transcript"] == "add tea"


async def test_the_sequence_has_to_rise_within_a_socket(servers):
    shop, socket = await talking(servers)
    for _ in range(2):
        await socket.connection.send(envelope(b"\0\0", sequence=5))
    assert "sequence" in (await socket.next("error"))["message"]
    again = await shop.connect(sessionId=socket.ready["sessionId"])
    await again.connection.send(envelope(b"\0\0", sequence=1))
    await again.barrier()
    assert len(again.of("error")) == 1 and "type" in again.of("error")[0]["message"]


async def test_the_model_plans_in_the_pause_and_nothing_runs_until_the_turn_ends(servers):
    shop, socket = await talking(servers, TEA)
    await socket.send_audio(speech("add", "tea", 0.3))
    await until(lambda: shop.model.requests)
    assert types(await socket.barrier()) == ["speech_started", "stt_chunk"]
    assert (shop.done, await shop.run.journal.latest(1)) == ([], [])
    await socket.send_audio(speech(0.4))
    assert said(await socket.read_to("metrics")) == "Added tea."
    assert len(shop.model.requests) == 1


async def test_a_plan_is_discarded_when_the_speaker_goes_on_after_half_a_second(servers):
    shop, socket = await talking(servers, TEA, "Later, then.")
    await socket.send_audio(speech("add", "tea", 0.5))
    await until(lambda: shop.model.requests)
    await socket.send_audio(speech("later", 0.7))
    assert said(await socket.read_to("metrics")) == "Later, then."
    assert (shop.done, shop.history) == ([], [("user", "add tea later")])
    assert len(await shop.run.journal.latest(5)) == len(socket.of("turn_complete")) == 1


async def test_a_plan_is_discarded_when_the_context_has_changed(servers):
    shop = await Shop(TEA, "The page is new.", **SPEECH).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send_audio(speech("add", "tea", 0.3))
    await until(lambda: shop.model.requests)
    await socket.send("brui_options", context={"page": "new"})
    await socket.send_audio(speech(0.4))
    assert (said(await socket.read_to("metrics")), shop.done) == ("The page is new.", [])


async def test_a_sentence_that_the_socket_cuts_off_does_nothing(servers):
    shop, socket = await talking(servers, TEA, "Hello.")
    await socket.send_audio(speech("add", "tea", 0.3))
    await until(lambda: shop.model.requests)
    await socket.close()
    await (await shop.connect(sessionId=socket.ready["sessionId"])).ask("Hi")
    assert (shop.done, shop.history) == ([], [("user", "Hi")])


async def test_a_sentence_whose_audio_stops_is_ended_in_time(servers):
    _, socket = await talking(servers, TEA, clock=(clock := ManualClock()))
    await socket.send_audio(speech("add", "tea"))
    await socket.barrier()
    assert clock.delays_s[0] == 7 and not socket.of("speech_ended")
    clock.advance(7)
    assert said(await skipping_waits(clock, socket.read_to("metrics"), 1)) == "Added tea."


async def test_a_long_sentence_is_one_turn_and_an_endless_one_is_none(servers):
    shop, socket = await talking(servers, "Fine.", transcribe=SPEECH["transcribe"] | {"maxUtteranceMs": 2000})
    await socket.send_audio(speech("add", 0.2, "tea", 0.2, "pay", 0.2, "later", 0.7, word_s=0.8))
    await socket.read_to("metrics")
    assert shop.history == [("user", "add tea pay later")]
    ten_seconds = envelope((speech("add", word_s=10) * 32767).astype("<i2").tobytes())
    for _ in range(31):
        await socket.connection.send(ten_seconds)
    await socket.send_audio(speech(0.7))
    assert "may last" in (await socket.next("error"))["message"] and len(socket.of("turn_complete")) == 1


async def test_audio_is_paced_and_spoken_by_the_sentence(servers, engines):
    _, socket = await talking(servers, "Dr. Lee charges 3.5 euros. **Shall** I book?", clock=(clock := ManualClock()))
    await socket.send_audio(speech("tea", 0.7))
    await socket.next("tts_chunk")
    await skipping_waits(clock, socket.read_to("tts_end"), 1)
    assert engines.voice.sentences == ["Dr. Lee charges 3.5 euros.", "Shall I book?"]
    assert clock.skipped_s > sum(header["durationMs"] for header, _ in socket.frames) / 1000 - 0.3


async def test_an_interrupt_stops_the_audio_and_the_history_keeps_what_was_heard(servers):
    shop, socket = await talking(servers, [LONG, TEA], "Yes.")
    await socket.send_audio(speech("add", "tea", 0.7))
    turn_id = (await socket.next("agent_end"))["turnId"]
    await until(lambda: len(socket.frames) > 12)
    await socket.send("playout_progress", contextId=turn_id, playedOutMs=290)
    await socket.send("client_interrupt", assistantContextId=turn_id)
    await socket.send("playout_progress", contextId=turn_id, playedOutMs=0)
    assert types(await socket.read_to("agent_interrupted"))[-2:] == ["audio_clear", "agent_interrupted"]
    frames = len(socket.frames)
    assert turn_id not in {message["turnId"] for message in await socket.ask("Did you?")}
    assert len(socket.frames) == frames and shop.done == ["tea"]
    *start, (_, heard), _ = shop.history
    assert start == [("user", "add tea"), ("assistant", None), ("tool", "Done.")]
    assert heard.startswith("One two three") and LONG.startswith(f"{heard} ") and len(heard) < 60


@pytest.mark.parametrize("word_s", [0.35, 1])
async def test_speech_interrupts_and_is_the_next_turn(servers, word_s):
    shop, socket = await talking(servers, LONG, "Stopped.")
    await socket.send_audio(speech("tea", 0.7))
    await socket.next("tts_chunk")
    await socket.send_audio(speech("stop", 0.7, word_s=word_s))
    await socket.read_to("agent_interrupted")
    turn = await socket.read_to("metrics")
    assert (types(turn)[0], said(turn), shop.history[-1]) == ("speech_started", "Stopped.", ("user", "stop"))


@pytest.mark.parametrize(("sound", "seconds"), [("stop", 0.2), ("ahem", 0.45), ("", 0.45)])
async def test_a_cough_does_not_interrupt(servers, sound, seconds):
    shop, socket = await talking(servers, "One two three four five six seven eight nine.")
    await socket.send_audio(speech("tea", 0.7))
    await socket.next("tts_chunk")
    await socket.send_audio(speech(sound, 0.7, word_s=seconds))
    assert set(types(await socket.read_to("metrics"))) <= {
        "agent_chunk",
        "agent_end",
        "tts_chunk",
        "tts_end",
        "metrics",
    }
    assert len(shop.model.requests) == 1


async def test_a_cough_that_began_before_the_turn_does_not_interrupt_it(servers, engines):
    shop, socket = await talking(servers, [call("slow", item="room"), TEA])
    engines.recogniser.is_free.clear()
    await socket.send_audio(speech("add", "tea", 1, "ahem"))
    await socket.barrier()
    engines.recogniser.is_free.set()
    await socket.next("tool_call_started")
    await socket.send_audio(speech(1))
    await socket.next("tts_end")
    shop.release.set()
    await socket.next("metrics")
    assert (shop.done, socket.of("agent_interrupted")) == (["room", "tea"], [])


@pytest.mark.parametrize("message", [{"kind": "client_interrupt"}, {"kind": "text", "text": "Forget that"}])
async def test_a_sentence_that_waits_for_the_recogniser_can_be_stopped(servers, engines, message):
    shop = await Shop("Fine.", repeat=True, **SPEECH).serve(servers)
    socket = await shop.connect()
    engines.recogniser.is_free.clear()
    await socket.send_audio(speech("add", "tea", 1))
    stopped = await socket.next("speech_ended")
    await socket.send(**message)
    await socket.barrier()
    engines.recogniser.is_free.set()
    await socket.send_audio(speech("later", 1))
    await until(lambda: any(each["transcript"] == "later" for each in socket.of("stt_output")))
    its_own = [each for each in socket.messages if each.get("turnId") == stopped["turnId"]]
    assert types(its_own) == ["speech_started", "speech_ended", "tts_chunk", "tts_end"]


@pytest.mark.parametrize(("is_named", "done"), [(True, []), (False, ["tea"])])
async def test_an_interrupt_drops_a_half_spoken_sentence_only_by_its_id(servers, is_named, done):
    shop, socket = await talking(servers, TEA)
    await socket.send_audio(speech("add"))
    started = await socket.next("speech_started")
    await socket.send("client_interrupt", **{"contextId": started["turnId"]} if is_named else {})
    await socket.send_audio(speech("tea", 1))
    await socket.next("tts_end")
    assert shop.done == done


async def test_a_reply_does_not_start_to_sound_while_the_user_talks(servers):
    shop, socket = await talking(servers, call("slow", item="room"), "Later.", clock=(clock := ManualClock()))
    await socket.send_audio(speech("add", 1))
    await socket.next("tool_call_started")
    await socket.send_audio(speech("add"))
    await socket.barrier()
    shop.release.set()
    await socket.next("agent_end")
    await socket.send_audio(speech("tea", 1))
    cut = await socket.next("agent_interrupted")
    assert cut["turnId"] not in [chunk["turnId"] for chunk in socket.of("tts_chunk")]
    assert (await socket.next("stt_output"))["transcript"] == "add tea"
    await skipping_waits(clock, socket.next("metrics"), 1)


async def test_a_server_that_cannot_listen_says_so_each_time_the_microphone_comes_on(servers):
    clock = ManualClock()
    _, socket = await talking(servers, transcribe={"provider": "levels", "vad": "no-such-detector"}, clock=clock)
    for _ in range(2):
        await socket.send_audio(speech(0.2))
        assert "cannot listen" in (await socket.next("error"))["message"]
        await socket.barrier()
        clock.advance(2)
    assert [each["component"] for each in socket.of("error")] == ["stt.error", "transport"] * 2


async def test_a_spoken_yes_approves_once_the_question_was_heard(servers):
    shop, socket = await talking(servers, call("pay", amount=3))
    await socket.send_audio(speech("pay", 0.7))
    await socket.read_to("tts_end")
    await socket.send_audio(speech("", 0.7, "yes", 0.7))
    await socket.read_to("agent_end")
    assert (shop.done, len(shop.model.requests)) == ([3], 1)


async def asked_to_pay(servers, *answers, **config):
    shop, socket = await talking(servers, *answers, **config)
    await socket.send_audio(speech("pay", 0.7))
    await socket.read_to("metrics")
    return shop, socket


@pytest.mark.parametrize(("second", "done", "reply"), [("yes", [3], "Paid 3."), ("later", [], "Not done: Pay. Fine.")])
async def test_a_lone_unclear_word_is_asked_about_once(servers, second, done, reply):
    shop, socket = await asked_to_pay(servers, call("pay", amount=3), "Fine.", "Bye.")
    await socket.send_audio(speech("tea", 0.7))
    assert said(await socket.read_to("metrics")) == "Sorry, was that a yes or a no?"
    assert (shop.done, len(shop.model.requests)) == ([], 1)
    await socket.send_audio(speech(second, 0.7))
    assert (said(await socket.read_to("metrics")), shop.done) == (reply, done)
    await socket.ask("Thanks")
    assert "Sorry" not in str(shop.history) and ("user", "tea") not in shop.history


async def test_a_spoken_request_in_place_of_an_answer_is_handled_at_once(servers):
    shop, socket = await asked_to_pay(servers, call("pay", amount=3), TEA)
    await socket.send_audio(speech("add", "tea", 0.7))
    assert (said(await socket.read_to("metrics")), shop.done) == ("Not done: Pay. Added tea.", ["tea"])


async def test_the_recogniser_is_not_led_to_hear_a_yes(servers):
    async with endpoint("pay", "Ja.", "add tea") as ears:
        transcribe = {"endpoint": ears.url, "vad": "loud", "prompt": "A shop."}
        phrases = {"yes": ["ja", "gern"], "no": ["nein"]}
        shop, socket = await asked_to_pay(servers, call("pay", amount=3), TEA, transcribe=transcribe, phrases=phrases)
        for _ in range(2):
            await socket.send_audio(speech("yes", 0.7))
            await socket.read_to("metrics")
    assert [request["prompt"] for request in ears.requests] == ["A shop."] * 3
    assert shop.done == [3, "tea"]


@pytest.mark.parametrize("word_s", [0.4, 0.9])
async def test_a_yes_said_again_does_not_interrupt_the_first(servers, word_s):
    shop, socket = await asked_to_pay(servers, [call("pay", amount=3), call("slow", item="room"), TEA])
    await socket.send_audio(speech("yes", 0.7))
    await until(lambda: shop.done)
    await socket.send_audio(speech("yes", 1, word_s=word_s))
    await socket.barrier()
    shop.release.set()
    await socket.read_to("metrics")
    assert (shop.done, socket.of("agent_interrupted"), len(shop.model.requests)) == ([3, "room", "tea"], [], 1)


async def test_a_spoken_turn_does_not_run_on_a_stale_context(servers):
    shop = await Shop(TEA, **SPEECH).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send("brui_options", context={"page": "old"})
    await socket.send("brui_options", context={"page": "new"}, mode="Nonsense")
    await socket.send_audio(speech("add", "tea", 1))
    await socket.read_to("tts_end")
    assert "Nothing was done" in socket.of("error")[1]["message"] and not shop.model.requests


async def test_the_route_ends_with_its_socket_and_not_with_the_speech(servers, caplog):
    caplog.set_level(logging.INFO, "brui")
    shop, socket = await talking(servers, LONG * 20)
    await socket.send_audio(speech("tea", 0.7))
    await socket.next("agent_end")
    await socket.close()
    await until(lambda: "GET /ws 101" in caplog.text)
    again = await shop.connect(sessionId=socket.ready["sessionId"])
    await again.next("tts_chunk")
    await again.send("client_interrupt")
    await again.next("agent_interrupted")


@pytest.mark.parametrize("how", ["over it", "begun before its end", "typed after an interrupt"])
async def test_a_yes_before_the_question_was_heard_has_it_asked_again(servers, how):
    shop, socket = await talking(servers, call("pay", amount=3))
    await socket.send_audio(speech("pay", 0.7))
    await socket.read_to("agent_end")
    if how == "over it":
        await socket.send_audio(speech("yes", 0.7))
    elif how == "begun before its end":
        await socket.send_audio(speech("yes", word_s=0.25))
        await socket.read_to("tts_end")
        await socket.send_audio(speech("yes", 0.7))
    else:
        await socket.send("client_interrupt")
        await socket.send("text", text="yes")
    assert said(await socket.read_to("agent_end")) == "Shall I go ahead with this: Pay (amount: 3)?"
    assert shop.done == []
    await socket.read_to("metrics")
    await socket.send_audio(speech("yes", 0.7))
    assert said(await socket.read_to("agent_end")) == "Paid 3."


@pytest.mark.parametrize("mishap", ["none", "stop", "lost connection", "failed voice"])
async def test_a_typed_yes_to_a_card_approves_whatever_became_of_the_speech(servers, store, mishap):
    label = "Pay the unspeakable" if mishap == "failed voice" else "Pay"
    actions = [action | {"label": label} for action in CONFIG["actions"]]
    # The clock stands still, so the question is never spoken to its end.
    shop = await Shop(call("pay", amount=3), actions=actions, store=store, clock=ManualClock(), **SPEECH).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send_audio(speech("pay", 0.7))
    await socket.read_to("tts_end" if mishap == "failed voice" else "agent_end")
    if mishap == "stop":
        await socket.send("client_interrupt")
    elif mishap == "lost connection":
        await socket.close()
        socket = await shop.connect(brui=1, sessionId=socket.ready["sessionId"])
    await socket.send("text", text="yes")
    assert (said(await socket.read_to("agent_end")), shop.done) == ("Paid 3.", [3])


async def test_no_words_and_failed_engines_return_to_idle(servers):
    _, socket = await talking(servers, "It is unspeakable.", "Hello.")
    for word, component in [("", None), ("boom", "stt.error"), ("tea", "tts.error"), ("tea", None)]:
        await socket.send_audio(speech(word, 0.7))
        turn = await socket.read_to("tts_end")
        assert [each["component"] for each in turn if each["type"] == "error"] == [component] * bool(component)
        assert derive_agent_state((each, 0) for each in socket.messages).state == "idle"
    assert said(turn) == "Hello." and "hunter2" not in json.dumps(socket.messages)


async def test_the_clients_reports_complete_the_metrics(servers):
    _, socket = await talking(servers, "One two three four five six.")
    await socket.send_audio(speech("tea", 0.7))
    turn_id = (await socket.next("tts_chunk"))["turnId"]
    await socket.send("playout_progress", contextId=turn_id, playedOutMs=20)
    await socket.read_to("tts_end")
    await socket.send("playout_progress", contextId=turn_id, playedOutMs=560, complete=True)
    metrics = await socket.next("metrics")
    assert metrics["firstAudioByteMs"] <= metrics["firstAudioPlayedMs"] < metrics["lastAudioPlayedMs"]


async def test_a_busy_recogniser_stalls_no_other_conversation(servers, engines):
    shop, speaker = await talking(servers, "Hello.", repeat=True)
    engines.recogniser.is_free.clear()
    await speaker.send_audio(speech("tea", 0.7))
    await speaker.next("speech_ended")
    assert said(await (await shop.connect()).ask("Hi")) == "Hello."
    engines.recogniser.is_free.set()
    assert said(await speaker.read_to("metrics")) == "Hello."


async def test_speak_overrides_which_replies_get_audio(servers):
    shop = await Shop("Hello.", repeat=True, **SPEECH).serve(servers)
    socket = await shop.connect(brui=1)
    await socket.send("brui_options", speak="never")
    await socket.send_audio(speech("tea", 0.7))
    await socket.read_to("metrics")
    assert not socket.frames
    await socket.send("brui_options", speak="always")
    await socket.ask("Hi")
    assert socket.frames


async def test_remote_endpoints_get_their_headers_and_the_client_does_not(servers):
    wav = web.Response(body=encode([np.full(RATE // 4, 0.1, np.float32)], RATE), content_type="audio/wav")
    headers = {"Authorization": "Bearer speech-secret"}
    async with endpoint("add tea") as ears, endpoint(wav) as mouth:
        transcribe = {"endpoint": ears.url, "headers": headers, "vad": "loud"}
        shop, socket = await talking(
            servers, TEA, transcribe=transcribe, speech={"endpoint": mouth.url, "headers": headers}
        )
        await socket.send_audio(speech("add", 0.3, "tea", 0.7))
        await asyncio.wait_for(socket.read_to("metrics"), 10)
    assert [request["headers"]["Authorization"] for request in ears.requests + mouth.requests] == [
        *headers.values()
    ] * 2
    assert (mouth.requests[0]["input"], shop.done) == ("Added tea.", ["tea"])
    assert socket.frames and "speech-secret" not in json.dumps(socket.messages)


@pytest.mark.parametrize(("pause_s", "turns"), [(0.7, ["add tea later"]), (0.9, ["add tea", "later"])])
async def test_the_speaker_may_go_on_a_little_later_while_the_model_is_still_planning(servers, pause_s, turns):
    shop, socket = await talking(servers, lambda request: asyncio.Event().wait(), "Fine.", "Fine.")
    await socket.send_audio(speech("add", "tea", 0.3))
    await until(lambda: shop.model.requests)
    await socket.send_audio(speech(pause_s - 0.3, "later", 1))
    await socket.read_to("metrics")
    assert [message["transcript"] for message in socket.of("turn_complete")] == turns


async def test_a_request_in_a_script_without_spaces_is_no_lone_word(servers):
    async with endpoint("pay", "好的但是只要两张票。") as ears:
        transcribe = {"endpoint": ears.url, "vad": "loud"}
        _, socket = await asked_to_pay(servers, call("pay", amount=3), TEA, transcribe=transcribe)
        await socket.send_audio(speech("tea", 0.7))
        assert said(await socket.read_to("metrics")) == "Not done: Pay. Added tea."
