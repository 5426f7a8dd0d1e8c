// Shuffles, votes, matches and reductions within a warp, and the barriers.
#include <algorithm>
#include <utility>

#include "sim/execution/collectives.h"
#include "sim/execution/running_block.h"
#include "sim/instructions/instructions.h"

namespace warpscope {
namespace {

using Parts = std::span<const CollectivePart>;

// Each lane's first source. It is 0 for a lane that takes no part.
template <class Value>
Lanes<Value> offered_values(Parts parts) {
  Lanes<Value> values{};
  for (const CollectivePart& part : parts) {
    const ScalarOperand& source = part.instruction->sources[0];
    if (part.lanes == all_lanes && source.is_wide == (sizeof(Value) == 8)) {
      return lanes_in<Value>(part.registers, source.offset);
    }
    for_each_lane(part.lanes, [&](int lane) {
      values[lane] = static_cast<Value>(source.read(part.registers, lane));
    });
  }
  return values;
}

struct LaneResult {
  std::uint32_t value = 0;
  bool predicate = false;
};

// `compute` takes a part, one of its lanes, and the lanes that this lane meets.
template <class Compute>
void write_lane_results(Parts parts, LaneMask met, Compute compute) {
  for (const CollectivePart& part : parts) {
    const WarpCollective& instruction = *part.instruction;
    const Lanes<LaneMask>& masks = lanes_in<LaneMask>(part.registers, instruction.mask);
    Lanes<std::uint32_t>& results =
        lanes_in<std::uint32_t>(part.registers, instruction.result.offset);
    LaneMask predicates = 0;
    for_each_lane(part.lanes, [&](int lane) {
      const LaneResult result = compute(part, lane, instruction.has_mask ? masks[lane] & met : met);
      results[lane] = result.value;
      predicates |= LaneMask{result.predicate} << lane;
    });
    instruction.predicate_result.write(part.registers, part.lanes, predicates);
  }
}

enum class ShuffleMode : std::uint8_t { up, down, butterfly, index };

template <ShuffleMode mode>
void exchange_by_shuffle(Parts parts, LaneMask /*met*/) {
  const auto values = offered_values<std::uint32_t>(parts);
  for (const CollectivePart& part : parts) {
    const WarpCollective& instruction = *part.instruction;
    const Lanes<int>& distances = lanes_in<int>(part.registers, instruction.sources[1].offset);
    const Lanes<int>& bounds = lanes_in<int>(part.registers, instruction.sources[2].offset);
    // This loop takes all lanes and has no branch, so that it becomes vector instructions.
    Lanes<int> sources;
    Lanes<int> is_in_range;
    for (int lane = 0; lane < warp_size; ++lane) {
      const int distance = distances[lane] & 31;
      const int segment = bounds[lane] >> 8 & 31;
      const int limit = (lane & segment) | (bounds[lane] & 31 & ~segment);
      const int from = mode == ShuffleMode::up          ? lane - distance
                       : mode == ShuffleMode::down      ? lane + distance
                       : mode == ShuffleMode::butterfly ? lane ^ distance
                                                        : (lane & segment) | (distance & ~segment);
      is_in_range[lane] = (mode == ShuffleMode::up ? from >= limit : from <= limit) ? -1 : 0;
      sources[lane] = (from & is_in_range[lane]) | (lane & ~is_in_range[lane]);
    }
    auto& results = lanes_in<std::uint32_t>(part.registers, instruction.result.offset);
    for_each_lane(part.lanes, [&](int lane) { results[lane] = values[sources[lane]]; });
    instruction.predicate_result.write(
        part.registers, part.lanes, lanes_where([&](int lane) { return is_in_range[lane] != 0; }));
  }
}

// `Decide` takes the lanes that vote for, and all the lanes that vote.
template <class Decide>
WarpCollective::Exchange vote_with(Decide) {
  return [](Parts parts, LaneMask met) {
    LaneMask votes = 0;
    for (const CollectivePart& part : parts) {
      votes |= part.instruction->predicate_source.read(part.registers) & part.lanes;
    }
    write_lane_results(parts, met, [&](const CollectivePart&, int, LaneMask group) {
      return LaneResult{votes & group, Decide()(votes & group, group)};
    });
  };
}

template <bool needs_all>
void exchange_by_match(Parts parts, LaneMask met) {
  const auto values = offered_values<std::uint64_t>(parts);
  write_lane_results(parts, met, [&](const CollectivePart&, int lane, LaneMask group) {
    LaneMask same = 0;
    for_each_lane(group,
                  [&](int other) { same |= LaneMask{values[other] == values[lane]} << other; });
    return LaneResult{needs_all && same != group ? 0 : same, same == group};
  });
}

template <class Value, class Combine>
WarpCollective::Exchange reduce_with(Combine) {
  return [](Parts parts, LaneMask met) {
    const auto values = offered_values<Value>(parts);
    LaneMask known_group = 0;
    Value total = 0;
    write_lane_results(parts, met, [&](const CollectivePart&, int, LaneMask group) {
      if (group != 0 && std::exchange(known_group, group) != group) {
        total = values[std::countr_zero(group)];
        for_each_lane(group & (group - 1),
                      [&](int lane) { total = Combine()(total, values[lane]); });
      }
      return LaneResult{static_cast<std::uint32_t>(total)};
    });
  };
}

void exchange_by_election(Parts parts, LaneMask met) {
  write_lane_results(parts, met, [](const CollectivePart&, int lane, LaneMask group) {
    const int leader = std::countr_zero(group);
    return LaneResult{static_cast<std::uint32_t>(leader), lane == leader};
  });
}

// The first operand has the results, and the last has the mask. `sources` lie between them.
WarpCollective collective_of(const PtxInstruction& instruction, FrameLayout& layout,
                             WarpCollective::Exchange exchange, std::size_t sources) {
  const PtxOperand sink{.kind = PtxOperand::Kind::sink};
  WarpCollective collective{.exchange = exchange,
                            .has_mask = instruction.has("sync"),
                            .result = layout.scalar_destination(sink, PtxType::b32),
                            .predicate_result = layout.predicate(sink)};
  for (const PtxOperand& result : parts_of(instruction.operands.at(0))) {
    if (layout.type_of(result) == PtxType::pred) {
      collective.predicate_result = layout.predicate(result);
    } else {
      collective.result = layout.scalar_destination(result, PtxType::b32);
    }
  }
  const PtxType type = instruction.has("b64") ? PtxType::b64 : PtxType::b32;
  for (std::size_t index = 0; index < sources; ++index) {
    collective.sources.at(index) = layout.scalar_source(instruction.operands.at(1 + index), type);
  }
  if (collective.has_mask)
    collective.mask = layout.source(instruction.operands.back(), PtxType::b32);
  return collective;
}

OwnedOperation collective_operation(const WarpCollective& collective) {
  return make_operation(
      [collective](RunningWarp& warp, LaneMask) { arrive_at_collective(warp, collective); });
}

}  // namespace

OwnedOperation decode_shuffle(const PtxInstruction& instruction, FrameLayout& layout) {
  const auto exchange = instruction.has("up")     ? exchange_by_shuffle<ShuffleMode::up>
                        : instruction.has("down") ? exchange_by_shuffle<ShuffleMode::down>
                        : instruction.has("bfly") ? exchange_by_shuffle<ShuffleMode::butterfly>
                                                  : exchange_by_shuffle<ShuffleMode::index>;
  return collective_operation(collective_of(instruction, layout, exchange, 3));
}

OwnedOperation decode_vote(const PtxInstruction& instruction, FrameLayout& layout) {
  const auto exchange =
      instruction.has("all") ? vote_with([](LaneMask votes, LaneMask all) { return votes == all; })
      : instruction.has("uni")
          ? vote_with([](LaneMask votes, LaneMask all) { return votes == 0 || votes == all; })
          : vote_with([](LaneMask votes, LaneMask) { return votes != 0; });
  WarpCollective collective = collective_of(instruction, layout, exchange, 0);
  collective.predicate_source = layout.predicate(instruction.operands.at(1));
  return collective_operation(collective);
}

OwnedOperation decode_match(const PtxInstruction& instruction, FrameLayout& layout) {
  const auto exchange = instruction.has("all") ? exchange_by_match<true> : exchange_by_match<false>;
  return collective_operation(collective_of(instruction, layout, exchange, 1));
}

OwnedOperation decode_reduction(const PtxInstruction& instruction, FrameLayout& layout) {
  using std::int32_t, std::uint32_t;
  const auto extreme = [&](auto choose) {
    return instruction.has("s32") ? reduce_with<int32_t>(choose) : reduce_with<uint32_t>(choose);
  };
  const auto exchange = instruction.has("add")   ? reduce_with<uint32_t>(std::plus<>())
                        : instruction.has("and") ? reduce_with<uint32_t>(std::bit_and<>())
                        : instruction.has("or")  ? reduce_with<uint32_t>(std::bit_or<>())
                        : instruction.has("xor") ? reduce_with<uint32_t>(std::bit_xor<>())
                        : instruction.has("min")
                            ? extreme([](auto a, auto b) { return std::min(a, b); })
                            : extreme([](auto a, auto b) { return std::max(a, b); });
  if (instruction.has("f32")) return nullptr;
  return collective_operation(collective_of(instruction, layout, exchange, 1));
}

OwnedOperation decode_election(const PtxInstruction& instruction, FrameLayout& layout) {
  return collective_operation(collective_of(instruction, layout, exchange_by_election, 0));
}

OwnedOperation decode_active_mask(const PtxInstruction& instruction, FrameLayout& layout) {
  const ScalarOperand result = layout.scalar_destination(instruction.operands.at(0), PtxType::b32);
  return make_operation([result](RunningWarp& warp, LaneMask lanes) {
    for_each_lane(lanes, [&](int lane) { result.write(warp.registers(), lane, lanes); });
  });
}

OwnedOperation decode_barrier(const PtxInstruction& instruction, FrameLayout& layout) {
  using enum BarrierInstruction::Kind;
  std::vector<PtxOperand> operands = instruction.operands;
  if (instruction.has("warp")) {
    return collective_operation({.mask = layout.source(operands.at(0), PtxType::b32)});
  }
  BarrierInstruction barrier;
  if (instruction.has("cluster")) {
    // A cluster has one block, so its wait is that block's barrier.
    if (instruction.has("arrive")) return no_operation();
    operands = {{.kind = PtxOperand::Kind::integer}};
  } else if (instruction.has("arrive")) {
    barrier.kind = arrive;
  } else if (instruction.has("red")) {
    barrier.kind = instruction.has("popc")  ? count_true
                   : instruction.has("and") ? all_true
                                            : any_true;
    barrier.vote = layout.predicate(operands.at(operands.size() > 3 ? 3 : 2));
    barrier.result = layout.destination(operands.front(),
                                        barrier.kind == count_true ? PtxType::u32 : PtxType::pred);
    operands.pop_back();
    operands.erase(operands.begin());
  }
  barrier.barrier = layout.scalar_source(operands.at(0), PtxType::u32);
  if (operands.size() > 1) barrier.threads = layout.scalar_source(operands[1], PtxType::u32);
  return make_operation([barrier](RunningWarp& warp, LaneMask) {
    warp.paths().current.barrier = &barrier;
    warp.paths().park(PathState::at_barrier);
  });
}

}  // namespace warpscope
