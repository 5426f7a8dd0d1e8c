#include "gfx/monitors.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <tuple>

namespace warpscope {
namespace {

// A monitor that mirrors another has the same place on the desktop.
bool overlap(Region first, Region second) {
  const Region moved{{first.origin.x - second.origin.x, first.origin.y - second.origin.y},
                     first.size};
  return moved.clipped_to(second.size).size.area() > 0;
}

bool is_built_in(const Monitor& monitor) {
  return monitor.name.starts_with("eDP") || monitor.name.starts_with("LVDS") ||
         monitor.name.starts_with("DSI");
}

}  // namespace

void put_built_in_first(std::span<Monitor> monitors) {
  std::ranges::stable_partition(monitors, is_built_in);
}

void put_side_by_side(std::span<Monitor> monitors) {
  const std::vector<Monitor> reported(monitors.begin(), monitors.end());
  int right = 0;
  for (std::size_t index = 0; index < monitors.size(); ++index) {
    const auto twin = static_cast<std::size_t>(
        std::ranges::find(reported, reported[index].area, &Monitor::area) - reported.begin());
    monitors[index].area.origin = twin < index ? monitors[twin].area.origin : Int2{right, 0};
    right += monitors[index].area.size.x;
  }
}

std::vector<Monitor> connected_monitors() {
  int count = 0;
  GLFWmonitor* const* const first = glfwGetMonitors(&count);
  std::vector<Monitor> monitors;
  for (GLFWmonitor* handle : std::span(first, static_cast<std::size_t>(count))) {
    // A monitor that is being unplugged has no mode.
    const GLFWvidmode* const mode = glfwGetVideoMode(handle);
    if (mode == nullptr || mode->width <= 0) continue;
    Monitor monitor{glfwGetMonitorName(handle), {{}, {mode->width, mode->height}}, handle};
    glfwGetMonitorPos(handle, &monitor.area.origin.x, &monitor.area.origin.y);
    // Windows gives many monitors the same name.
    if (std::ranges::count(monitors, monitor.name, &Monitor::name) > 0)
      monitor.name += " " + std::to_string(monitors.size() + 1);
    monitors.push_back(std::move(monitor));
  }
  put_built_in_first(monitors);
  if (glfwGetPlatform() == GLFW_PLATFORM_WAYLAND) put_side_by_side(monitors);
  return monitors;
}

MonitorRoles choose_monitors(std::span<const Monitor> monitors, const std::string& wanted,
                             Region window) {
  if (monitors.empty()) return {};
  const Region middle{{window.origin.x + window.size.x / 2, window.origin.y + window.size.y / 2},
                      {1, 1}};
  const Monitor& audience = *std::ranges::max_element(monitors, {}, [&](const Monitor& monitor) {
    return std::tuple(monitor.name == wanted, !overlap(monitor.area, monitors[0].area),
                      overlap(monitor.area, middle), !is_built_in(monitor));
  });
  const auto speaker = std::ranges::find_if(
      monitors, [&](const Monitor& monitor) { return !overlap(monitor.area, audience.area); });
  return {audience, speaker == monitors.end() ? std::nullopt : std::optional(*speaker)};
}

}  // namespace warpscope
