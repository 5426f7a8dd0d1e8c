// Timings as a table, as JSON or as CSV.
#pragma once

#include <span>

#include "cli/subcommand.h"
#include "core/bench_row.h"

namespace warpscope {

// Throws an InputError if both --json and --csv were given.
void check_one_format(const Invocation& call);
void print_rows(const Invocation& call, std::span<const BenchRow> rows);

}  // namespace warpscope
