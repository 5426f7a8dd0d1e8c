#include "analysis/counters.h"

#include <algorithm>
#include <utility>
#include <vector>

#include "analysis/accesses/known_costs.h"
#include "analysis/accesses/memory_kinds.h"
#include "analysis/accesses/site_table.h"

namespace warpscope {
namespace {

// How often a straight run of instructions was executed.
struct RunCount {
  std::uint32_t length = 0;
  std::uint64_t warps = 0;
  std::uint64_t idle_lanes = 0;

  void add(LaneMask lanes) {
    ++warps;
    if (lanes != all_lanes) idle_lanes += count_lanes(~lanes);
  }
  [[nodiscard]] std::uint64_t threads() const { return warps * warp_size - idle_lanes; }
};

struct GlobalCount {
  std::uint64_t requests = 0;
  std::uint64_t sectors = 0;
  std::uint64_t bytes = 0;
};

struct SharedCount {
  std::uint64_t requests = 0;
  std::uint64_t passes = 0;
  std::uint64_t conflicts = 0;
};

// What one instruction's accesses cost, by their AccessKind.
struct AccessCounts {
  std::array<GlobalCount, 3> global;
  std::array<SharedCount, 3> shared;
  std::uint64_t global_atomics = 0;

  [[nodiscard]] Counters as_counters() const {
    const auto& [loads, stores, atomics] = global;
    const auto& [shared_loads, shared_stores, shared_atomics] = shared;
    return {.global_load_requests = loads.requests,
            .global_load_sectors = loads.sectors,
            .global_store_requests = stores.requests,
            .global_store_sectors = stores.sectors,
            .global_atomic_requests = atomics.requests,
            .global_atomic_sectors = atomics.sectors,
            .shared_load_requests = shared_loads.requests,
            .shared_load_passes = shared_loads.passes,
            .shared_store_requests = shared_stores.requests,
            .shared_store_passes = shared_stores.passes,
            .shared_atomic_requests = shared_atomics.requests,
            .bank_conflicts = shared_loads.conflicts + shared_stores.conflicts,
            .global_bytes = loads.bytes + stores.bytes + atomics.bytes,
            .global_load_bytes = loads.bytes,
            .global_store_bytes = stores.bytes,
            .global_atomics = global_atomics};
  }
};

class BlockCounter final : public BlockObserver {
 public:
  BlockCounter(const LoadedModule& module, LaunchCounters& result)
      : module_(module), result_(result), runs_(module), accesses_(module) {}

  ~BlockCounter() override {
    for (const auto& [site, counts] : accesses_.entries())
      add_to_result(site, counts.as_counters());
    for (const auto& [site, run] : runs_.entries()) add_to_result(site, run);
    for (const auto& [site, run] : replaced_runs_) add_to_result(site, run);
    result_.max_global_atomics_per_block =
        std::max(result_.max_global_atomics_per_block, max_block_atomics_);
  }

  void begin_block(std::uint64_t /*number*/) override { block_atomics_ = 0; }

  // It is called every few instructions, so its usual path makes no call.
  void on_instructions(const WarpAt& first, std::uint32_t count) override {
    RunCount* const run = runs_.find_quickly(first);
    if (run == nullptr || run->length != count) return count_other_run(first, count);
    run->add(first.lanes);
  }

  void on_access(const MemoryAccess& access) override { count_accesses(access, 1); }
  [[nodiscard]] bool needs_only_count(const MemoryAccess& /*access*/) override { return true; }
  void on_counted_accesses(const MemoryAccess& example, std::uint64_t count) override {
    count_accesses(example, count);
  }

 private:
  [[gnu::noinline]] void count_other_run(const WarpAt& first, std::uint32_t length) {
    RunCount& run = runs_[first];
    if (run.length != length) {
      if (run.warps > 0) replaced_runs_.emplace_back(runs_.site_of(first), run);
      run = {length};
    }
    run.add(first.lanes);
  }

