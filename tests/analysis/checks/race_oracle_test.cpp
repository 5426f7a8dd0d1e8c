// Feeds random events to the race check, and to a checker that keeps a whole vector clock for every
// thread and compares every access with every earlier one.
#include <gtest/gtest.h>

#include <random>
#include <set>

#include "analysis/memory_checks.h"
#include "ptx/parser.h"
#include "sim/execution/shape_table.h"

namespace warpscope::testing {
namespace {

constexpr int oracle_blocks = 3;
constexpr int oracle_warps = 3;
constexpr int oracle_block_threads = oracle_warps * warp_size;
constexpr int oracle_threads = oracle_blocks * oracle_block_threads;
constexpr std::uint32_t oracle_bytes = 512;

// The events need instructions to name, but nothing is run.
class IdleModule final : public LoadedModule {
 public:
  IdleModule() {
    for (const PtxInstruction& instruction : module_.kernel("k").body)
      instructions_.push_back(&instruction);
  }
  [[nodiscard]] const Module& module() const override { return module_; }
  [[nodiscard]] std::span<const PtxInstruction* const> instructions() const override {
    return instructions_;
  }
  [[nodiscard]] const Allocation* variable(std::string_view) const override { return nullptr; }
  [[nodiscard]] std::uint32_t static_shared_bytes(std::string_view) const override { return 0; }

 private:
  Module module_{
      parse_ptx(".version 8.0\n.target sm_75\n.address_size 64\n.entry k() { trap; exit; ret; }")};
  std::vector<const PtxInstruction*> instructions_;
};

class PlainRaceChecker {
 public:
  using Clock = std::vector<int>;

  PlainRaceChecker() {
    for (int thread = 0; thread < oracle_threads; ++thread) clocks_[thread][thread] = 1;
  }

  void meet(const std::vector<int>& threads) {
    Clock all(oracle_threads);
    for (const int thread : threads) join(all, clocks_[thread]);
    for (const int thread : threads) {
      clocks_[thread] = all;
      ++clocks_[thread][thread];
    }
  }
  void release(int thread, int flag) {
    join(flags_.try_emplace(flag, oracle_threads).first->second, clocks_[thread]);
    ++clocks_[thread][thread];
  }
  void acquire(int thread, int flag) {
    if (flags_.contains(flag)) join(clocks_[thread], flags_[flag]);
  }

  // The threads whose accesses to this byte race with this one.
  std::set<int> racing_threads(int thread, int byte, AccessKind kind) {
    std::set<int> threads;
    for (const Access& earlier : accesses_[byte])
      if ((kind != earlier.kind || kind == AccessKind::write) &&
          earlier.time > clocks_[thread][earlier.thread])
        threads.insert(earlier.thread);
    return threads;
  }
  void add(int thread, int byte, AccessKind kind) {
    accesses_[byte].push_back({thread, clocks_[thread][thread], kind});
  }

 private:
  struct Access {
    int thread;
    int time;
    AccessKind kind;
  };

  static void join(Clock& clock, const Clock& other) {
    int* const times = clock.data();
    const int* const others = other.data();
    for (int thread = 0; thread < oracle_threads; ++thread)
      if (others[thread] > times[thread]) times[thread] = others[thread];
  }

  std::vector<Clock> clocks_{oracle_threads, Clock(oracle_threads)};
  std::map<int, Clock> flags_;
  std::map<int, std::vector<Access>> accesses_;
};

// Three blocks that run at once. Their accesses are free of races until one is asked for.
class RandomAccessProgram {
 public:
  RandomAccessProgram(const LoadedModule& module, unsigned seed)
      : random_(seed),
        is_irregular_(seed % 2 == 0),
        has_flags_(seed % 4 == 0),
        has_one_block_(seed % 3 == 0),
        checked_(
            checks_.check(module, {"k", {oracle_blocks, 1, 1}, {oracle_block_threads, 1, 1}})) {
    for (int block = 0; block < oracle_blocks; ++block) {
      blocks_.push_back(checked_->observers().at(0)->observe_blocks());
      blocks_[block]->begin_block(block);
      // The check keeps every reader only from a block's first irregular synchronisation on.
      if (is_irregular_) blocks_[block]->on_warp_sync({.lanes = 1}, true);
    }
  }

  void step() {
    const int block = any_block();
    const int choice = below(has_flags_ ? 26 : is_irregular_ ? 21 : 18);
    if (choice < 15) return access(block, false);
    if (choice == 15) return barrier(block, 0b111);
    if (choice < 18) return warp_sync(block, all_lanes);
    if (choice < 20) return warp_sync(block, any_lanes());
    if (choice == 20) return barrier(block, 1 + below(6));
    use_flag(block);
  }

  // Adds one thread's access that races, and returns the threads that it races with and itself.
  std::set<int> add_race() {
    while (racing_.empty()) {
      access(any_block(), false);  // after a barrier there may be nothing to race with
      access(any_block(), true);
    }
    return racing_;
  }

  MemoryEvidence finish() {
    for (const auto& block : blocks_) block->end_block();
    blocks_.clear();
    return checked_->finish();
  }

 private:
  int below(int limit) { return static_cast<int>(random_() % limit); }
  int any_block() { return has_one_block_ ? 1 : below(oracle_blocks); }
  LaneMask any_lanes() { return static_cast<LaneMask>(random_()) | LaneMask{1} << below(32); }
  static int thread_of(int block, int warp, int lane) {
    return block * oracle_block_threads + warp * warp_size + lane;
  }

