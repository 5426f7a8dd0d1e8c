#include "ui/composition.h"

namespace warpscope {

bool Composition::takes(const ImGuiInputEvent& event, bool is_typing) {
  const bool is_key = event.Type == ImGuiInputEventType_Key;
  if (is_key && (event.Key.Key & (ImGuiMod_Ctrl | ImGuiMod_Alt | ImGuiMod_Super)) != 0)
    modifiers_ = event.Key.Down ? modifiers_ | event.Key.Key : modifiers_ & ~event.Key.Key;
  if (event.Type == ImGuiInputEventType_Focus) modifiers_ = 0;
  if (!is_typing || modifiers_ != 0 || event.Type == ImGuiInputEventType_Text ||
      event.Type == ImGuiInputEventType_MouseButton || event.Type == ImGuiInputEventType_Focus) {
    letters_ = 0;
    return false;
  }
  if (!is_key || !event.Key.Down) return false;
  const ImGuiKey key = event.Key.Key;
  if (key >= ImGuiKey_A && key <= ImGuiKey_Z) ++letters_;
  if (letters_ == 0) return false;
  if (key == ImGuiKey_Backspace) --letters_;
  if (key == ImGuiKey_Enter || key == ImGuiKey_KeypadEnter || key == ImGuiKey_Escape) letters_ = 0;
  // Tab to Escape are the keys that move the cursor or change the text.
  return (key >= ImGuiKey_Tab && key <= ImGuiKey_Escape) || key == ImGuiKey_KeypadEnter;
}

}  // namespace warpscope
