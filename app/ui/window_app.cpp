#include "ui/window_app.h"

#include <GLFW/glfw3.h>

#include <imgui_internal.h>

#include <cstdlib>

#include "gfx/window.h"
#include "ui/commands.h"
#include "ui/glfw_input.h"
#include "ui/interface.h"
#include "ui/speaker_window.h"

namespace warpscope {
namespace {

// Draws while something happens, and sleeps when nothing does.
class FramePacer {
 public:
  void wait(std::optional<double> seconds_until_change) {
    constexpr double tooltip_wait_ms = 500;
    // Without vertical sync, as over a remote desktop, nothing else would limit the rate.
    std::this_thread::sleep_for(std::chrono::duration<double, std::milli>(8 - frame_.elapsed_ms()));
    double seconds = seconds_until_change.value_or(3600);
    if (since_input_.elapsed_ms() < tooltip_wait_ms) seconds = std::min(seconds, 0.1);
    // ImGui takes a second frame to lay out what the first one changed.
    if (std::exchange(needs_second_frame_, false) || ImGui::IsAnyMouseDown() || has_input())
      seconds = 0;
    if (seconds > 0) {
      const Stopwatch asleep;
      glfwWaitEventsTimeout(seconds);
      needs_second_frame_ = asleep.elapsed_ms() < 1000 * seconds;
    } else {
      glfwPollEvents();
    }
    if (has_input()) {
      since_input_ = {};
      needs_second_frame_ = true;
    }
    frame_ = {};
  }

 private:
  static bool has_input() { return !ImGui::GetCurrentContext()->InputEventsQueue.empty(); }

  Stopwatch frame_;
  Stopwatch since_input_;
  bool needs_second_frame_ = true;
};

std::string title_of(const Models& models) {
  if (const Scene& scene = models.document.scene; shows_a_program(scene.display.view)) {
    const std::shared_ptr<const ProgramReport>& report = models.inspection.inspection().report;
    std::string title = "Warpscope: " + scene.program.launch.code.name();
    if (!report || !report->failure.empty()) return title;
    return fmt::format(
        "{}, {}", title,
        tr_n("{} finding", "{} findings", std::ssize(report->findings)).in(scene.display.language));
  }
  if (!models.picture.result()) return "Warpscope";
  const LaunchPlan& plan = models.picture.result()->request.plan;
  return fmt::format("Warpscope: {}, block {}x{}, {}", plan.variant.kernel->name, plan.block.x,
                     plan.block.y, name_of(models.devices.transfer().path));
}

// Follows presenter mode and the monitors, which may come and go at any time.
void arrange_windows(Window& window, std::optional<SpeakerWindow>& speaker, Interface& app) {
  WindowState& state = app.window_state();
  Preferences& preferences = state.preferences;
  const std::vector<Monitor> monitors = connected_monitors();
  const MonitorRoles roles =
      choose_monitors(monitors, preferences.monitor, window.windowed_place());
  state.monitors.clear();
  for (const Monitor& monitor : monitors) state.monitors.push_back(monitor.name);
  Talk& talk = state.talk;
  talk.set_monitors(roles.audience ? roles.audience->name : "", roles.speaker.has_value());
  if (speaker && speaker->was_closed()) talk.show_speaker_window(false);
  if (speaker && (!talk.shows_speaker_window() || speaker->monitor() != roles.speaker)) {
    speaker.reset();
    glfwFocusWindow(window.handle());
  }
  // Two windows on one monitor can only both be seen if neither fills it.
  const bool shares_monitor = talk.shows_speaker_window() && !roles.speaker;
  if (preferences.is_presenting && roles.audience && !shares_monitor) {
    window.fill_monitor(*roles.audience);
  } else {
    window.leave_full_screen();
  }
  preferences.window_size = window.windowed_place().size;
  if (speaker || !talk.shows_speaker_window()) return;
  const std::string title =
      Message(tr("Speaker's window")).in(app.models().document.scene.display.language);
  if (!app.models().notices.attempt<Error>([&] { speaker.emplace(title, roles.speaker); }))
    talk.show_speaker_window(false);
}

// The window's close button does what File → Quit does.
bool is_time_to_quit(const Window& window, Interface& app) {
  if (glfwWindowShouldClose(window.handle()) != 0) {
    glfwSetWindowShouldClose(window.handle(), GLFW_FALSE);
    app.window_state().wants_to_quit = true;
    if (!app.should_quit() && glfwGetWindowAttrib(window.handle(), GLFW_ICONIFIED) != 0)
      glfwRestoreWindow(window.handle());
  }
  return app.should_quit();
}

}  // namespace

void run_window(const StartupState& start, const MachineOptions& machine_options) {
  Window window({.size = start.settings.preferences.window_size});
  std::future<void> watchdog;
  std::promise<void> cleaned_up;  // its destructor, which runs after app's, wakes the watchdog
  Interface app(start, {.machine_options = machine_options, .wake = glfwPostEmptyEvent});
  app.window_state().file_chooser.use_system_dialog();
  GlfwInput input(window);
  glfwSetWindowUserPointer(window.handle(), &app.models());
  glfwSetDropCallback(window.handle(), [](GLFWwindow* target, int count, const char** paths) {
    Models& models = *static_cast<Models*>(glfwGetWindowUserPointer(target));
    if (count > 0)
      open_any_file(path_from_utf8(paths[0]), models.document, models.editor,
                    models.program_editor);
  });
  FramePacer pacer;
  std::optional<SpeakerWindow> speaker;
  while (!is_time_to_quit(window, app)) {
    if (glfwGetWindowAttrib(window.handle(), GLFW_ICONIFIED) != 0 && !speaker) {
      app.models().collect();
      app.models().exporter.progress() ? glfwWaitEventsTimeout(0.005) : glfwWaitEvents();
      continue;
    }
    arrange_windows(window, speaker, app);
    if (speaker) speaker->forward_keys();
    input.new_frame();
    app.draw_frame(window.framebuffer_size(), [] { glBindFramebuffer(GL_FRAMEBUFFER, 0); });
    glfwSwapBuffers(window.handle());
    const bool speaker_has_input = speaker && speaker->has_input();
    if (speaker) speaker->draw_frame(app);
    if (const std::string title = title_of(app.models());
        title != glfwGetWindowTitle(window.handle())) {
      glfwSetWindowTitle(window.handle(), title.c_str());
    }
    if (!app.should_quit()) pacer.wait(speaker_has_input ? 0 : app.seconds_until_change());
  }
  speaker.reset();
  glfwHideWindow(window.handle());
  // CUDA's clean-up waits for a running kernel, which could take hours. Ending the process frees
  // the GPU at once.
  watchdog = std::async(std::launch::async, [done = cleaned_up.get_future()] {
    if (done.wait_for(std::chrono::seconds(3)) == std::future_status::timeout) std::_Exit(0);
  });
}

}  // namespace warpscope