  void access(int block, bool must_race) {
    // After a fence any atomic passes a clock on, which the plain checker does only for flags.
    const auto kind =
        static_cast<AccessKind>(std::array{0, 0, 0, 1, 1, 2}[below(has_flags_ ? 5 : 6)]);
    const bool is_shared = below(2) == 0;
    const int bytes = 1 << below(5);
    const int elements = static_cast<int>(oracle_bytes) / bytes;
    const int first = below(elements);
    const int stride = std::array{0, 1, 1, 1, 2, 3, elements - 1, 8, 33}[below(9)];
    const int row = std::array{32, 32, 16, 8}[below(4)];
    const int sharers = std::array{1, 1, 2, 16}[below(4)];
    const int warp = below(oracle_warps);
    const LaneMask wanted = must_race ? 1U << below(32) : below(3) == 0 ? any_lanes() : all_lanes;

    Lanes<std::uint32_t> offsets{};
    LaneMask lanes = 0;
    for_each_lane(wanted, [&](int lane) {
      const int offset = (first + lane % row / sharers * stride) % elements * bytes;
      const int start = offset + (is_shared ? (block + 1) * static_cast<int>(oracle_bytes) : 0);
      const int thread = thread_of(block, warp, lane);
      std::set<int> racing;
      for (int byte = start; byte < start + bytes; ++byte)
        racing.merge(plain_.racing_threads(thread, byte, kind));
      if (racing.empty() == must_race) return;
      if (must_race) (racing_ = racing).insert(thread);
      for (int byte = start; byte < start + bytes; ++byte) plain_.add(thread, byte, kind);
      offsets[lane] = offset;
      lanes |= 1U << lane;
    });
    if (lanes == 0) return;
    const std::array<std::byte, 512> values{};
    blocks_[block]->on_access(
        {.at = {warp, lanes, static_cast<InstructionId>(below(2))},
         .allocation = is_shared ? &shared_ : &global_,
         .offsets = &offsets,
         .bytes = static_cast<std::uint32_t>(bytes),
         .kind = kind,
         .order = kind == AccessKind::atomic ? MemoryOrder::relaxed : MemoryOrder::weak,
         .values = values.data(),
         .shape = &shapes_.find(offsets, lanes, bytes)});
  }

  void barrier(int block, int warps) {
    std::vector<WarpAt> arrivals;
    std::vector<int> threads;
    for_each_lane(warps, [&](int warp) {
      arrivals.push_back({warp, all_lanes});
      for (int lane = 0; lane < warp_size; ++lane) threads.push_back(thread_of(block, warp, lane));
    });
    plain_.meet(threads);
    blocks_[block]->on_barrier(arrivals, arrivals.size() == oracle_warps);
  }

  void warp_sync(int block, LaneMask lanes) {
    const int warp = below(oracle_warps);
    std::vector<int> threads;
    for_each_lane(lanes, [&](int lane) { threads.push_back(thread_of(block, warp, lane)); });
    plain_.meet(threads);
    blocks_[block]->on_warp_sync({warp, lanes}, true);
  }

  void use_flag(int block) {
    const int warp = below(oracle_warps);
    const int lane = below(2);
    const int flag = below(2);
    const bool releases = below(2) == 0;
    if (releases)
      plain_.release(thread_of(block, warp, lane), flag);
    else
      plain_.acquire(thread_of(block, warp, lane), flag);
    Lanes<std::uint32_t> offsets{};
    offsets[lane] = 4 * flag;
    const WarpAt at{warp, 1U << lane, 2};
    blocks_[block]->on_access({.at = at,
                               .allocation = &flags_,
                               .offsets = &offsets,
                               .bytes = 4,
                               .kind = releases ? AccessKind::write : AccessKind::read,
                               .order = releases ? MemoryOrder::release : MemoryOrder::acquire,
                               .shape = &shapes_.find(offsets, at.lanes, 4)});
    blocks_[block]->on_warp_sync(at, true);  // shows that the access has taken place
  }

  std::mt19937 random_;
  bool is_irregular_;
  bool has_flags_;
  bool has_one_block_;
  Allocation global_{.address = 1 << 20, .bytes = oracle_bytes, .kind = MemoryKind::variable};
  Allocation flags_{.address = 2 << 20, .bytes = 8, .kind = MemoryKind::variable, .id = 1};
  Allocation shared_{.address = (3 << 20) + 48, .bytes = oracle_bytes, .kind = MemoryKind::shared};
  ShapeTable shapes_;
  PlainRaceChecker plain_;
  std::set<int> racing_;
  MemoryChecks checks_;
  std::unique_ptr<LaunchMemoryChecks> checked_;
  std::vector<std::unique_ptr<BlockObserver>> blocks_;
};

TEST(RaceOracle, RandomProgramsRaceExactlyWhenThePlainCheckerSaysSo) {
  const IdleModule module;
  for (unsigned seed = 0; seed < 240; ++seed) {
    SCOPED_TRACE(seed);
    RandomAccessProgram program(module, seed);
    for (unsigned step = 0; step < 20 + seed % 50; ++step) program.step();
    const std::set<int> racing = seed % 5 == 0 ? std::set<int>() : program.add_race();
    const std::vector<RaceEvidence> races = program.finish().races;
    EXPECT_EQ(races.empty(), racing.empty());
    for (const RaceEvidence& race : races)
      for (const ThreadAccess& access : {race.first, race.second})
        EXPECT_TRUE(
            racing.contains(static_cast<int>(access.block) * oracle_block_threads + access.thread));
  }
}

}  // namespace
}  // namespace warpscope::testing
