#pragma once

#include "cli/subcommand.h"
#include "compute/bench.h"
#include "compute/machine.h"

namespace warpscope {

// Commands measure unless --source says otherwise, or a recording was named.
BenchSetup bench_setup(const Invocation& call, const Scene& scene, Machine& machine);

}  // namespace warpscope
