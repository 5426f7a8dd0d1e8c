# shellcheck shell=bash
# ./run lint [--fix] [FILE...]

source_files() {
  find app kernels tests -type f \
    \( -name '*.cpp' -o -name '*.h' -o -name '*.cu' -o -name '*.cuh' \) | sort
}

tidy_file() {
  local base=${environments:?}/base cuda=$environments/cuda12/targets/x86_64-linux flags
  flags=(--target=x86_64-conda-linux-gnu --gcc-toolchain="$base"
    --sysroot="$base/x86_64-conda-linux-gnu/sysroot")
  [[ $(uname -s) == Linux ]] || flags=(-isysroot "$(xcrun --show-sdk-path)")
  # The analyser's default depth would take most of CI's time.
  flags+=(-isystem"$base/include" -Wno-unknown-warning-option -Wno-unused-command-line-argument
    -Xclang=-analyzer-config -Xclang=max-nodes=5000)
  if [[ $1 != *.cu ]]; then
    "$environments/lint/bin/clang-tidy" --quiet -p build/lint "${flags[@]/#/--extra-arg=}" "$1"
  elif [[ -d $cuda ]]; then
    # Clang cannot read nvcc's command line. Its CUDA headers include one of cuRAND's, unused here.
    touch build/generated/curand_mtgp32_kernel.h
    "$environments/lint/bin/clang-tidy" --quiet "$1" -- "${flags[@]}" -std=c++20 -x cuda \
      --cuda-host-only --cuda-path="$cuda" -nocudalib -Wno-unknown-cuda-version \
      -I. -Iapp -Itests -Ibuild/generated
  fi
}

run_lint() {
  local format=(--dry-run --Werror) files
  if [[ ${1:-} == --fix ]]; then
    format=(-i)
    shift
  fi
  cd "${root:?}" || exit
  one_at_a_time configure "$(default_toolkit)"
  one_at_a_time ensure_environment lint
  if [[ $# -gt 0 ]]; then files=$(printf '%s\n' "$@"); else files=$(source_files); fi
  say "clang-format"
  xargs "$environments/lint/bin/clang-format" "${format[@]}" <<<"$files" ||
    fail "the format is off; './run lint --fix' mends it"
  say "clang-tidy"
  # Clang cannot read GCC's precompiled headers. Without them it also finds any missing #include.
  mkdir -p build/lint
  sed -E 's/-Winvalid-pch|-include (\\"[^"]*cmake_pch\.hxx\\"|[^ ]*cmake_pch\.hxx)//g' \
    build/compile_commands.json >build/lint/compile_commands.json
  export environments
  export -f tidy_file
  # shellcheck disable=SC2016 # the inner shell expands $0
  { grep -E '\.(cpp|cu)$' <<<"$files" || true; } |
    xargs -P "$(getconf _NPROCESSORS_ONLN)" -I {} bash -c 'tidy_file "$0"' {} ||
    fail "clang-tidy found the faults above"
}
