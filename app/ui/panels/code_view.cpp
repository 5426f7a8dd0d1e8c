#include "core/assets.h"
#include "core/kernel_source.h"
#include "core/parse.h"
#include "ui/diagrams/source_listing.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

constexpr std::string_view folder = "kernels/julia/";

void draw_listing(Context& ui, std::string_view source) {
  const std::vector<std::string_view> lines = split(trimmed(source), '\n');
  constexpr std::size_t columns = 72 + 4;
  constexpr double width_per_size = 0.48;  // of a letter of the monospace font
  const double room = ImGui::GetContentRegionAvail().x / ui.theme.scale();
  const double size = std::clamp(std::floor(room / columns / width_per_size), 12.0, 24.0);
  ScreenCanvas canvas(ui, "Source", {0, size * static_cast<double>(lines.size()) + 4});
  const double gutter = code_width(canvas, 3, size);
  for (std::size_t index = 0; index < lines.size(); ++index) {
    const double y = size * (static_cast<double>(index) + 0.5);
    canvas.text({gutter, y}, std::to_string(index + 1),
                {ui.colours().muted.faded(0.6), size, Font::mono, Align::right});
    draw_code(canvas, {gutter + size / 2, y}, lines[index], size);
  }
}

class CodeView final : public Panel {
 public:
  void draw(Context& ui) override {
    const std::vector<std::string> files = source_files(variant_of(ui.scene()));
    if (files != files_) chosen_ = 0;
    files_ = files;
    std::vector<widgets::Choice> choices;
    choices.reserve(files.size());
    for (const std::string& file : files) choices.push_back({file.substr(folder.size()), file});
    ImGui::SetNextItemWidth(ui.points(220));
    widgets::drop_down(ui, "File to read", choices[chosen_].name, chosen_, choices);
    ImGui::SameLine();
    widgets::text(ui, "The list also has the files that it includes.",
                  {ui.colours().muted, text_size::small});
    if (ImGui::BeginChild(files[chosen_].c_str())) draw_listing(ui, asset(files[chosen_]));
    ImGui::EndChild();
  }

 private:
  std::vector<std::string> files_;
  std::size_t chosen_ = 0;
};

}  // namespace

std::unique_ptr<Panel> make_code_view() { return std::make_unique<CodeView>(); }

}  // namespace warpscope
