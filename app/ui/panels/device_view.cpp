#include "core/gpu_catalogue.h"
#include "core/gpu_properties.h"
#include "ui/panels/panels.h"
#include "ui/target_picker.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

struct Column {
  const GpuSpec* gpu;
  std::vector<GpuProperty> rows;
};

void draw_group_heading(Context& ui, std::string_view group, const std::vector<Column>& columns) {
  ImGui::TableNextRow();
  ImGui::TableNextColumn();
  text(ui, group, {ui.colours().accent, text_size::body, Font::bold});
  for (const Column& column : columns) {
    ImGui::TableNextColumn();
    if (columns.size() > 1) {
      clipped_text(ui, short_name(*column.gpu), {ui.colours().muted},
                   ImGui::GetContentRegionAvail().x);
    }
  }
}

void draw_rows(Context& ui, const std::vector<Column>& columns, std::size_t first,
               std::size_t end) {
  const std::vector<GpuProperty>& rows = columns.front().rows;
  const FontScope font(ui, Font::regular);
  if (!ImGui::BeginTable("Properties", 1 + static_cast<int>(columns.size()),
                         ImGuiTableFlags_RowBg)) {
    return;
  }
  for (std::size_t row = first; row < end; ++row) {
    if (row == first || rows[row].group != rows[row - 1].group) {
      draw_group_heading(ui, rows[row].group, columns);
    }
    ImGui::TableNextRow();
    ImGui::TableNextColumn();
    const double size = columns.size() > 1 ? text_size::small : text_size::body;
    clipped_text(ui, rows[row].label, {ui.colours().muted, size}, ImGui::GetContentRegionAvail().x);
    ui.mark(fmt::format("Property/{}", rows[row].label));
    explain(rows[row].explanation);
    for (const Column& column : columns) {
      const GpuProperty& property = column.rows[row];
      ImGui::TableNextColumn();
      // A star marks what was worked out rather than read.
      const bool is_counted = property.source == Source::counted && property.value != "unknown";
      clipped_text(ui, property.value + (is_counted ? " *" : ""),
                   {ui.colours().text, size, Font::bold}, ImGui::GetContentRegionAvail().x);
      explain(fmt::format("{} ({})", property.explanation, name_of(property.source)));
    }
  }
  ImGui::EndTable();
}

class DeviceView final : public Panel {
 public:
  void draw(Context& ui) override {
    const GpuSpec& gpu = ui.session.target_gpu();
    ImGui::SetNextItemWidth(ui.points(290));
    pick_target_gpu(ui);
    ImGui::SameLine();
    source_badge(ui, gpu.source, gpu.origin);
    std::vector<Column> columns{{&gpu, gpu_properties(gpu)}};
    ImGui::SameLine();
    if (const GpuSpec* other = pick_other(ui)) columns.push_back({other, gpu_properties(*other)});

    const CudaSurvey* survey = ui.session.survey();
    const bool has_none = survey != nullptr && survey->devices.empty();
    remark(ui, fmt::format("{}Figures with * are counted from the others. Hover over a row for its "
                           "meaning.",
                           has_none ? fmt::format("No GPU here: {}. ", survey->problem) : ""));
    if (ImGui::BeginChild("Rows")) draw_halves(ui, columns);
    ImGui::EndChild();
  }

 private:
  const GpuSpec* pick_other(Context& ui) {
    std::string& key = ui.scene().look.other_gpu;
    std::vector<Choice> choices{{"no other GPU"}};
    for (const CatalogueEntry& entry : gpu_catalogue()) choices.push_back({entry.gpu.name});
    const GpuSpec* other = key.empty() ? nullptr : &find_gpu(key).gpu;
    text(ui, "beside", {ui.colours().muted});
    ImGui::SameLine();
    ImGui::SetNextItemWidth(ui.points(260));
    std::size_t chosen = 0;
    if (drop_down(ui, "Beside", other ? other->name : choices[0].name, chosen, choices)) {
      key = chosen == 0 ? "" : gpu_catalogue()[chosen - 1].key;
    }
    if (other != nullptr) {
      ImGui::SameLine();
      source_badge(ui, other->source, other->origin);
    }
    return other;
  }

  static void draw_halves(Context& ui, const std::vector<Column>& columns) {
    const std::vector<GpuProperty>& rows = columns.front().rows;
    if (ImGui::GetContentRegionAvail().x < ui.points(760)) {
      draw_rows(ui, columns, 0, rows.size());
      return;
    }
    std::size_t middle = rows.size() / 2;
    while (rows[middle].group == rows[middle - 1].group) ++middle;
    if (!ImGui::BeginTable("Halves", 2)) return;
    ImGui::TableNextColumn();
    draw_rows(ui, columns, 0, middle);
    ImGui::TableNextColumn();
    ImGui::PushID("Second");
    draw_rows(ui, columns, middle, rows.size());
    ImGui::PopID();
    ImGui::EndTable();
  }
};

}  // namespace

std::unique_ptr<Panel> make_device_view() { return std::make_unique<DeviceView>(); }

}  // namespace warpscope
