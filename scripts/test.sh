# shellcheck shell=bash
# ./run test [CTEST_ARGS]
# ./run test windows

run_test() {
  local toolkit first
  first=$(chosen_toolkit)
  provide_test_tools
  one_at_a_time build "$first" all
  if [[ ${1:-} == windows ]]; then
    test_windows_fully
    return
  fi
  # With arguments or a chosen toolkit, the caller wants a quick answer about one build.
  if [[ $# -eq 0 && -z ${WARPSCOPE_TOOLKIT:-} && $first != none ]]; then
    for toolkit in none cuda13; do
      # The oldest and newest family of CUDA 13 are enough to show that the code builds.
      CUDAARCHS='75-real;120' one_at_a_time build "$toolkit" all
      test_build "$toolkit" --tests-regex '^(Cli|Gpu)'
    done
    quick_build=ON test_windows_package
  fi
  test_build "$first" "$@"
}

test_build() { # TOOLKIT CTEST_ARGS...
  say "testing the $1 build"
  with_tools ctest --test-dir "$(build_folder "$1")" --output-on-failure --no-tests=error \
    --parallel 2 --timeout 300 "${@:2}"
}

# The Linux build's tests of the command line are run on the packaged program too.
test_windows_package() {
  local linux archive window status=0 scripts=${root:?}/tests/scripts
  source "$root/scripts/windows.sh"
  linux=$(build_folder "$(chosen_toolkit)")
  one_at_a_time build_for_windows warpscope warpscope_launcher fake_driver
  archive=$(package_windows_build "${windows_build:?}")
  say "testing the Windows package under Wine"
  timeout 900 bash "$scripts/windows_window_test.sh" "$linux/warpscope" "$archive" &
  window=$!
  timeout 1800 bash "$scripts/windows_commands_test.sh" "$linux/warpscope" "$archive" \
    "$linux/warpscope_tests" 'Cli.*' "$windows_build/fake-driver/nvcuda.dll" || status=1
  wait "$window" || status=1
  [[ $status == 0 ]] || fail "the Windows package failed a test"
}

test_windows_fully() {
  test_windows_package
  one_at_a_time build_for_windows warpscope_tests
  say "running the tests' own Windows build under Wine"
  bash "$root/tests/scripts/windows_suite.sh" "$(build_folder "$(chosen_toolkit)")/warpscope" \
    "$windows_build"/warpscope-*.zip "$windows_build/warpscope_tests.exe"
}
