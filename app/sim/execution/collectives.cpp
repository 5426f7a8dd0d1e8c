#include "sim/execution/collectives.h"

#include "sim/execution/running_block.h"

namespace warpscope {
namespace {

const Lanes<LaneMask>& masks_of(const WarpPath& path) {
  return lanes_in<LaneMask>(path.frame->registers(), path.collective->mask);
}

// The union of the masks of some of a path's lanes.
LaneMask lanes_named_by(const WarpPath& path, LaneMask lanes) {
  if (!path.collective->has_mask) return lanes;
  const Lanes<LaneMask>& masks = masks_of(path);
  LaneMask named = 0;
  if (lanes == all_lanes) {
    for (const LaneMask mask : masks) named |= mask;
  } else {
    for_each_lane(lanes, [&](int lane) { named |= masks[lane]; });
  }
  return named;
}

// Calls `visit` with each mask that these lanes of a path give, and with the lanes that give it.
template <class Visit>
void for_each_mask(const WarpPath& path, LaneMask lanes, Visit visit) {
  if (!path.collective->has_mask) return visit(lanes, lanes);
  const Lanes<LaneMask>& masks = masks_of(path);
  while (lanes != 0) {
    const LaneMask mask = masks[std::countr_zero(lanes)];
    const LaneMask same = lanes & lanes_where([&](int lane) { return masks[lane] == mask; });
    visit(mask, same);
    lanes &= ~same;
  }
}

// Tells the observers of one path's part in a meeting of the lanes `met`.
void report_meeting(RunningWarp& warp, const WarpPath& path, LaneMask met, LaneMask& reported) {
  for_each_mask(path, path.lanes & met, [&](LaneMask mask, LaneMask lanes) {
    if ((lanes & ~mask) != 0) warp.report({FaultKind::lane_not_in_mask, warp.at(lanes & ~mask)});
    LaneMask missing = mask & warp.live() & ~met;
    if ((mask & warp.exited()) != 0)
      missing |= mask & warp.lanes_that_went_past(kernel_run_of(path));
    if (missing != 0) warp.report({FaultKind::missing_lanes, warp.at(lanes), missing});

    const LaneMask group = mask & met;
    if ((group & ~reported) == 0) return;
    reported |= group;
    for (BlockObserver* observer : warp.block().observers().synchronisation) {
      observer->on_warp_sync(warp.at(group), path.collective->exchange == nullptr);
    }
  });
}

// The lanes that wait at a collective of the same kind as this path's.
LaneMask lanes_waiting_with(const WarpPaths& paths, const WarpPath& path) {
  LaneMask lanes = 0;
  for (const WarpPath& other : paths.parked()) {
    if (other.state == PathState::at_collective &&
        other.collective->exchange == path.collective->exchange) {
      lanes |= other.lanes;
    }
  }
  return lanes;
}

// Drops lanes that wait for a lane outside the set, until none does.
LaneMask lanes_with_none_missing(RunningWarp& warp, LaneMask lanes) {
  for (LaneMask before = 0; before != lanes;) {
    before = lanes;
    for (const WarpPath& path : warp.paths().parked()) {
      if ((path.lanes & lanes) == 0) continue;
      for_each_mask(path, path.lanes & lanes, [&](LaneMask mask, LaneMask giving) {
        if ((mask & warp.live() & ~lanes) != 0) lanes &= ~giving;
      });
    }
  }
  return lanes;
}

void finish_collective(RunningWarp& warp, LaneMask lanes) {
  std::vector<CollectivePart> parts;
  LaneMask reported = 0;
  for (const WarpPath& path : warp.paths().parked()) {
    if ((path.lanes & lanes) == 0) continue;
    warp.look_at(path);
    report_meeting(warp, path, lanes, reported);
    parts.push_back({path.collective, path.frame->registers(), path.lanes & lanes});
  }
  if (const auto exchange = parts.front().instruction->exchange) exchange(parts, lanes);
  warp.paths().wake(lanes);
}

}  // namespace

void arrive_at_collective(RunningWarp& warp, const WarpCollective& collective) {
  WarpPath& path = warp.paths().current;
  path.collective = &collective;
  if (path.lanes != warp.live() &&
      (lanes_named_by(path, path.lanes) & warp.live() & ~path.lanes) != 0) {
    return warp.paths().park(PathState::at_collective);
  }
  LaneMask reported = 0;
  report_meeting(warp, path, path.lanes, reported);
  const CollectivePart part{&collective, warp.registers(), path.lanes};
  if (collective.exchange != nullptr) collective.exchange({&part, 1}, path.lanes);
}

bool finish_complete_collectives(RunningWarp& warp) {
  for (const WarpPath& path : warp.paths().parked()) {
    if (path.state != PathState::at_collective) continue;
    const LaneMask lanes = lanes_with_none_missing(warp, lanes_waiting_with(warp.paths(), path));
    if (lanes == 0) continue;
    finish_collective(warp, lanes);
    return true;
  }
  return false;
}

void finish_incomplete_collective(RunningWarp& warp) {
  const auto path =
      std::ranges::find(warp.paths().parked(), PathState::at_collective, &WarpPath::state);
  finish_collective(warp, lanes_waiting_with(warp.paths(), *path));
}

}  // namespace warpscope
