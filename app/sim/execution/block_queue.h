// Hands out the blocks of a grid in order. After a failure only a fixed number of later blocks
// start, and no worker gets further ahead than that, so the same blocks run however they are
// spread.
#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "sim/execution/launch_context.h"

namespace warpscope {

class BlockQueue {
 public:
  BlockQueue(const LaunchContext& launch, int workers, std::uint64_t first, std::uint64_t end);

  // Returns nullopt if no block is left, or if the GPU would have no room for one more. A worker
  // with short blocks may reserve up to `wanted` in a row, which its next calls then return.
  std::optional<std::uint64_t> take(int worker, std::uint64_t wanted);
  [[nodiscard]] bool has_reserved(int worker) const {
    return workers_[worker].next < workers_[worker].end;
  }
  // Call it for each block that was taken.
  void finish(int worker);
  // False while another worker is far behind that block.
  [[nodiscard]] bool may_start(int worker, std::uint64_t block);
  // The worker's blocks wait or have finished, so the others need not wait for them.
  void set_idle(int worker);

  void note_failure(std::uint64_t block);
  [[nodiscard]] bool has_failure() const { return first_failure_ != none; }
  [[nodiscard]] bool is_cut_off(std::uint64_t block) const;

  [[nodiscard]] std::uint64_t finished() const;

 private:
  static constexpr std::uint64_t none = UINT64_MAX;
  struct alignas(64) Worker {
    std::atomic<std::uint64_t> block = none;  // at most the number of the block that it runs
    std::atomic<std::uint64_t> finished = 0;
    std::uint64_t horizon = 0;  // it may start the blocks below this one
    // The blocks that it has reserved. They take room on the GPU, like those that have started.
    std::uint64_t next = 0;
    std::uint64_t end = 0;
    std::uint64_t room_to_return = 0;  // of finished blocks
  };

  bool reserve(Worker& worker, std::uint64_t wanted);
  void return_room(Worker& worker);

  alignas(64) std::atomic<std::uint64_t> next_ = 0;
  std::atomic<std::uint64_t> resident_ = 0;
  alignas(64) std::atomic<std::uint64_t> first_failure_ = none;
  std::uint64_t blocks_;
  std::uint64_t max_resident_;
  std::uint64_t max_lead_;
  std::vector<Worker> workers_;
};

}  // namespace warpscope
