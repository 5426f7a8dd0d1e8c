#include "core/scene_fields.h"

#include <fmt/ranges.h>

#include <type_traits>

#include "core/error.h"
#include "core/parse.h"

namespace warpscope {
namespace {

void read(std::string_view text, int& value) { value = parse_int(text); }
void read(std::string_view text, bool& value) { value = parse_switch(text); }
void read(std::string_view text, double& value) { value = parse_real(text); }
void read(std::string_view text, Int2& value) { value = parse_pair(text); }
void read(std::string_view text, Complex& value) { value = parse_complex(text); }
void read(std::string_view text, std::string& value) { value = trimmed(text); }
void read(std::string_view text, Playground& value) { value = parse_playground(text); }
void read(std::string_view text, OccupancyQuestion& value) {
  const auto parts = split(text, ',');
  if (parts.size() != 4) throw InputError("'{}' is not four values, such as 8.6,256,32,0", text);
  value = {parse_compute_capability(parts[0]),
           {parse_int(parts[1]), parse_int(parts[2]), parse_int(parts[3])}};
}
template <class Enum>
  requires std::is_enum_v<Enum>
void read(std::string_view text, Enum& value) {
  value = parse_enum<Enum>(text);
}
template <class Value>
void read(std::string_view text, std::optional<Value>& value) {
  value.reset();
  if (lower_case(trimmed(text)) != "auto") read(text, value.emplace());
}

std::string written(Int2 value) { return fmt::format("{}x{}", value.x, value.y); }
std::string written(Complex value) { return fmt::format("{},{}", value.re, value.im); }
std::string written(const Playground& value) { return playground_text(value); }
std::string written(const OccupancyQuestion& value) {
  return fmt::format("{},{},{},{}", value.capability.text(), value.block.threads,
                     value.block.registers, value.block.shared_bytes);
}
template <class Value>
std::string written(const Value& value) {
  if constexpr (std::is_enum_v<Value>) {
    return std::string(name_of(value));
  } else {
    return fmt::to_string(value);
  }
}
template <class Value>
std::string written(const std::optional<Value>& value) {
  return value ? written(*value) : "auto";
}

template <class Part, class Value>
SceneField field(std::string_view key, Part Scene::* part, Value Part::* member, std::string hint,
                 std::string_view help) {
  if constexpr (std::is_enum_v<Value>) hint = fmt::to_string(fmt::join(names_of(Value{}), "|"));
  return {key, std::move(hint), help,
          [=](Scene& scene, std::string_view text) { read(text, scene.*part.*member); },
          [=](const Scene& scene) { return written(scene.*part.*member); }};
}

}  // namespace

std::span<const SceneField> scene_fields() {
  constexpr auto picture = &Scene::picture;
  constexpr auto launch = &Scene::launch;
  constexpr auto target = &Scene::target;
  constexpr auto look = &Scene::look;
  static const std::vector<SceneField> fields{
      field("c", picture, &Picture::c, "RE,IM", "The constant of z = z² + c"),
      field("center", picture, &Picture::center, "X,Y", "The point in the middle of the image"),
      field("span", picture, &Picture::span, "S", "The image's width in the complex plane"),
      field("size", picture, &Picture::size, "WxH", "The image in pixels, up to 16384 a side"),
      field("iterations", picture, &Picture::iterations, "N", "The most steps a pixel takes"),
      field("precision", picture, &Picture::precision, "", "Single or double precision"),
      field("kernel", launch, &Launch::kernel, "NAME", "The kernel to launch"),
      field("block", launch, &Launch::block, "XxY", "Threads in a block"),
      field("grid", launch, &Launch::grid, "auto|XxY", "Blocks in the grid"),
      field("grid-stride", launch, &Launch::grid_stride, "",
            "Let a small grid loop over the image"),
      field("unroll", launch, &Launch::unroll, "N", "The unroll factor: 1, 2, 4, 8, 16 or 32"),
      field("shared", launch, &Launch::shared_bytes, "BYTES", "Dynamic shared memory a block"),
      field("backend", target, &Target::backend, "", "What computes the picture"),
      field("device", target, &Target::device, "N", "Which CUDA device to use"),
      field("gpu", target, &Target::gpu, "NAME", "Apply the limits of this GPU of the catalogue"),
      field("host-copy", target, &Target::host_copy, "", "Show CUDA's frames without interop"),
      field("recording", target, &Target::recording, "FILE", "Show the times in this recording"),
      field("source", target, &Target::source, "", "Where times come from"),
      field("palette", look, &Look::palette, "", "The colours of the picture"),
      field("smooth", look, &Look::smooth, "", "Blend between counts; --smooth=off shows bands"),
      field("overlay", look, &Look::overlay, "", "What is drawn over the picture"),
      field("view", look, &Look::view, "", "What the middle of the window shows"),
      field("theme", look, &Look::theme, "", "The colours of the interface"),
      field("pixel", look, &Look::pixel, "X,Y", "The selected pixel"),
      field("beside", look, &Look::other_gpu, "NAME", "A second GPU for the device panel"),
      field("follow-pane", look, &Look::follow_pane, "", "Size the image to its pane"),
      field("animate", look, &Look::animate, "", "Keep c moving"),
      field("magnifier", look, &Look::magnifier, "", "Show single threads on the picture"),
      field("playground", look, &Look::playground, "GRID,BLOCK,DATA",
            "A small launch for the mapping view, such as 2x2,4x4,7x6"),
      field("calculator", look, &Look::calculator, "CC,THREADS,REGISTERS,BYTES",
            "A block of your own for the occupancy view"),
  };
  return fields;
}

void set_field(Scene& scene, std::string_view key, std::string_view text) {
  const auto fields = scene_fields();
  const auto found = std::ranges::find(fields, key, &SceneField::key);
  if (found == fields.end()) throw InputError("'{}' is not a setting", key);
  try {
    Scene edited = scene;
    found->read(edited, text);
    edited.launch.kernel = lower_case(edited.launch.kernel);
    scene = std::move(edited);
  } catch (const InputError& error) {
    throw InputError("{}: {}", key, error.what());
  }
}

std::vector<const SceneField*> changed_fields(const Scene& before, const Scene& after) {
  std::vector<const SceneField*> changed;
  for (const SceneField& candidate : scene_fields()) {
    if (candidate.write(before) != candidate.write(after)) changed.push_back(&candidate);
  }
  return changed;
}

}  // namespace warpscope
