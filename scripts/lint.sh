# shellcheck shell=bash
# ./run lint [--fix] [FILE...]

source_files() {
  find app assets kernels tests -type f \
    \( -name '*.cpp' -o -name '*.h' -o -name '*.cu' -o -name '*.cuh' \) | sort
}

# Sets `flags` to what lets Clang read the code as the build's own compiler does.
set_clang_flags() {
  local base=${environments:?}/base
  flags=(--target=x86_64-conda-linux-gnu --gcc-toolchain="$base"
    --sysroot="$base/x86_64-conda-linux-gnu/sysroot")
  [[ $(uname -s) == Linux ]] || flags=(-isysroot "$(xcrun --show-sdk-path)")
  # The analyser's default depth would take most of CI's time.
  flags+=(-isystem"$base/include" -Wno-unknown-warning-option -Wno-unused-command-line-argument
    -pthread -O1 -Xclang=-analyzer-config -Xclang=max-nodes=5000)
}

# Reading these again for each file would take a third of the time.
precompile_standard_headers() {
  local flags
  set_clang_flags
  printf '#include <%s>\n' algorithm array chrono cmath deque filesystem functional future list \
    map memory mutex optional set span sstream string thread vector fmt/ranges.h >build-lint/standard.h
  "$environments/lint/bin/clang-22" -x c++-header -std=c++20 -DNDEBUG -DFMT_SHARED \
    -ffp-contract=off "${flags[@]}" -fpch-instantiate-templates build-lint/standard.h \
    -o build-lint/standard.pch
}

# Replaces the files on standard input with the units in which the build compiles them, the
# largest first. A unit takes far less time than its files do one by one.
as_units() {
  local files units
  files=$(cat)
  units=$(grep -oE '"file": ".*/Unity/[^"]+' "$database/compile_commands.json" | cut -d'"' -f4 |
    xargs -d '\n' grep -lF -e "\"$root/app/" -e "\"$root/tests/" | xargs -d '\n' ls -S)
  echo "$units"
  grep -vxFf <(xargs -d '\n' grep -h '^#include' <<<"$units" | cut -d'"' -f2 | cut -c$((${#root} + 2))-) <<<"$files"
}

# All of platform/ as one unit, as MinGW sees it.
tidy_for_windows() {
  local mingw=$environments/windows unit=$database/windows_platform.cpp library
  library=$(echo "$mingw"/lib/gcc/x86_64-w64-mingw32/*/include/c++)
  printf '#include "%s" // NOLINT(bugprone-suspicious-include)\n' "$root"/app/platform/{,windows/}*.cpp >"$unit"
  "$environments/lint/bin/clang-tidy" --quiet "$unit" -- --target=x86_64-w64-mingw32 -std=c++20 \
    --sysroot="$mingw/x86_64-w64-mingw32/sysroot/usr" -isystem"$library"{,/x86_64-w64-mingw32} \
    -idirafter"$environments/base/include" -DWIN32_LEAN_AND_MEAN -DNOMINMAX -I"$root/app" \
    -I"$database/generated" -Xclang=-analyzer-config -Xclang=max-nodes=5000
}

tidy_file() {
  local cuda=$environments/cuda12/targets/x86_64-linux flags
  set_clang_flags
  if [[ $1 != *.cu ]]; then
    # A shared library is compiled with other options than the precompiled header.
    [[ $1 == *tests/fake_driver/* ]] || flags+=(-include-pch "$PWD/build-lint/standard.pch")
    "$environments/lint/bin/clang-tidy" --quiet -p "$database" "${flags[@]/#/--extra-arg=}" "$1"
  elif [[ -d $cuda ]]; then
    # Clang cannot read nvcc's command line. Its CUDA headers include one of cuRAND's, unused here.
    touch "$database"/generated/curand_mtgp32_kernel.h
    "$environments/lint/bin/clang-tidy" --quiet "$1" -- "${flags[@]}" \
      -std=c++20 -x cuda --cuda-host-only --cuda-path="$cuda" -nocudalib -Wno-unknown-cuda-version \
      -I. -Iapp -Itests -I"$database/generated"
  fi
}

# Two types of one name confuse readers, and the linker silently gives one the other's destructor.
check_type_names() {
  local twice
  twice=$(grep -rhoE '^(class|struct|enum class) \w+ (:|\{|final)' app --include='*.h' |
    awk '{ print $(NF - 1) }' | sort | uniq -d)
  [[ -z $twice ]] || fail "each of these names two types: $twice"
}

run_lint() {
  local format=(--dry-run --Werror) files
  if [[ ${1:-} == --fix ]]; then
    format=(-i)
    shift
  fi
  cd "${root:?}" || exit
  # Clang's analyser reads the files of a unit only if the unit's path has this word.
  local database=$root/build-lint/UnifiedSource unity=ON grouping=as_units
  # A file that is named is checked alone, which also finds a missing #include of ours.
  [[ $# -eq 0 ]] || database=$root/build-lint/files unity=OFF grouping=cat
  rm -f "$database/.stamp" # the units must list today's files
  one_at_a_time configure "$(default_toolkit)" "$database" -DWARPSCOPE_UNITY=$unity
  one_at_a_time ensure_environment lint
  if [[ $# -gt 0 ]]; then files=$(printf '%s\n' "$@"); else files=$(source_files); fi
  check_type_names
  say "clang-format"
  xargs "$environments/lint/bin/clang-format" "${format[@]}" <<<"$files" ||
    fail "the format is off; './run lint --fix' mends it"
  say "clang-tidy"
  precompile_standard_headers
  export environments database
  export -f tidy_file set_clang_flags
  # What is compiled at run time is only formatted: it has CUDA's names, and many test programs have bugs.
  # shellcheck disable=SC2016 # the inner shell expands $0
  { grep -E '\.(cpp|cu)$' <<<"$files" | grep -vE '^(app/platform/windows|assets|kernels/(labs|examples|exercises)|tests/programs|tests/fixtures)/' || true; } | "$grouping" |
    xargs -P "$(usable_cores)" -I {} bash -c 'tidy_file "$0"' {} ||
    fail "clang-tidy found the faults above"
  if [[ $(uname -s) == Linux && $files == *app/platform/* ]]; then
    one_at_a_time ensure_environment windows
    tidy_for_windows || fail "clang-tidy found the faults above, in the code for Windows"
  fi
}
