#!/usr/bin/env bash
# Starts a small chat model and a multilingual encoder in llama.cpp's server, and scores each data
# set without a model and with each of the two. It fails if one of them does not answer.
# usage: bench/models/run.sh DATA_SET_FOLDER...
# It needs micromamba, and keeps its downloads and stores in $MODELS (default: build/models). A
# store that is there already is rebuilt, and pays only for new questions. $RUNS names the runs to do.
set -euo pipefail
here=$(dirname "$0")
program=$here/../../build/hydrastore
work=${MODELS:-$here/../../build/models}
chat=HuggingFaceTB/SmolLM2-135M-Instruct
encoder=sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
source "$here/../../tools/packages.sh"
install_packages curl jq python3-venv

mkdir -p "$work"
[[ -x $work/llama/bin/llama-server ]] ||
  micromamba create --yes --quiet --prefix "$work/llama" -c conda-forge 'llama.cpp=*=cpu*' >&2
if [[ ! -e $work/chat.gguf ]]; then
  python3 -m venv "$work/venv"
  "$work/venv/bin/pip" install --quiet gguf huggingface_hub ml_dtypes safetensors
  "$work/venv/bin/python" "$here/to_gguf.py" "$encoder" "$work/encoder.gguf"
  "$work/venv/bin/python" "$here/to_gguf.py" "$chat" "$work/chat.gguf"
fi

trap 'kill $(jobs -p)' EXIT
# Starts a server on a free port, and sets the variable that is named first to its URL.
serve() {
  local port
  port=$(python3 -c 'import socket; print(socket.create_server(("127.0.0.1", 0)).getsockname()[1])')
  "$work/llama/bin/llama-server" --model "$work/$1.gguf" --port "$port" --threads "${THREADS:-2}" \
    --cache-ram 0 "${@:2}" &>"$work/$1.log" &
  curl --silent --fail --noproxy '*' --retry 60 --retry-delay 1 --retry-all-errors \
    "http://127.0.0.1:$port/health" >/dev/null
  printf -v "$1_url" 'http://127.0.0.1:%s/v1' "$port"
}
chat_url='' encoder_url=''
serve chat --parallel 1 --ctx-size 4096
serve encoder --embeddings --parallel 64 --ctx-size 16384

printf 'set\trun\tHits@1\tprecision\trecall\tF1\tcalls\ttokens\n'
for set in "$@"; do
  for run in ${RUNS:-local encoder chat chat-all}; do
    store=$work/$(basename "$set").${run%-all}
    llm=(--llm-url "$chat_url" --llm-model "$chat")
    case $run in
      local) options=() ;;
      encoder) options=(--embed-url "$encoder_url" --embed-model "$encoder") ;;
      chat) options=("${llm[@]}" --llm-budget 50000) ;;
      chat-all) options=("${llm[@]}" --llm-budget 8000 --llm-all) ;;
    esac
    if [[ -e $store ]]; then
      "$program" align "$store" --rebuild "${options[@]}" >/dev/null
    else
      "$program" match "$set"/{source,target}.tsv* --seeds "$set/seeds.tsv" --store "$store" \
        --source-names "$set"/source.names.tsv* --target-names "$set"/target.names.tsv* \
        "${options[@]}" >/dev/null
    fi
    {
      "$program" eval "$store" source target "$set/test.tsv" --unmatched "$set/unmatched.tsv" --json
      "$program" status "$store" --json
    } | jq --slurp --raw-output --arg set "$(basename "$set")" --arg run "$run" '
      add | (.llm.calls + .embed.calls) as $calls |
      # A small model may be a guesser, and the budgets are meant to run out.
      (.embed.problem + (.llm.problem | sub("^the budget ran out.*|.*as a guesser might.*"; ""))) as $problem |
      if $problem != "" then error($problem) elif $run != "local" and $calls == 0 then error("no calls") else
      [$set, $run, .hits1, .precision, .recall, .f1, $calls, .llm.tokens + .embed.tokens] | @tsv end'
    "$program" verify "$store" >/dev/null
  done
done
