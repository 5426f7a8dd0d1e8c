#include "core/assets.h"
#include "core/parse.h"
#include "ui/diagrams/source_listing.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

constexpr std::string_view folder = "kernels/julia/";

void add_with_includes(std::vector<std::string>& files, const std::string& file) {
  if (std::ranges::find(files, file) != files.end()) return;
  files.push_back(file);
  constexpr std::string_view directive = "#include \"";
  for (const std::string_view line : split(asset(file), '\n')) {
    if (!line.starts_with(directive) || line.find('/') != std::string_view::npos) continue;
    const std::string_view name = split(line, '"')[1];
    add_with_includes(files, std::string(folder) + std::string(name));
  }
}

std::vector<std::string> files_of(const Variant& variant) {
  std::vector<std::string> files;
  if (variant.grid_stride) files.push_back(std::string(folder) + "grid_stride.cuh");
  add_with_includes(files, variant.kernel->source_file());
  return files;
}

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
    const std::vector<std::string> files = files_of(variant_of(ui.scene()));
    if (files != files_) chosen_ = 0;
    files_ = files;
    std::vector<widgets::Choice> choices;
    choices.reserve(files.size());
    for (const std::string& file : files) choices.push_back({file.substr(folder.size()), file});
    {
      const widgets::FontScope font(ui, Font::regular, text_size::small);
      widgets::segments(ui, "File", chosen_, std::span<const widgets::Choice>(choices));
    }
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
