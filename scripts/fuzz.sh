# shellcheck shell=bash
# ./run fuzz [SECONDS]: libFuzzer on the readers of files, PTX and the protocol,
# under the address and undefined-behaviour sanitizers.

run_fuzz() {
  local folder=${root:?}/build-fuzz base=${environments:?}/base
  one_at_a_time ensure_environment base
  one_at_a_time ensure_environment fuzz
  with_tools cmake --log-level=WARNING -S "$root" --preset fuzz -DCMAKE_PREFIX_PATH="$base" \
    -DCMAKE_CXX_COMPILER="$environments/fuzz/bin/clang++" \
    -DCMAKE_CXX_COMPILER_LAUNCHER="$base/bin/ccache" >&2
  with_tools ninja -C "$folder" -j "$(usable_cores)" warpscope_fuzz >&2
  mkdir -p "$folder/corpus"
  split -l 1 "$root/tests/fixtures/protocol-v1.txt" "$folder/corpus/message-"
  "$folder/warpscope_fuzz" -max_total_time="${1:-300}" -max_len=4096 -timeout=10 \
    -artifact_prefix="$folder/" "$folder/corpus" "$root/tests/fixtures" "$root/assets/decks"
}