  [[gnu::always_inline]] void count_accesses(const MemoryAccess& access, std::uint64_t times) {
    if (!access.continues_request) request_has_global_ = request_has_shared_ = false;
    const MemoryKind memory = access.allocation->kind;
    const auto kind = static_cast<std::size_t>(access.kind);
    if (memory == MemoryKind::shared) {
      SharedCount& count = accesses_[access.at].shared[kind];
      const bool is_first = !std::exchange(request_has_shared_, true);
      count.requests += is_first ? times : 0;
      if (access.kind == AccessKind::atomic) return;
      const BankPasses cost =
          access.may_be_split ? added_passes(access, is_first) : costs_.passes_of(access);
      count.passes += times * cost.passes;
      count.conflicts += times * cost.conflicts;
    } else if (is_global_memory(memory) && !access.is_texture) {
      AccessCounts& counts = accesses_[access.at];
      const std::uint64_t lanes = times * access.shape->lane_count;
      counts.global[kind].requests += std::exchange(request_has_global_, true) ? 0 : times;
      counts.global[kind].sectors += times * costs_.sectors_of(access);
      counts.global[kind].bytes += lanes * access.bytes;
      if (access.kind != AccessKind::atomic) return;
      counts.global_atomics += lanes;
      block_atomics_ += lanes;
      max_block_atomics_ = std::max(max_block_atomics_, block_atomics_);
    }
  }

  // The lanes of one request may use several arrays, and all of them compete for the banks.
  [[gnu::noinline]] BankPasses added_passes(const MemoryAccess& access, bool is_first) {
    const WarpRequest part = request_of(access);
    if (is_first) {
      shared_request_ = part;
      return shared_cost_ = costs_.passes_of(access);
    }
    shared_request_.lanes |= part.lanes;
    for_each_lane(part.lanes,
                  [&](int lane) { shared_request_.addresses[lane] = part.addresses[lane]; });
    const BankPasses before = std::exchange(shared_cost_, count_bank_passes(shared_request_));
    return {shared_cost_.passes - before.passes, shared_cost_.conflicts - before.conflicts};
  }

  void add_to_result(CodeSite site, const Counters& counters) {
    SourceLine line = site.user_line(module_).value_or(SourceLine{});
    line.column = 0;
    result_.lines[std::move(line)] += counters;
    result_.total += counters;
  }

  void add_to_result(CodeSite first, const RunCount& run) {
    const auto instructions = module_.instructions().subspan(first.instruction, run.length);
    for (std::uint32_t start = 0, end = 0; start < run.length; start = end) {
      std::uint64_t flops = 0;
      while (end < run.length && instructions[end]->position == instructions[start]->position)
        flops += flops_of(*instructions[end++]);
      add_to_result({first.instruction + start, first.call},
                    Counters{.warp_instructions = run.warps * (end - start),
                             .thread_instructions = run.threads() * (end - start),
                             .flops = run.threads() * flops});
    }
  }

  const LoadedModule& module_;
  LaunchCounters& result_;
  SiteTable<RunCount> runs_;
  std::vector<std::pair<CodeSite, RunCount>> replaced_runs_;
  KnownCosts costs_;
  SiteTable<AccessCounts> accesses_;
  std::uint64_t block_atomics_ = 0;
  std::uint64_t max_block_atomics_ = 0;
  // What has been counted of the current request.
  bool request_has_global_ = false;
  bool request_has_shared_ = false;
  BankPasses shared_cost_;
  WarpRequest shared_request_;
};

}  // namespace

Counters& Counters::operator+=(const Counters& other) {
  for (const auto& [name, member] : named_counters) this->*member += other.*member;
  return *this;
}

int flops_of(const PtxInstruction& instruction) {
  const std::string& opcode = instruction.opcode;
  const int each = opcode == "fma" || opcode == "mad"                                         ? 2
                   : opcode == "add" || opcode == "sub" || opcode == "mul" || opcode == "div" ? 1
                                                                                              : 0;
  if (each == 0 || instruction.modifiers.empty()) return 0;
  const std::string& type = instruction.modifiers.back();
  if (!type.starts_with('f') && !type.starts_with("bf")) return 0;
  return type.ends_with("x2") ? 2 * each : each;
}

ObservedEvents CounterObserver::events() const { return {.instructions = true, .accesses = true}; }

std::unique_ptr<BlockObserver> CounterObserver::observe_blocks() {
  return std::make_unique<BlockCounter>(module_, result_);
}

}  // namespace warpscope
