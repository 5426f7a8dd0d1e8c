#include "analysis/memory_checks.h"

#include "analysis/checks/argument_use.h"
#include "analysis/checks/block_races.h"
#include "analysis/checks/unwritten_reads.h"

namespace warpscope {
namespace {

// What the blocks of one launch share.
struct CheckedLaunch {
  Launch launch;
  AccessSites& sites;
  const ArgumentUse& argument_use;
  GridWrites writes;
  GridRaces races;
  EvidenceLog log;
  std::atomic<bool> has_lost_threads = false;
};

class BlockMemoryChecks final : public BlockObserver {
 public:
  explicit BlockMemoryChecks(CheckedLaunch& launch)
      : launch_(launch),
        instructions_(launch.sites.module()),
        races_(launch.launch, launch.races, log_),
        reads_(launch.writes, log_) {}
  ~BlockMemoryChecks() override { launch_.log.add(log_); }

  void begin_block(std::uint64_t number) override {
    races_.begin_block(number);
    reads_.begin_block(number);
  }
  void expect_next_block() override { is_next_block_coming_ = true; }
  void end_block() override { races_.end_block(std::exchange(is_next_block_coming_, false)); }

  void on_access(const MemoryAccess& access) override {
    races_.begin_access();
    const MemoryKind kind = access.allocation->kind;
    if (kind == MemoryKind::constant) return;
    Instruction& instruction = instructions_[access.at];
    const DescribedAccess& described = instruction.described;
    if (described.site == nullptr || described.site->kind != access.kind ||
        described.site->bytes != access.bytes) [[unlikely]]
      instruction.described = launch_.sites.describe(instructions_.site_of(access.at), access);
    if (instruction.allocation != access.allocation) [[unlikely]]
      learn_allocation(instruction, *access.allocation);
    if (instruction.is_harmless(access)) return;
    AccessPattern& pattern = patterns_.of(access);

    if (kind == MemoryKind::local) return reads_.on_local(access, described, pattern);
    if (kind == MemoryKind::shared) {
      reads_.on_shared(access, described, pattern);
    } else if (kind == MemoryKind::managed || kind == MemoryKind::pinned) {
      if (!launch_.has_lost_threads) reads_.on_host_visible(access, described, pattern);
    } else if (WrittenBytes* const written = instruction.incomplete) {
      // The bytes may be those that another block's faulted threads were to write.
      if (races_.has_met_other_blocks() && launch_.has_lost_threads) reads_.stop_reporting();
      reads_.on_global(access, described, pattern, *written);
    }
    if (described.purpose.may_be_for_one_thread) return;
    if (instruction.may_race) {
      races_.on_access(access, *described.site, pattern);
    } else {
      races_.on_harmless_access(access, pattern);
    }
  }

  [[nodiscard]] bool needs_only_count(const MemoryAccess& access) override {
    // A read of a flag takes effect at the next access, whatever that is.
    if (launch_.argument_use.may_fence()) return false;
    if (access.allocation->kind == MemoryKind::constant) return true;
    const Instruction& instruction = instructions_[access.at];
    return instruction.allocation == access.allocation && instruction.is_harmless(access);
  }

  void on_barrier(std::span<const WarpAt> arrivals, bool is_whole_block) override {
    races_.on_barrier(arrivals, is_whole_block);
  }
  void on_warp_sync(const WarpAt& at, bool orders_memory) override {
    if (orders_memory) races_.on_warp_sync(at);
  }
  void on_fence(const WarpAt& at, MemoryScope scope) override { races_.on_fence(at, scope); }

  void on_fault(const Fault& fault) override {
    if (fault.kind == FaultKind::lane_not_in_mask || fault.kind == FaultKind::missing_lanes ||
        fault.kind == FaultKind::skipped_barrier)
      return;
    launch_.has_lost_threads = true;
    races_.stop_reporting();
    reads_.stop_reporting();
  }

 private:
  struct Instruction {
    DescribedAccess described;
    // The latest that it used, and what holds for that.
    const Allocation* allocation = nullptr;
    WrittenBytes* incomplete = nullptr;
    bool may_race = true;

    [[nodiscard]] bool is_harmless(const MemoryAccess& access) const {
      return !may_race && incomplete == nullptr && access.order == MemoryOrder::weak;
    }
  };

