// Shows a slide as it will be, and asks how to save it.
#pragma once

#include "slides/export.h"
#include "ui/context.h"

namespace warpscope {

struct Shell;

class ExportDialog {
 public:
  enum class To { folder, chosen_file, clipboard };

  void open(const Shell& shell, Figure figure);
  void open_for_deck(Context& ui, const Shell& shell);

  // With the last choices, and no dialog.
  void export_view(Context& ui, Shell& shell, To where);

  // Every frame.
  void draw(Context& ui, Shell& shell);

 private:
  [[nodiscard]] std::vector<FileFormat> formats() const;
  [[nodiscard]] FileFormat format(const Shell& shell) const;
  void draw_preview(Context& ui, const Shell& shell) const;
  void draw_choices(Context& ui, Shell& shell);
  void draw_buttons(Context& ui, Shell& shell);
  [[nodiscard]] ExportOrder order(Context& ui, const Shell& shell) const;
  void send(Context& ui, Shell& shell, To where);

  bool is_open_ = false;
  std::optional<Figure> figure_;  // empty for the whole deck
  std::string caption_;
};

}  // namespace warpscope
