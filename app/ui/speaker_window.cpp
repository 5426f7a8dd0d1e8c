#include "ui/speaker_window.h"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include "ui/glfw_input.h"
#include "ui/speaker_view.h"

namespace warpscope {
namespace {

// Makes a window's two contexts current until the end of the scope. Both may be null.
class WindowScope {
 public:
  WindowScope(GLFWwindow* window, ImGuiContext* context) : imgui_(context) {
    glfwMakeContextCurrent(window);
  }
  WindowScope(const WindowScope&) = delete;
  WindowScope& operator=(const WindowScope&) = delete;
  ~WindowScope() { glfwMakeContextCurrent(outer_); }

 private:
  GLFWwindow* outer_ = glfwGetCurrentContext();
  ImGuiScope imgui_;
};

}  // namespace

struct SpeakerWindow::Parts {
  Parts(const std::string& title, const std::optional<Monitor>& monitor) : window(title, monitor) {}

  Window window;
  SpeakerView view;
  GlfwInput input{window};
  ImU32 last_event = 0;  // that forward_keys() has seen; ImGui may keep one for several frames
};

SpeakerWindow::SpeakerWindow(const std::string& title, std::optional<Monitor> monitor)
    : monitor_(std::move(monitor)) {
  const WindowScope scope(nullptr, nullptr);
  parts_ = std::make_unique<Parts>(title, monitor_);
}

SpeakerWindow::~SpeakerWindow() {
  // The key that closed this window will be released where ImGui does not see it.
  ImGui::GetIO().ClearInputKeys();
  const WindowScope scope(parts_->window.handle(), parts_->view.context());
  parts_.reset();
}

bool SpeakerWindow::was_closed() const {
  return glfwWindowShouldClose(parts_->window.handle()) != 0;
}

bool SpeakerWindow::has_input() const { return !parts_->view.context()->InputEventsQueue.empty(); }

void SpeakerWindow::forward_keys() {
  ImGuiIO& main_input = ImGui::GetIO();
  for (const ImGuiInputEvent& event : parts_->view.context()->InputEventsQueue) {
    if (event.EventId <= parts_->last_event) continue;
    parts_->last_event = event.EventId;
    if (event.Type == ImGuiInputEventType_Key)
      main_input.AddKeyEvent(event.Key.Key, event.Key.Down);
    if (event.Type == ImGuiInputEventType_Text) main_input.AddInputCharacter(event.Text.Char);
  }
}

void SpeakerWindow::draw_frame(Interface& app) {
  const Window& window = parts_->window;
  const WindowScope scope(window.handle(), parts_->view.context());
  parts_->input.new_frame();
  parts_->view.draw_frame(app.models(), app.window_state(), window.framebuffer_size());
  glfwSwapBuffers(window.handle());
}

}  // namespace warpscope
