#include "gfx/window.h"

#include <GLFW/glfw3.h>

#include <algorithm>
#include <cmath>
#include <cstdlib>

#include "gfx/gl_objects.h"
#include "platform/operating_system.h"

namespace warpscope {
namespace {

std::string last_failure() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

bool is_wayland() { return glfwGetPlatform() == GLFW_PLATFORM_WAYLAND; }

// The part of the primary monitor that a window may cover, in the units of a window's size.
Region work_area() {
  Region area;
  GLFWmonitor* const monitor = glfwGetPrimaryMonitor();
  if (monitor == nullptr) return area;
  glfwGetMonitorWorkarea(monitor, &area.origin.x, &area.origin.y, &area.size.x, &area.size.y);
  if (is_wayland()) {
    // The area is in pixels there. A scale such as 1.25 is rounded up, so this is a lower bound.
    float scale = 1;
    glfwGetMonitorContentScale(monitor, &scale, nullptr);
    const int whole_scale = std::max(static_cast<int>(scale), 1);
    area.size = {area.size.x / whole_scale, area.size.y / whole_scale};
  }
  return area;
}

// Other systems apply the display's scale to a window's size themselves.
Int2 scaled_on_windows(Int2 size, float scale) {
  if (operating_system() != OperatingSystem::windows) return size;
  const auto scaled = [&](int side) {
    return static_cast<int>(std::lround(static_cast<float>(side) * scale));
  };
  return {scaled(size.x), scaled(size.y)};
}

// A saved size may come from a larger monitor than this one.
Int2 size_on_the_monitor(std::optional<Int2> wanted) {
  const Int2 area = work_area().size;
  if (area.area() <= 0) return wanted.value_or(Int2{1280, 720});
  float scale = 1;
  glfwGetMonitorContentScale(glfwGetPrimaryMonitor(), &scale, nullptr);
  const Int2 size = scaled_on_windows(wanted.value_or(Int2{1280, 720}), scale);
  if (wanted) return {std::min(size.x, area.x), std::min(size.y, area.y)};
  const auto side = [](int available, int min) {
    return std::max(available * 9 / 10, std::min(available, min));
  };
  return {side(area.x, size.x), side(area.y, size.y)};
}

// Centres the window with its frame. The size comes last, since a move can scale the window.
void centre_on_the_monitor(GLFWwindow* window, Int2 size) {
  const Region area = work_area();
  if (area.size.area() <= 0) return;
  glfwSetWindowPos(window, area.origin.x, area.origin.y);
  glfwSetWindowSize(window, size.x, size.y);
  Int2 before;
  Int2 after;
  glfwGetWindowFrameSize(window, &before.x, &before.y, &after.x, &after.y);
  const Int2 space{area.size.x - before.x - after.x, area.size.y - before.y - after.y};
  size = {std::min(size.x, space.x), std::min(size.y, space.y)};
  glfwSetWindowSize(window, size.x, size.y);
  glfwSetWindowPos(window, area.origin.x + before.x + (space.x - size.x) / 2,
                   area.origin.y + before.y + (space.y - size.y) / 2);
}

std::string_view session_variable(const char* name) {
  const char* const value = std::getenv(name);
  return value != nullptr ? value : "";
}

// GLFW's own choice would try a Wayland that is not there, which complains on standard error.
std::vector<int> platforms_to_try() {
  if (glfwPlatformSupported(GLFW_PLATFORM_X11) == GLFW_FALSE) return {GLFW_ANY_PLATFORM};
  std::vector<int> platforms;
  if (!session_variable("WAYLAND_DISPLAY").empty()) platforms.push_back(GLFW_PLATFORM_WAYLAND);
  if (!session_variable("DISPLAY").empty()) platforms.push_back(GLFW_PLATFORM_X11);
  // GLFW has no input methods on Wayland, so a desktop that has one gets XWayland.
  const std::string_view input_method = session_variable("XMODIFIERS");
  if (!input_method.empty() && input_method != "@im=none") std::ranges::reverse(platforms);
  return platforms;
}

}  // namespace

Window::Library::Library() {
  const std::vector<int> platforms = platforms_to_try();
  if (platforms.empty()) throw NoDisplay("there is no display");
  for (const int platform : platforms) {
    glfwInitHint(GLFW_PLATFORM, platform);
    if (glfwInit() == GLFW_TRUE) return;
  }
  throw NoDisplay("there is no display ({})", last_failure());
}

Window::Library::~Library() { glfwTerminate(); }

Window::Window(const Options& options)
    : library_(std::in_place), window_(nullptr, glfwDestroyWindow) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, GLFW_FALSE);
  // The projector must keep its picture while the lecturer clicks on another screen.
  glfwWindowHint(GLFW_AUTO_ICONIFY, GLFW_FALSE);
  glfwWindowHintString(GLFW_WAYLAND_APP_ID, "warpscope");
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Warpscope");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "warpscope");
  const Int2 size = size_on_the_monitor(options.size);
  // Only a Wayland desktop itself knows which monitor the window gets, and how much fits there.
  glfwWindowHint(GLFW_MAXIMIZED, is_wayland() && options.size != size ? GLFW_TRUE : GLFW_FALSE);
  // Windows measures in pixels, so a window must grow on a monitor with a larger scale. The
  // interface follows the window's size. Windows also leaves it to us to keep it on the screen.
  const bool has_window_manager = is_wayland() || glfwGetPlatform() == GLFW_PLATFORM_X11;
  glfwWindowHint(GLFW_SCALE_TO_MONITOR, has_window_manager ? GLFW_FALSE : GLFW_TRUE);
  window_.reset(glfwCreateWindow(size.x, size.y, "Warpscope", nullptr, nullptr));
  if (!window_) {
    throw Error(
        "could not open a window with OpenGL 3.3 ({}); update the graphics driver or install "
        "Mesa. `warpscope screenshot` needs no window",
        last_failure());
  }
  glfwMakeContextCurrent(handle());
  gl::load_functions(reinterpret_cast<GLADloadproc>(glfwGetProcAddress));
  glfwSwapInterval(1);
  if (!has_window_manager) centre_on_the_monitor(handle(), size);
  if (options.visible) glfwShowWindow(handle());
}

