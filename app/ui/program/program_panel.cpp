#include "ui/program/program_panel.h"

#include "base/format.h"
#include "base/parse.h"
#include "gpu/model_accuracy.h"
#include "inspection/program_templates.h"
#include "platform/output_file.h"
#include "ui/commands.h"
#include "ui/program/call_form.h"
#include "ui/program/program_controls.h"
#include "ui/widgets/widgets.h"

namespace warpscope {
namespace {

void draw_file_buttons(Context& ui) {
  if (const std::optional<double> seconds = ui.inspection.seconds_running(); seconds > 1) {
    if (widgets::button(ui, tr("Stop"))) ui.inspection.stop();
  } else {
    if (widgets::main_button(ui, tr("Run"))) ui.program_editor.run();
    widgets::explain(tr("Compiles the code, and runs it in the simulator. Ctrl+Enter."));
  }
  ImGui::SameLine(0, ui.points(4));
  if (widgets::button(ui, tr("Open"))) ask_to_open(ui);
  ImGui::SameLine(0, ui.points(4));
  if (widgets::button(ui, tr("Save"))) save_program(ui, true);
  ImGui::SameLine(0, ui.points(4));
  std::vector<widgets::Choice> choices;
  for (const ProgramTemplate& each : program_templates())
    choices.push_back({each.title, each.explanation});
  std::size_t chosen = choices.size();
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (widgets::drop_down(ui, "New", tr("New"), chosen, choices))
    ui.program_editor.start_from(program_templates()[chosen].code());
}

void draw_launch_list(Context& ui, const ProgramReport& report) {
  constexpr float max_rows = 7;
  ProgramSettings& program = ui.scene().program;
  widgets::heading(
      ui, tr_n("{} launch", "{} launches", static_cast<std::int64_t>(report.launch_count)));
  const float height = std::min(static_cast<float>(report.launches.size()), max_rows + 0.5F) *
                       ImGui::GetTextLineHeightWithSpacing();
  if (height > 0 && ImGui::BeginChild("Launches", {0, height})) {
    ImGuiListClipper clipper;
    clipper.Begin(static_cast<int>(report.launches.size()));
    while (clipper.Step()) {
      for (int index = clipper.DisplayStart; index < clipper.DisplayEnd; ++index) {
        const Message text = arranged("{}  {}", index + 1, launch_text(report.launches[index]));
        if (widgets::list_row(ui, fmt::format("Launch/{}", index + 1), text,
                              program.launch.number == index + 1)) {
          program.launch.number = index + 1;
          program.selection.step = 0;
        }
        widgets::explain(text);
      }
    }
  }
  if (height > 0) ImGui::EndChild();
  if (report.launch_count > report.launches.size()) {
    widgets::row_label(
        ui, tr("Launch"),
        tr("The list shows only the first launches. Type a number to choose any other."));
    if (const auto number = text_field(ui, "Launch number", std::to_string(program.launch.number)))
      ui.notices.attempt<InputError>([&] { program.launch.number = parse_int(*number); });
  }
  if (!widgets::fold(ui, tr("Arguments and input"))) return;
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto words = text_field(ui, "Program arguments", program.launch.arguments,
                                    tr("Command-line arguments")))
    program.launch.arguments = *words;
  ImGui::SetNextItemWidth(-FLT_MIN);
  if (const auto input =
          text_field(ui, "Program input", program.launch.input, tr("What scanf reads")))
    program.launch.input = *input;
}

void draw_launch_time(Context& ui) {
  const Inspection& inspection = ui.inspection.inspection();
  if (!inspection.launch || ui.scene().display.hide_times) return;
  const Timing time = time_of(inspection, ui.devices.target_gpu());
  widgets::text(ui, verbatim(format_time(time.median_ms)), {ui.colours().text, 30, Font::bold});
  ui.mark(fmt::format("Program time/{}", name_of(time.source)));
  ImGui::SameLine();
  widgets::source_badge(ui, time.source, time.device);
  widgets::remark(ui, tr("{}, {}", time.device, describe_trust(time)));
  if (time.bottleneck) {
    widgets::explain(explain_model_error(time));
    widgets::paragraph(ui, describe_bottleneck(*time.bottleneck),
                       {ui.colours().text, text_size::small, Font::bold});
    ui.mark(fmt::format("Program limit/{}", name_of(*time.bottleneck)));
    widgets::remark(ui, advice_for(*time.bottleneck));
  }
  if (const Message reason = inspection.failure_of(InspectedPart::time); !reason.empty())
    widgets::remark(ui, tr("Not measured: {}.", reason));
}

}  // namespace

void save_program(Context& ui, bool always_asks) {
  const std::filesystem::path known = path_from_utf8(ui.program_editor.draft().path);
  if (!always_asks && !known.empty()) return ui.program_editor.save(known);
  ui.file_request = {
      tr("Save the code"),
      {".cu"},
      known.empty() ? path_from_utf8(ui.scene().program.launch.code.name()) : known,
      [&editor = ui.program_editor](const std::filesystem::path& path) { editor.save(path); }};
}

void draw_program_panel(Context& ui) {
  const ProgramCode& code = ui.scene().program.launch.code;
  const ProgramEditor& editor = ui.program_editor;
  widgets::clipped_text(
      ui, editor.draft().is_unsaved ? tr("{} (not saved)", code.name()) : verbatim(code.name()),
      {ui.colours().text, text_size::body, Font::mono});
  draw_file_buttons(ui);
  if (editor.is_edited() && code) {
    widgets::paragraph(ui, tr("Edited since the last run. Press Ctrl+Enter."),
                       {ui.colours().warning, text_size::small});
  } else if (code && !code.is_trusted) {
    widgets::paragraph(ui,
                       tr("This code came from a file, and can do anything that a program can do. "
                          "Read it, and then press Run."),
                       {ui.colours().warning, text_size::small});
  }
  const std::shared_ptr<const ProgramReport> report = ui.inspection.latest_report();
  if (!report) return;
  ImGui::Separator();
  report->has_main ? draw_launch_list(ui, *report) : draw_call_form(ui, *report);
  if (report->launch_count == 0) return;
  ImGui::Separator();
  widgets::heading(ui, tr("Selected"));
  widgets::row_label(ui, tr("Block"),
                     tr("The block that the Memory, Warp and Mapping views trace."));
  draw_block_control(ui);
  widgets::row_label(ui, tr("Thread"), tr("One thread of that block. Its warp is selected too."));
  draw_thread_control(ui);
  ImGui::Separator();
  draw_launch_time(ui);
}

}  // namespace warpscope
