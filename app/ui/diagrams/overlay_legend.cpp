#include "ui/diagrams/overlay_legend.h"

#include "core/error.h"
#include "core/format.h"

namespace warpscope {

void draw_overlay_legend(Canvas& canvas, Box box, const PlacedPicture& picture) {
  const Colours& colours = canvas.colours();
  const PictureView& view = picture.view;
  const TextStyle style{colours.muted, text_size::small};
  Spot at{box.x, box.middle().y};
  if (view.overlay == Overlay::none) {
    canvas.label(box,
                 fmt::format("{} pixels. Drag to pan, scroll to zoom, click to select a thread.",
                             format_size(view.plan.picture.size)),
                 style);
    return;
  }
  const bool is_grouped = view.blocks_per_outline != Int2{1, 1};
  at.x = legend_entry(canvas, at, colours.block, false,
                      is_grouped ? fmt::format("{} blocks, each too small to draw",
                                               format_size(view.blocks_per_outline))
                                 : fmt::format("one block of {}", format_size(view.plan.block)));
  if (view.overlay == Overlay::warps) {
    legend_entry(canvas, at, colours.warp.faded(0.7), true,
                 is_grouped ? "odd warps of one block, enlarged" : "odd warps");
  }
}

}  // namespace warpscope
