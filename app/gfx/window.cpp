#include "gfx/window.h"

#include <GLFW/glfw3.h>

#include <cstdlib>

#include "gfx/gl_objects.h"

namespace warpscope {
namespace {

std::string last_failure() {
  const char* description = nullptr;
  glfwGetError(&description);
  return description != nullptr ? description : "no reason given";
}

Int2 most_of_the_monitor() {
  Int2 area;
  if (GLFWmonitor* monitor = glfwGetPrimaryMonitor()) {
    glfwGetMonitorWorkarea(monitor, nullptr, nullptr, &area.x, &area.y);
  }
  if (area.area() <= 0) return {1280, 720};
  const auto side = [](int available, int least) {
    return std::max(available * 9 / 10, std::min(available, least));
  };
  return {side(area.x, 1280), side(area.y, 720)};
}

}  // namespace

Window::Library::Library() {
#ifdef __linux__
  // GLFW would try Wayland anyway, which complains on standard error.
  const auto is_set = [](const char* name) { return std::getenv(name) && *std::getenv(name); };
  if (!is_set("WAYLAND_DISPLAY")) {
    if (!is_set("DISPLAY")) throw NoDisplay("there is no display");
    glfwInitHint(GLFW_PLATFORM, GLFW_PLATFORM_X11);
  }
#endif
  if (glfwInit() != GLFW_TRUE) throw NoDisplay("there is no display ({})", last_failure());
}

Window::Library::~Library() { glfwTerminate(); }

void Window::Close::operator()(GLFWwindow* window) const { glfwDestroyWindow(window); }

Window::Window(const Options& options) {
  glfwWindowHint(GLFW_CONTEXT_VERSION_MAJOR, 3);
  glfwWindowHint(GLFW_CONTEXT_VERSION_MINOR, 3);
  glfwWindowHint(GLFW_OPENGL_PROFILE, GLFW_OPENGL_CORE_PROFILE);
  glfwWindowHint(GLFW_OPENGL_FORWARD_COMPAT, GLFW_TRUE);
  glfwWindowHint(GLFW_VISIBLE, options.visible ? GLFW_TRUE : GLFW_FALSE);
  glfwWindowHint(GLFW_DEPTH_BITS, 0);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  glfwWindowHintString(GLFW_X11_CLASS_NAME, "Warpscope");
  glfwWindowHintString(GLFW_X11_INSTANCE_NAME, "warpscope");
  const Int2 size = options.size.value_or(most_of_the_monitor());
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
}

Int2 Window::framebuffer_size() const {
  Int2 size;
  glfwGetFramebufferSize(handle(), &size.x, &size.y);
  return {std::max(size.x, 1), std::max(size.y, 1)};
}

}  // namespace warpscope
