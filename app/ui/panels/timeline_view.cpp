#include "core/format.h"
#include "ui/diagrams/timeline_diagram.h"
#include "ui/panels/panels.h"
#include "ui/screen_canvas.h"
#include "ui/widgets.h"

namespace warpscope {
namespace {

using namespace widgets;

class TimelineView final : public Panel {
 public:
  void draw(Context& ui) override {
    const Timeline* timeline = ui.session.timeline();
    if (timeline == nullptr) {
      const std::string& obstacle = ui.session.timeline_obstacle();
      paragraph(ui,
                obstacle.empty() ? "Following the blocks" : "No timeline. " + as_sentence(obstacle),
                {obstacle.empty() ? ui.colours().muted : ui.colours().warning, text_size::title});
      ui.mark("No timeline/" + obstacle);
      return;
    }
    draw_toolbar(ui, *timeline);

    const Int2 pixel = ui.selected_pixel();
    if (pixel != last_pixel_) picked_sm_.reset();
    last_pixel_ = pixel;
    TimelineSubject subject{*timeline, ui.picture_view(), position_, mode_ == 1};
    const Schedule& schedule = timeline->schedule();
    const std::optional<ThreadPlace> place = thread_of_pixel(timeline->plan(), pixel);
    if (place && !schedule.blocks.empty() && !picked_sm_) {
      subject.selected_block = static_cast<int>(offset_of(place->block, timeline->plan().grid));
      subject.selected_sm = schedule.blocks[*subject.selected_block].sm;
    }
    if (picked_sm_) subject.selected_sm = std::min(*picked_sm_, schedule.sm_count - 1);

    ScreenCanvas canvas(ui, "Timeline");
    const TimelineParts parts = draw_timeline(canvas, canvas.area(), subject);
    mark_thread(canvas, parts.picture, pixel);
    canvas.mark(fmt::format("Timeline source/{}", name_of(schedule.source)), parts.rows);
    if (!canvas.is_held()) return;
    if (canvas.hovers(parts.picture.box))
      ui.scene().look.pixel = parts.picture.pixel_at(canvas.mouse());
    if (canvas.hovers(parts.rows)) {
      picked_sm_ = static_cast<int>((canvas.mouse().y - parts.rows.y) / parts.rows.height *
                                    schedule.sm_count);
      position_ = (canvas.mouse().x - parts.rows.x) / parts.rows.width;
      is_playing_ = false;
    }
  }

 private:
  void draw_toolbar(Context& ui, const Timeline& timeline) {
    constexpr double replay_seconds = 8;
    const std::array<Choice, 2> modes{{{"Replay", "The picture fills in as its blocks end."},
                                       {"By SM", "Each block has the colour of its SM."}}};
    segments(ui, "Picture", mode_, std::span<const Choice>(modes));
    ImGui::SameLine();
    const double duration_ms = timeline.duration_us() / 1e3;
    const double slowdown = 1e3 * replay_seconds / duration_ms;
    transport(
        ui, position_, is_playing_, replay_seconds,
        fmt::format(
            "{} of {}{}", format_time(position_ * duration_ms), format_time(duration_ms),
            slowdown >= 2 ? fmt::format(", played {} times slower", format_large(slowdown)) : ""));
    ImGui::SameLine();
    source_badge(ui, timeline.schedule().source, describe_schedule(timeline.schedule()));
  }

  std::size_t mode_ = 0;
  double position_ = 0.5;
  bool is_playing_ = false;
  std::optional<int> picked_sm_;
  Int2 last_pixel_;
};

}  // namespace

std::unique_ptr<Panel> make_timeline_view() { return std::make_unique<TimelineView>(); }

}  // namespace warpscope
