"""Pipecat's voice pipeline, for benchmarks/voice.py. Its socket carries bare 16 kHz PCM both ways.

`usual` lets the model word the reply. `tuned` speaks fixed words from the handler, and decodes greedily.
"""

import asyncio
import sys
from functools import partial
from pathlib import Path

from faster_whisper import WhisperModel
from loguru import logger
from pipecat.adapters.llm.schemas.function_schema import FunctionSchema
from pipecat.adapters.llm.schemas.tools_schema import ToolsSchema
from pipecat.audio.vad.silero import SileroVADAnalyzer
from pipecat.audio.vad.vad_analyzer import VADParams
from pipecat.frames.frames import FunctionCallResultProperties, InputAudioRawFrame, OutputAudioRawFrame, TTSSpeakFrame
from pipecat.pipeline.pipeline import Pipeline
from pipecat.pipeline.worker import PipelineParams, PipelineWorker
from pipecat.processors.aggregators.llm_context import LLMContext
from pipecat.processors.aggregators.llm_response_universal import LLMContextAggregatorPair, LLMUserAggregatorParams
from pipecat.serializers.base_serializer import FrameSerializer
from pipecat.services.openai.llm import OpenAILLMService
from pipecat.services.piper.tts import PiperTTSService
from pipecat.services.whisper.stt import WhisperSTTService
from pipecat.transports.websocket.server import SingleClientWebsocketServerParams, SingleClientWebsocketServerTransport
from pipecat.turns.user_stop import SpeechTimeoutUserTurnStopStrategy
from pipecat.turns.user_turn_strategies import UserTurnStrategies
from pipecat.workers.runner import WorkerRunner

RATE = 16_000


class BarePcm(FrameSerializer):
    async def serialize(self, frame):
        return frame.audio if isinstance(frame, OutputAudioRawFrame) else None

    async def deserialize(self, data):
        return InputAudioRawFrame(data, RATE, 1)


async def serve(form, model_url, whisper, voice, port):
    is_tuned = form == "tuned"
    stt = WhisperSTTService(device="cpu", compute_type="int8", settings=WhisperSTTService.Settings(model=whisper))
    if is_tuned:  # the service has no settings for decoding
        stt._model = model = WhisperModel(whisper, device="cpu", compute_type="int8", cpu_threads=2)
        model.transcribe = partial(model.transcribe, beam_size=1, temperature=0, without_timestamps=True)
    llm = OpenAILLMService(api_key="none", base_url=model_url, settings=OpenAILLMService.Settings(model="paced-speech"))
    tts = PiperTTSService(download_dir=Path(voice).parent, settings=PiperTTSService.Settings(voice=Path(voice).stem))

    async def file_order(call):
        if is_tuned:
            await call.llm.push_frame(TTSSpeakFrame("Your order is on file."))
        await call.result_callback({"filed": True}, properties=FunctionCallResultProperties(run_llm=not is_tuned))

    llm.register_function("file_order", file_order)
    fields = {"fullName": {"type": "string"}, "email": {"type": "string"}}
    tools = ToolsSchema([FunctionSchema("file_order", "File the order.", fields, list(fields))])
    # 200 ms and 400 ms make the wait of 600 ms. Whisper starts after the first, which is Pipecat's quickest way.
    turns = LLMUserAggregatorParams(
        vad_analyzer=SileroVADAnalyzer(params=VADParams(stop_secs=0.2)),
        user_turn_strategies=UserTurnStrategies(stop=[SpeechTimeoutUserTurnStopStrategy(user_speech_timeout=0.4)]),
    )
    history = LLMContextAggregatorPair(LLMContext(tools=tools), user_params=turns)
    options = SingleClientWebsocketServerParams(audio_in_enabled=True, audio_out_enabled=True, serializer=BarePcm())
    transport = SingleClientWebsocketServerTransport(options, "127.0.0.1", int(port))
    pipeline = Pipeline([transport.input(), stt, history.user(), llm, tts, transport.output(), history.assistant()])
    rates = PipelineParams(audio_in_sample_rate=RATE, audio_out_sample_rate=RATE)
    runner = WorkerRunner()
    await runner.add_workers(PipelineWorker(pipeline, params=rates, enable_rtvi=False, idle_timeout_secs=None))
    await runner.run()


async def main(form, model_url, whisper, voice, *ports):
    """A pipeline serves one speaker."""
    await asyncio.gather(*(serve(form, model_url, whisper, voice, port) for port in ports))


logger.remove()
logger.add(sys.stderr, level="WARNING")
asyncio.run(main(*sys.argv[1:]))