// The first window's other hints still hold.
Window::Window(const std::string& title, const std::optional<Monitor>& monitor)
    : window_(nullptr, glfwDestroyWindow) {
  const Int2 size = size_on_the_monitor(Int2{880, 500});
  glfwWindowHint(GLFW_VISIBLE, GLFW_TRUE);
  glfwWindowHint(GLFW_MAXIMIZED, GLFW_FALSE);
  glfwWindowHint(GLFW_SCALE_TO_MONITOR,
                 operating_system() != OperatingSystem::windows ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_POSITION_X,
                 monitor ? monitor->area.origin.x : static_cast<int>(GLFW_ANY_POSITION));
  glfwWindowHint(GLFW_POSITION_Y,
                 monitor ? monitor->area.origin.y : static_cast<int>(GLFW_ANY_POSITION));
  window_.reset(glfwCreateWindow(size.x, size.y, title.c_str(), nullptr, nullptr));
  if (!window_) throw Error("could not open a second window ({})", last_failure());
  glfwMakeContextCurrent(handle());
  // If both windows waited for their monitors, each frame would take twice as long.
  glfwSwapInterval(0);
  if (monitor) fill_monitor(*monitor);
}

void Window::fill_monitor(const Monitor& monitor) {
  before_full_screen_ = windowed_place();
  if (monitor.handle == glfwGetWindowMonitor(handle())) return;
  // Some window managers fill the monitor that the window is on, whichever one is asked for.
  if (!is_wayland()) {
    const auto [corner, size] = monitor.area;
    glfwSetWindowMonitor(handle(), nullptr, corner.x + size.x / 4, corner.y + size.y / 4,
                         size.x / 2, size.y / 2, GLFW_DONT_CARE);
  }
  // Keeps the monitor's video mode, so that a projector does not lose its signal.
  if (const GLFWvidmode* mode = glfwGetVideoMode(monitor.handle)) {
    glfwSetWindowMonitor(handle(), monitor.handle, 0, 0, mode->width, mode->height,
                         mode->refreshRate);
  }
}

void Window::leave_full_screen() {
  if (const std::optional<Region> place = std::exchange(before_full_screen_, std::nullopt)) {
    glfwSetWindowMonitor(handle(), nullptr, place->origin.x, place->origin.y, place->size.x,
                         place->size.y, GLFW_DONT_CARE);
    // Windows scales a window that returns to a monitor with another scale.
    glfwSetWindowSize(handle(), place->size.x, place->size.y);
  }
}

Region Window::windowed_place() const {
  if (before_full_screen_) return *before_full_screen_;
  Region place;
  glfwGetWindowPos(handle(), &place.origin.x, &place.origin.y);
  glfwGetWindowSize(handle(), &place.size.x, &place.size.y);
  return {place.origin, {std::max(place.size.x, 1), std::max(place.size.y, 1)}};
}

Int2 Window::unscaled_size() const {
  float scale = 1;
  glfwGetWindowContentScale(handle(), &scale, nullptr);
  return scaled_on_windows(windowed_place().size, 1 / scale);
}

Int2 Window::framebuffer_size() const {
  Int2 size;
  glfwGetFramebufferSize(handle(), &size.x, &size.y);
  return {std::max(size.x, 1), std::max(size.y, 1)};
}

}  // namespace warpscope
