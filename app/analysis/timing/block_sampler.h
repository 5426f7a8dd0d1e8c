// Follows a sample of a launch's blocks closely, and ignores the others. The sample depends only on
// the grid, so the result is the same on any number of cores.
#pragma once

#include "analysis/timing/block_profile.h"

namespace warpscope {

struct LaunchProfile {
  Residency residency;
  std::uint64_t blocks = 0;
  // They are spread evenly over the grid, in order. Some are missing if the launch ended early.
  std::vector<BlockProfile> samples;
  bool is_whole_launch = true;  // all the other blocks ran too
  // The blocks that follow the sample with the number `anchor`, along x and y.
  std::uint64_t anchor = 0;
  std::vector<BlockProfile> neighbours;
};

class BlockSampler final : public Observer {
 public:
  // `code` must outlive it.
  BlockSampler(TimedCode& code, const Launch& launch, const KernelAttributes& kernel);

  [[nodiscard]] ObservedEvents events() const override;
  std::unique_ptr<BlockObserver> observe_blocks() override;

  // The numbers of the blocks that it follows. However many are taken from the front, they are
  // spread over the grid.
  [[nodiscard]] std::vector<std::uint64_t> blocks_by_importance() const;
  // Call it once, after the launch.
  LaunchProfile take_profile();

 private:
  TimedCode& code_;
  LaunchProfile profile_;
  std::vector<std::uint64_t> sampled_;
  std::vector<std::uint64_t> followed_;
  std::vector<std::optional<BlockProfile>> results_;  // for each of followed_
};

}  // namespace warpscope
