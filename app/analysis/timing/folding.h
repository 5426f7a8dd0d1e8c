// Guesses what ptxas makes of a function. PTX is not machine code: ptxas folds instructions into
// their neighbours, merges loads from shared memory, and replaces short branches with predicates.
#pragma once

#include "analysis/timing/data_flow.h"
#include "analysis/timing/expansion.h"

namespace warpscope {

struct FoldedInstruction {
  Expansion expansion;
  // It is issued even if a branch skips it, because that branch became a predicate.
  bool is_predicated = false;
  float predicated_instructions = 0;  // for such a branch: how many it skips
  bool is_removed_branch = false;
  int unrolling = 1;  // for a loop's branch: how many trips ptxas makes one of
  // A load that also fetches what its neighbours want has this width, and they name it.
  std::uint32_t merged_bytes = 0;
  std::optional<std::size_t> merged_into;
};

// There is one for each instruction of the body.
std::vector<FoldedInstruction> fold_instructions(const PtxFunction& function, const DataFlow& flow);

}  // namespace warpscope
