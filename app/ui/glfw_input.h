#pragma once

#include <imgui_impl_glfw.h>

#include "gfx/window.h"
#include "ui/composition.h"

namespace warpscope {

// Gives the window's mouse and keys to the current ImGui context.
class GlfwInput {
 public:
  explicit GlfwInput(const Window& window) { ImGui_ImplGlfw_InitForOpenGL(window.handle(), true); }
  GlfwInput(const GlfwInput&) = delete;
  GlfwInput& operator=(const GlfwInput&) = delete;
  ~GlfwInput() { ImGui_ImplGlfw_Shutdown(); }

  void new_frame() {
    ImVector<ImGuiInputEvent>& queue = ImGui::GetCurrentContext()->InputEventsQueue;
    for (ImGuiInputEvent* event = queue.begin(); event != queue.end();) {
      const bool is_new = event->EventId > last_event_;
      if (is_new) last_event_ = event->EventId;
      const bool is_taken = is_new && composition_.takes(*event, ImGui::GetIO().WantTextInput);
      event = is_taken ? queue.erase(event) : event + 1;
    }
    ImGui_ImplGlfw_NewFrame();
  }

 private:
  Composition composition_;
  ImU32 last_event_ = 0;  // ImGui may keep one in its queue for several frames
};

}  // namespace warpscope