  [[gnu::noinline]] void learn_allocation(Instruction& instruction, const Allocation& allocation) {
    const bool is_tracked =
        allocation.kind == MemoryKind::device || allocation.kind == MemoryKind::device_heap;
    instruction.allocation = &allocation;
    instruction.incomplete = is_tracked ? launch_.writes.incomplete(allocation) : nullptr;
    instruction.may_race = launch_.argument_use.may_race_in(allocation, launch_.launch);
  }

  CheckedLaunch& launch_;
  EvidenceLog log_;
  SiteTable<Instruction> instructions_;
  AccessPatterns patterns_;
  BlockRaces races_;
  UnwrittenReads reads_;
  bool is_next_block_coming_ = false;
};

class MemoryObserver final : public LaunchMemoryChecks, public Observer {
 public:
  MemoryObserver(const Launch& launch, AccessSites& sites, const ArgumentUse& argument_use,
                 WrittenMemory& written, std::unique_ptr<GridRaceMemory>& race_memory)
      : launch_{launch, sites, argument_use, GridWrites(written), GridRaces(race_memory)} {}

  [[nodiscard]] ObservedEvents events() const override {
    return {.accesses = true, .synchronisation = true};
  }
  std::unique_ptr<BlockObserver> observe_blocks() override {
    return std::make_unique<BlockMemoryChecks>(launch_);
  }

  [[nodiscard]] std::vector<Observer*> observers() override { return {this}; }
  MemoryEvidence finish() override {
    launch_.writes.finish();
    launch_.log.add(launch_.races.finish());
    return launch_.log.evidence();
  }

 private:
  CheckedLaunch launch_;
};

}  // namespace

struct MemoryChecks::State {
  WrittenMemory written;
  std::map<const LoadedModule*, AccessSites> sites;
  std::map<const PtxFunction*, ArgumentUse> argument_uses;
  std::unique_ptr<GridRaceMemory> race_memory;
};

MemoryChecks::MemoryChecks() : state_(std::make_unique<State>()) {}
MemoryChecks::~MemoryChecks() = default;

void MemoryChecks::on_write(const Allocation& allocation, std::uint64_t offset,
                            std::uint64_t bytes) {
  if (WrittenBytes* const written = state_->written.of(allocation))
    written->mark(offset, offset + bytes, true);
}

void MemoryChecks::on_copy(const Allocation& to, std::uint64_t to_offset, const Allocation& from,
                           std::uint64_t from_offset, std::uint64_t bytes) {
  WrittenBytes* const target = state_->written.of(to);
  const WrittenBytes* const source = state_->written.of(from);
  if (target == nullptr) return;
  if (source == nullptr) return target->mark(to_offset, to_offset + bytes, true);

  // The stretches are written and unwritten in turn. They are all found first, since the source and
  // the target may overlap. An allocation is smaller than 4 GiB.
  std::vector<std::uint32_t> ends;
  for (std::uint64_t done = 0; done < bytes;) {
    done =
        source->find(from_offset + done, from_offset + bytes, ends.size() % 2 != 0) - from_offset;
    ends.push_back(static_cast<std::uint32_t>(done));
  }
  for (std::size_t index = 0; index < ends.size(); ++index)
    target->mark(to_offset + (index == 0 ? 0 : ends[index - 1]), to_offset + ends[index],
                 index % 2 == 0);
}

void MemoryChecks::on_free(const Allocation& allocation) { state_->written.forget(allocation); }

std::optional<std::uint64_t> MemoryChecks::first_unwritten(const Allocation& allocation,
                                                           std::uint64_t offset,
                                                           std::uint64_t bytes) const {
  const WrittenBytes* const written = state_->written.of(allocation);
  if (written == nullptr) return std::nullopt;
  const std::uint64_t found = written->find(offset, offset + bytes, false);
  return found == offset + bytes ? std::nullopt : std::optional(found);
}

std::unique_ptr<LaunchMemoryChecks> MemoryChecks::check(const LoadedModule& module,
                                                        const Launch& launch) {
  AccessSites& sites = state_->sites.try_emplace(&module, module).first->second;
  const PtxFunction& kernel = module.module().kernel(launch.kernel);
  const ArgumentUse& argument_use =
      state_->argument_uses.try_emplace(&kernel, module.module().ptx(), kernel).first->second;
  return std::make_unique<MemoryObserver>(launch, sites, argument_use, state_->written,
                                          state_->race_memory);
}

}  // namespace warpscope
