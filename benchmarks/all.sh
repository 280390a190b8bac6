#!/usr/bin/env bash
# Runs every benchmark, one at a time, and prints the ratios against the peers. `make bench` calls it.
#   benchmarks/all.sh MOCK_LLM.py ORDERS BFCL
# EMBEDDED holds further options for the embedded model's part, which is by far the longest.
set -euo pipefail
mock=${1:?the mock model server} orders=${2:?the folder of spoken orders} bfcl=${3:?the folder of BFCL files}
python=.venv/bin/python
export DO_NOT_TRACK=1 ORT_DISABLE_TELEMETRY=1 HF_HUB_DISABLE_TELEMETRY=1

# The peers' requirements conflict, so each gets an environment of its own.
peer() {
  local folder=.venv-$1
  shift
  [ -e "$folder/installed" ] || { $python -m venv "$folder" && "$folder/bin/pip" install -q "$@" && touch "$folder/installed"; }
}
peer agents "openai-agents[litellm]" "pydantic-ai-slim[openai,anthropic]"
peer core -e .  # brui alone too: a package of the extra dev would slow its start
peer fastmcp fastmcp fastapi
peer litellm "litellm[proxy]" httptools
peer pipecat "pipecat-ai[whisper,piper,silero,openai,websocket]"

measure() {
  printf '\n## %s\n' "$*"
  $python "$@"
}
python=.venv-core/bin/python measure benchmarks/turns.py "$mock" .venv-agents/bin/python
measure benchmarks/journal.py
measure -m benchmarks.scale
measure benchmarks/existing_api.py .venv-fastmcp/bin/python
measure benchmarks/documents.py
measure -m benchmarks.tracker
measure benchmarks/proxy.py "$mock" .venv-litellm
measure benchmarks/fair.py
measure benchmarks/speech.py "$orders"
measure benchmarks/voice.py latency "$orders" "$mock" --pipecat .venv-pipecat
# BEFORE is the checkout of an earlier brui.
measure -m benchmarks.voice_crowd speakers "$orders" "$mock" --pipecat .venv-pipecat 1,2,4 ${BEFORE:+--before "$BEFORE" 12,18,24}
measure -m benchmarks.voice_crowd microphones "$orders" "$mock"
measure benchmarks/voice_answers.py
for part in local cuts load; do
  measure benchmarks/voice.py "$part" "$orders" "$mock"
done
measure benchmarks/ag_ui_turns.py "$mock"
measure benchmarks/opus.py recall "$orders"
measure benchmarks/opus.py live "$orders" "$mock"
measure -m benchmarks.sidebar
[ -d .venv-miniwob ] || $python -m pip install -q --no-deps --target .venv-miniwob miniwob
measure -m benchmarks.forms .venv-miniwob --seeds 2
measure -m benchmarks.forms .venv-miniwob --seeds 2 --embedded
measure benchmarks/embedded/run.py start everyday apps devices context many speed bfcl orders --bfcl "$bfcl" --orders "$orders" ${EMBEDDED:-}
