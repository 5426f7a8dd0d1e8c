#!/usr/bin/env bash
# Runs the tests' own Windows build under Wine: windows_suite.sh WARPSCOPE ZIP TESTS_EXE
tests=$(realpath "$3")
source "$(dirname "$0")/wine_helpers.sh"

cp "$tests" "$package"
for shard in 0 1; do
  GTEST_TOTAL_SHARDS=2 GTEST_SHARD_INDEX=$shard wine "$package/warpscope_tests.exe" --gtest_brief=1 \
    --gtest_filter='-*Speed.*:Soak.*' </dev/null &
  shards+=($!)
done
status=0
for shard in "${shards[@]}"; do wait "$shard" || status=1; done
exit $status
