#include "figures/comparison.h"

#include "base/format.h"
#include "base/time_unit.h"
#include "draw/plot.h"
#include "figures/diagrams/index_arithmetic.h"
#include "figures/diagrams/julia_diagram.h"
#include "figures/diagrams/launch_figures.h"
#include "figures/launch_card.h"

namespace warpscope {
namespace {

struct ComparedSide {
  std::string_view letter;
  const FigureData& data;
  LaneCounter& counter;
};

// What both sides have in common.
struct ComparisonScale {
  TimeUnit unit;
  double longest_ms = 0;
  Int2 pixel;
  Overlay overlay;
};

std::optional<double> shown_ms(const DisplayedTime& time) {
  return time.timing && !time.is_hidden ? std::optional(time.timing->median_ms) : std::nullopt;
}

bool needs_picture(Overlay overlay) {
  return overlay != Overlay::none && overlay != Overlay::warps;
}

void draw_crossed_out(Canvas& canvas, Box box) {
  const Colour colour = canvas.colours().muted.faded(0.5);
  const Box cross = box.fitted(1, 1);
  canvas.outline(box, canvas.colours().line, 1, 2);
  canvas.line({cross.x, cross.y}, {cross.right(), cross.bottom()}, colour);
  canvas.line({cross.x, cross.bottom()}, {cross.right(), cross.y}, colour);
}

// One block, with a numbered box for each of its warps. The last one may be partly empty.
void draw_warps_of_block(Canvas& canvas, Box box, const LaunchPlan& plan) {
  const int warps = plan.warps_per_block();
  const std::vector<Box> boxes = columns_of(box, std::max(warps, 4), warps > 16 ? 1 : 3);
  const int every = boxes.front().width < 16 ? 2 : 1;
  for (int warp = 0; warp < warps; ++warp) {
    const int lanes = std::min(plan.threads_per_block() - warp * warp_size, warp_size);
    Box empty = boxes[warp];
    const Box used = empty.cut_left(empty.width * lanes / warp_size);
    canvas.fill(used, colour_of_warp(warp));
    canvas.outline(boxes[warp], colour_of_warp(warp), 1.5);
    if (warp % every != 0) continue;
    const bool is_mostly_used = 2 * lanes >= warp_size;
    const Box place = is_mostly_used ? used : empty;
    canvas.text(place.middle(), place.width > 70 ? tr("warp {}", warp) : arranged("{}", warp),
                {is_mostly_used ? on_warp_colour : canvas.colours().text, text_size::small,
                 Font::bold, Align::centre});
  }
}

// A bar for each lane, which is full for the lane that takes the most steps.
void draw_lanes_of_warp(Canvas& canvas, Box box, const ComparedSide& side, Int2 pixel) {
  const Colours& colours = canvas.colours();
  const LaunchPlan& plan = side.data.plan;
  const std::optional<ThreadPlace> place = thread_of_pixel(plan, pixel);
  if (!place) {
    canvas.paragraph(box.inset(6), no_thread_reason(plan), {colours.muted});
    return;
  }
  const std::vector<WarpWalk::Lane>& lanes = side.counter.lanes_of(plan, *place);
  const int longest = std::ranges::max(lanes, {}, &WarpWalk::Lane::count).count;
  draw_section_title(canvas, box.cut_top(title_height), tr("Lanes of warp {}", place->warp()),
                     colours.warp, tr_n("{} step", "{} steps", longest));
  for (std::size_t lane = 0; Box column : columns_of(box, warp_size, box.width > 300 ? 3 : 1)) {
    if (lane >= lanes.size()) {
      draw_crossed_out(canvas, column);
    } else if (lanes[lane].is_inside_image) {
      canvas.fill(column, colours.line, 2);
      canvas.fill(column.cut_bottom(column.height * lanes[lane].count / std::max(longest, 1)),
                  colours.lane, 2);
    } else {
      canvas.hatch(column, colours.muted);
    }
    ++lane;
  }
}

void draw_time_and_counts(Canvas& canvas, Box box, const FigureData& data,
                          const ComparisonScale& scale) {
  const Colours& colours = canvas.colours();
  const Box bar = box.cut_bottom(12);
  box.cut_bottom(4);
  canvas.fill(bar, colours.raised, 3);
  if (const std::optional<double> time = shown_ms(data.time)) {
    const Box filled = Box(bar).cut_left(std::max(bar.width * *time / scale.longest_ms, 2.0));
    const bool is_modelled = data.time.timing->source == Source::modelled;
    canvas.fill(filled, colours.accent.faded(is_modelled ? 0.3 : 1), 3);
    if (is_modelled) canvas.hatch(filled, colours.accent);
  }
  Box counts = box.cut_right(0.42 * box.width);
  box.cut_right(8);
  draw_time(canvas, box, data.time, Align::left, scale.unit);
  counts.cut_top(4);
  const std::vector<LaunchFigure> all = launch_counts(data);
  draw_counts(canvas, counts, std::span(all).first(std::min<std::size_t>(all.size(), 2)));
}

std::optional<PlacedPicture> draw_side(Canvas& canvas, Box box, const ComparedSide& side,
                                       const ComparisonScale& scale) {
  const Colours& colours = canvas.colours();
  const FigureData& data = side.data;
  Box title = box.cut_top(30);
  canvas.label(title.cut_left(28), verbatim(side.letter), {colours.accent, 30, Font::bold});
  canvas.shortened(title, data.plan.summary(), {colours.text, text_size::title, Font::bold});
  draw_time_and_counts(canvas, box.cut_top(90), data, scale);
  box.cut_top(6);
  canvas.label(box.cut_top(22), tr("Each block: {}", describe_block(data.plan.block)),
               {colours.muted, text_size::small});
  if (!data.problem.empty()) {
    draw_launch_problem(canvas, box, data.problem);
    return std::nullopt;
  }
  const Message caveat = data.picture ? launch_caveat(data) : Message();
  if (!needs_picture(scale.overlay) && !data.plan.variant.code && caveat.empty()) {
    draw_warps_of_block(canvas, box.cut_top(22).inset(1), data.plan);
    box.cut_top(6);
    std::optional<PlacedPicture> block;
    if (scale.overlay == Overlay::warps && data.picture && data.plan.has_fixed_mapping()) {
      block = place_around_block(box.cut_left(0.45 * box.width), *data.picture, scale.pixel, 34);
      draw_threads(canvas, *block, scale.pixel);
      box.cut_left(10);
    }
    draw_lanes_of_warp(canvas, box, side, scale.pixel);
    return block;
  }
  if (!data.picture) return std::nullopt;
  PlacedPicture placed = place_whole(box, *data.picture);
  canvas.picture(placed.box, placed.view);
  if (data.scene.display.pixel) mark_thread(canvas, placed, scale.pixel);
  draw_caveat(canvas, box, caveat);
  return placed;
}

void draw_lanes_legend(Canvas& canvas, Box box, Int2 pixel) {
  const Colours& colours = canvas.colours();
  Vec2 at{box.x, box.middle().y};
  at.x = legend_entry(canvas, at, colours.lane, true, tr("working"));
  at.x = legend_entry(canvas, at, colours.line, true, tr("waiting for the others"));
  draw_crossed_out(canvas, {at.x, at.y - 6, 14, 12});
  at.x = legend_entry(canvas, at, colours.line, false, tr("no thread"));
  box.cut_left(at.x - box.x);
  canvas.label(box, tr("The warps that compute pixel ({}, {}), counted", pixel.x, pixel.y),
               {colours.muted, text_size::small, Font::regular, Align::right});
}

}  // namespace

const std::vector<WarpWalk::Lane>& LaneCounter::lanes_of(const LaunchPlan& plan,
                                                         const ThreadPlace& place) {
  if (const std::pair wanted(plan, place); counted_ != wanted) {
    lanes_ = WarpWalk(plan, place).lanes();
    counted_ = wanted;
  }
  return lanes_;
}

std::vector<PlacedPicture> draw_comparison(Canvas& canvas, Box box, const FigureData& data,
                                           std::array<LaneCounter, 2>& counters) {
  const Colours& colours = canvas.colours();
  const FigureData placeholder(versus_scene(data.scene), data.setup);
  const std::array<ComparedSide, 2> sides{
      {{"A", data.versus ? *data.versus : placeholder, counters[0]}, {"B", data, counters[1]}}};
  std::vector<double> times;
  for (const ComparedSide& side : sides) {
    if (const std::optional<double> time = shown_ms(side.data.time)) times.push_back(*time);
  }
  const Overlay overlay = data.scene.display.overlay;
  const ComparisonScale scale{TimeUnit(times),
                              std::max(times.empty() ? 0 : std::ranges::max(times), 1e-9),
                              data.pixel(), overlay};
  canvas.shortened(box.cut_top(36),
                   data.time.is_hidden ? tr("Which is faster?") : comparison_verdict(data),
                   {colours.warning, 34, Font::bold, Align::centre});
  box.cut_top(4);
  const Box legend = box.cut_bottom(20);
  box.cut_bottom(4);
  canvas.line({box.middle().x, box.y}, {box.middle().x, box.bottom()}, colours.line);
  std::vector<PlacedPicture> pictures;
  for (std::size_t index = 0; const Box& column : columns_of(box, 2, 32)) {
    if (auto placed = draw_side(canvas, column, sides[index++], scale))
      pictures.push_back(*std::move(placed));
  }
  if (!needs_picture(overlay)) {
    draw_lanes_legend(canvas, legend, data.pixel());
  } else if (!pictures.empty() && overlay > Overlay::warps) {
    draw_overlay_legend(canvas, legend, pictures.back(), data.timeline.get());
  } else if (overlay == Overlay::blocks) {
    const bool is_grouped = std::ranges::any_of(pictures, [](const PlacedPicture& picture) {
      return picture.view.blocks_per_outline != Int2{1, 1};
    });
    legend_entry(canvas, {legend.x, legend.middle().y}, colours.block, false,
                 is_grouped ? tr("blocks, grouped if too small to draw") : tr("one block"));
  }
  return pictures;
}

Message comparison_verdict(const FigureData& data) {
  if (!data.versus || !shown_ms(data.time) || !data.versus->time.timing) return {};
  const Timing& first = *data.versus->time.timing;
  const Timing& second = *data.time.timing;
  if (first.is_simulated != second.is_simulated) return tr("Not comparable");
  Message verdict = is_tie(first, second)
                        ? tr("A and B take about the same time")
                        : tr("{} is {} than {}", "B", describe_speed_up(second, first), "A");
  const std::int64_t more = data.plan.covered().area() - data.versus->plan.covered().area();
  if (more == 0) return verdict;
  return tr("{}, but {} writes fewer pixels", verdict, more < 0 ? "B" : "A");
}

}  // namespace warpscope
