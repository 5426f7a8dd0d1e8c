#include "ui/diagrams/picture_marks.h"

#include <cmath>

namespace warpscope {
namespace {

constexpr Colour shadow{0, 0, 0, 170};

// A warp is a run of a block's threads, row by row: it may start and end in mid-row.
void outline_warp(Canvas& canvas, const PlacedPicture& picture, const ThreadPlace& place) {
  const LaunchPlan& plan = picture.view.plan;
  const int first = place.warp() * warp_size;
  const int end = std::min(first + warp_size, plan.threads_per_block());
  const auto is_in_warp = [&](int id) { return id >= first && id < end; };
  for (const bool is_shadow : {true, false}) {
    const Colour colour = is_shadow ? shadow : concept_colours_on_dark.warp;
    const double thickness = is_shadow ? 4 : 2;
    for (int id = first; id < end; ++id) {
      const Box cell = picture.box_of({pixel_of_thread(plan, place, id), {1, 1}});
      const int column = id % plan.block.x;
      const auto edge = [&](bool is_outer, Spot from, Spot to) {
        if (is_outer) canvas.line(from, to, colour, thickness);
      };
      edge(!is_in_warp(id - plan.block.x), {cell.x, cell.y}, {cell.right(), cell.y});
      edge(!is_in_warp(id + plan.block.x), {cell.x, cell.bottom()}, {cell.right(), cell.bottom()});
      edge(column == 0 || id == first, {cell.x, cell.y}, {cell.x, cell.bottom()});
      edge(column == plan.block.x - 1 || id == end - 1, {cell.right(), cell.y},
           {cell.right(), cell.bottom()});
    }
  }
}

void outline_with_shadow(Canvas& canvas, Box box, Colour colour, double rounding = 0) {
  canvas.outline(box, shadow, 4, rounding);
  canvas.outline(box, colour, 2, rounding);
}

}  // namespace

Box PlacedPicture::box_of(Region pixels) const {
  const double scale = points_per_pixel();
  return {box.x + (pixels.origin.x - view.origin.x) * scale,
          box.y + (pixels.origin.y - view.origin.y) * scale, pixels.size.x * scale,
          pixels.size.y * scale};
}

ImagePoint PlacedPicture::point_at(Spot spot) const {
  const double scale = std::max(points_per_pixel(), 1e-6);
  return {view.origin.x + (spot.x - box.x) / scale, view.origin.y + (spot.y - box.y) / scale};
}

Int2 PlacedPicture::pixel_at(Spot spot) const {
  const ImagePoint point = point_at(spot);
  const Int2 size = view.plan.picture.size;
  return {static_cast<int>(std::clamp(point.x, 0.0, size.x - 1.0)),
          static_cast<int>(std::clamp(point.y, 0.0, size.y - 1.0))};
}

PlacedPicture place_whole(Box space, const LaunchPlan& plan, const Look& look) {
  PlacedPicture placed{space.fitted(plan.picture.size.x, plan.picture.size.y),
                       PictureView::whole(plan, look)};
  placed.view.blocks_per_outline =
      blocks_per_outline(plan.block, look.overlay, placed.points_per_pixel());
  return placed;
}

PlacedPicture place_magnified(Box box, const LaunchPlan& plan, const Look& look, ImagePoint middle,
                              double points_per_pixel) {
  PictureView view = PictureView::whole(plan, look);
  points_per_pixel = std::max(points_per_pixel, 1e-3);
  view.extent = {std::max(box.width, 1.0) / points_per_pixel,
                 std::max(box.height, 1.0) / points_per_pixel};
  view.origin = {middle.x - view.extent.x / 2, middle.y - view.extent.y / 2};
  view.blocks_per_outline = blocks_per_outline(plan.block, look.overlay, points_per_pixel);
  return {box, view};
}

void mark_thread(Canvas& canvas, const PlacedPicture& picture, Int2 pixel) {
  const LaunchPlan& plan = picture.view.plan;
  const std::optional<ThreadPlace> place = thread_of_pixel(plan, pixel);
  const Box cell = picture.box_of({pixel, {1, 1}});
  canvas.push_clip(picture.box);
  if (place) {
    const Box block = picture.box_of({pixel_of_thread(plan, *place, 0), plan.block});
    outline_with_shadow(canvas, block.inset(-1), concept_colours_on_dark.block);
    if (cell.width >= 2) outline_warp(canvas, picture, *place);
  }
  if (cell.width >= 5) {
    outline_with_shadow(canvas, cell, concept_colours_on_dark.lane);
  } else {
    const Spot middle = cell.middle();
    outline_with_shadow(canvas, {middle.x - 13, middle.y - 13, 26, 26},
                        concept_colours_on_dark.lane, 13);
  }
  canvas.pop_clip();
}

double legend_entry(Canvas& canvas, Spot at, Colour colour, bool filled, std::string_view words) {
  const Box swatch{at.x, at.y - 6, 14, 12};
  if (filled) {
    canvas.fill(swatch, colour, 2);
  } else {
    canvas.outline(swatch.inset(1), colour, 2);
  }
  const TextStyle style{canvas.colours().muted, text_size::small};
  canvas.text({swatch.right() + 6, at.y}, words, style);
  return swatch.right() + 6 + canvas.text_width(words, style) + 16;
}

}  // namespace warpscope
