#include "figures/footer.h"

#include <map>
#include <tuple>

#include "base/format.h"
#include "document/recording_file.h"
#include "figures/figure_type.h"
#include "gpu/model_accuracy.h"

namespace warpscope {

Footer footer_of(Figure figure, const FigureData& data) {
  const FigureType& type = type_of(figure);
  // A figure that is unavailable shows no numbers.
  return {type.subject(data),
          type.unavailable_reason(data).empty() ? type.sources(data) : Message()};
}

Message describe_julia_image(const FigureData& data) {
  const Picture& picture = data.plan.picture;
  const bool is_drawn_finer = data.picture && data.picture->frame->size() != picture.size;
  const std::string size = format_size(picture.size);
  const std::array image{
      is_drawn_finer ? tr("{} pixels (drawn at higher resolution)", size) : tr("{} pixels", size),
      tr_n("{} iteration", "{} iterations", picture.iterations),
      verbatim(name_of(picture.precision))};
  return arranged("{}  ·  c = {}", joined(image, tr("{}, {}")), format_complex(picture.c));
}

Message describe_julia_launch(const FigureData& data) {
  const std::string grid = format_size(data.plan.grid);
  const int shared = data.plan.shared_bytes;
  const std::array<Message, 3> launch{
      data.plan.summary(),
      data.plan.variant.grid_stride ? tr("grid {} with stride", grid) : tr("grid {}", grid),
      shared > 0 ? tr("shared {}", format_bytes(shared)) : Message()};
  return arranged("{}  ·  {}", joined(launch, tr("{}, {}")), describe_julia_image(data));
}

Message describe_lab_run(const FigureData& data) {
  const LabPlan plan(data.scene.lab);
  std::string settings = plan.variant().name;
  for (const LabSlider& slider : plan.lab().sliders) {
    if (!uses_slider(plan.variant(), slider.key)) continue;
    const Message stop = stop_text(slider, value_of(plan.settings(), slider.key));
    settings += fmt::format(" {}={}", slider.key, stop.in(data.scene.display.language));
  }
  return tr("Lab {}: {}", plan.lab().id, settings);
}

Message describe_times(const FigureData& data, const std::vector<std::optional<Timing>>& timings,
                       const Schedule* schedule) {
  // The key sorts the origins and removes repeats.
  std::map<std::tuple<Source, bool, std::string>, Message> devices;
  const auto add_origin = [&](const auto& origin, bool is_simulated) {
    devices.emplace(std::tuple(origin.source, is_simulated, origin.device.english()),
                    origin.device);
  };
  const auto add = [&](const std::optional<Timing>& timing) {
    if (timing && !data.time.is_hidden) add_origin(*timing, timing->is_simulated);
  };
  for (const std::optional<Timing>& timing : timings) add(timing);
  for (const BenchRow& row : data.rows) add(row.timing);
  if (schedule != nullptr) add_origin(*schedule, false);
  for (const auto& [plan, result] : data.lab_runs) add(result->timing);
  const Recording& recording = data.lab_runs.empty() || !data.setup.recording->labs.empty()
                                   ? *data.setup.recording
                                   : shipped_lab_recording();
  std::vector<Message> parts;
  for (const auto& [key, device] : devices) {
    const auto& [source, is_simulated, name] = key;
    Message& part = parts.emplace_back(describe_origin(source, device));
    if (source == Source::recorded) part = tr("{}, {}", part, recording.date);
    if (source == Source::modelled) {
      const Timing any{.source = source, .device = device, .is_simulated = is_simulated};
      part = tr("{} ({})", part, describe_model_error(any));
    }
  }
  return parts.empty() ? Message() : tr("Times {}. ", joined(parts, tr("{}; {}")));
}

Message with_rest_counted(const FigureData& data, const Message& others) {
  if (others.empty()) return tr("All values are counted for {}.", data.gpu().name);
  return arranged("{}{}", others, tr("The other values are counted for {}.", data.gpu().name));
}

}  // namespace warpscope
