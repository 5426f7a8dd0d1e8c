// The monitors, and which of them the audience and the speaker see.
#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "base/geometry.h"

struct GLFWmonitor;

namespace warpscope {

struct Monitor {
  std::string name;
  Region area;                    // on the desktop
  GLFWmonitor* handle = nullptr;  // valid until the next events are read

  bool operator==(const Monitor&) const = default;
};

// A laptop's own screen comes first, or else the primary monitor. A Window must exist.
std::vector<Monitor> connected_monitors();

// XWayland often has no primary monitor and Wayland never has one, so this goes by the connector.
void put_built_in_first(std::span<Monitor> monitors);

// Wayland gives sizes in pixels, but positions in scaled units or not at all. This puts the
// monitors in a row, where only those that had the same area still mirror each other.
void put_side_by_side(std::span<Monitor> monitors);

struct MonitorRoles {
  std::optional<Monitor> audience;
  std::optional<Monitor> speaker;  // empty if every monitor shows what the audience sees
};

// The audience gets the monitor named `wanted`. If there is none, it gets one that is not the
// first monitor, which is usually the speaker's laptop: if possible, the one under the window.
MonitorRoles choose_monitors(std::span<const Monitor> monitors, const std::string& wanted,
                             Region window);

}  // namespace warpscope
