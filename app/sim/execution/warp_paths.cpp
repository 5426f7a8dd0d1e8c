#include "sim/execution/warp_paths.h"

#include <ranges>
#include <utility>

namespace warpscope {

void WarpPaths::start(const WarpPath& path) {
  current = {};
  parked_.assign(1, path);
  joins_.clear();
}

bool WarpPaths::resume() {
  for (auto path = parked_.end(); path != parked_.begin();) {
    if ((--path)->state != PathState::ready) continue;
    current = *path;
    parked_.erase(path);
    find_join_run();
    return true;
  }
  return false;
}

JoinPoint* WarpPaths::innermost_join() {
  for (JoinPoint& join : joins_ | std::views::reverse) {
    if ((join.lanes & current.lanes) != 0) return &join;
  }
  return nullptr;
}

void WarpPaths::find_join_run() {
  const JoinPoint* const join = innermost_join();
  join_run_ = join != nullptr && join->frame == current.frame ? join->run : no_run;
}

void WarpPaths::expect_at(RunIndex run) {
  if (run == no_run || run == join_run_ || !has_several_lanes(current.lanes)) return;
  joins_.push_back({current.frame, run, current.lanes});
  join_run_ = run;
}

void WarpPaths::fork(const WarpPath& path) {
  current.lanes &= ~path.lanes;
  if (path.run == join_run_ && path.frame == current.frame && current.lanes != 0) {
    innermost_join()->arrived |= path.lanes;
  } else {
    parked_.push_back(path);
  }
}

void WarpPaths::park(PathState state) {
  parked_.push_back(current);
  parked_.back().state = state;
  current.lanes = 0;
}

void WarpPaths::wait_at_join() {
  JoinPoint& join = *innermost_join();
  join.arrived |= std::exchange(current.lanes, 0);
  leave_join(&join - joins_.data(), 0);
}

// Opens the join if that leaves no lane to wait for.
void WarpPaths::leave_join(std::size_t index, LaneMask lanes) {
  JoinPoint& join = joins_[index];
  join.lanes &= ~lanes;
  if (join.arrived != join.lanes) return;
  if (join.lanes != 0) parked_.push_back({join.frame, join.run, join.lanes});
  joins_.erase(joins_.begin() + static_cast<std::ptrdiff_t>(index));
}

void WarpPaths::return_to(CallFrame* caller, RunIndex run) {
  for (std::size_t index = joins_.size(); index-- > 0;) {
    if ((joins_[index].lanes & current.lanes) == 0) continue;
    if (joins_[index].frame != current.frame) break;
    leave_join(index, current.lanes);
  }
  current.frame = caller;
  current.run = run;
  find_join_run();
}

void WarpPaths::remove(LaneMask lanes) {
  current.lanes &= ~lanes;
  for (std::size_t index = joins_.size(); index-- > 0;) leave_join(index, lanes);
}

void WarpPaths::wake(LaneMask lanes) {
  for (std::size_t index = parked_.size(); index-- > 0;) {
    WarpPath& path = parked_[index];
    const WarpPath woken{path.frame, path.run, path.lanes & lanes};
    if (woken.lanes == path.lanes) {
      path = woken;
    } else if (woken.lanes != 0) {
      path.lanes &= ~lanes;
      parked_.push_back(woken);
    }
  }
  if (parked_.size() > 1) merge_ready_paths();
}

void WarpPaths::merge_ready_paths() {
  for (std::size_t later = parked_.size(); later-- > 1;) {
    const WarpPath path = parked_[later];
    const auto same = std::ranges::find_if(parked_, [&](const WarpPath& other) {
      return other.state == PathState::ready && other.frame == path.frame && other.run == path.run;
    });
    if (path.state != PathState::ready || &*same == &parked_[later]) continue;
    const LaneMask merged = same->lanes |= path.lanes;
    parked_.erase(parked_.begin() + static_cast<std::ptrdiff_t>(later));
    // A path belongs to a join as a whole or not at all.
    for (std::size_t index = joins_.size(); index-- > 0;) {
      if ((merged & ~joins_[index].lanes) != 0) leave_join(index, merged);
    }
  }
}

void WarpPaths::wake_yielded() {
  for (WarpPath& path : parked_) {
    if (path.state == PathState::yielded) path.state = PathState::ready;
  }
}

bool WarpPaths::release_join(LaneMask lanes) {
  for (JoinPoint& join : joins_ | std::views::reverse) {
    if ((join.arrived & lanes) == 0) continue;
    parked_.push_back({join.frame, join.run, join.arrived});
    join.lanes &= ~std::exchange(join.arrived, 0);
    return true;
  }
  return false;
}

LaneMask WarpPaths::lanes_in_state(PathState state) const {
  LaneMask lanes = 0;
  for (const WarpPath& path : parked_) lanes |= path.state == state ? path.lanes : 0;
  return lanes;
}

}  // namespace warpscope
