// Remembers the latest valid access through each operand, since the next one usually has the same
// array and shape. Where the observers need only the number of such repeats, it counts them.
#pragma once

#include <array>
#include <memory>
#include <vector>

#include "sim/observer.h"
#include "sim/transfers/lane_transfers.h"

namespace warpscope {

class OperandAccess;

struct RecentAccess {
  enum class Report : std::uint8_t { undecided, each, count };

  ExpectedAddresses expected;
  const OperandAccess* operand = nullptr;
  Report report = Report::undecided;  // of its repeats in this block
  bool is_listed = false;             // among those that have decided
  MemoryAccess event;                 // kept, because little of it changes
};

class RecentAccesses {
 public:
  using Observers = std::span<BlockObserver* const>;

  // Null unless the latest access through the operand had these lanes.
  [[nodiscard]] RecentAccess* find(const OperandAccess* operand, std::uint32_t operand_number,
                                   LaneMask lanes) const {
    RecentAccess* const recent = slots_[operand_number % slots_.size()].get();
    const bool is_same =
        recent != nullptr && recent->operand == operand && recent->expected.shape.lanes == lanes;
    return is_same ? recent : nullptr;
  }
  // Makes the event the operand's latest. `origin` is the operand's value for the offset 0.
  void replace(const OperandAccess* operand, std::uint32_t operand_number,
               const MemoryAccess& event, std::byte* memory, std::uint64_t origin,
               Observers observers);
  // Asks the observers how they want its repeats.
  void decide_report(RecentAccess& recent, Observers observers);

  // Every recent event points to these.
  [[nodiscard]] Lanes<std::uint32_t>& offsets() { return offsets_; }

  void begin_launch();
  // Tells the observers the counts.
  void end_block(Observers observers);

 private:
  void report_counts(RecentAccess& recent, Observers observers);

  Lanes<std::uint32_t> offsets_{};
  std::array<std::unique_ptr<RecentAccess>, 256> slots_;
  std::vector<RecentAccess*> decided_;
};

}  // namespace warpscope
