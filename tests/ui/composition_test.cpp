#include "ui/composition.h"

#include <gtest/gtest.h>

#include <map>
#include <string>

namespace warpscope::testing {
namespace {

// In `keys`, a letter is its key, '*' is a character, '<' is Backspace, '/' is Enter, '!' is Esc,
// '-' is the left arrow, and '[' and ']' press and release Ctrl. Returns those that get through.
std::string keys_past_composition(std::string_view keys, bool is_typing = true) {
  const std::map<char, int> named{{'<', ImGuiKey_Backspace}, {'/', ImGuiKey_Enter},
                                  {'!', ImGuiKey_Escape},    {'-', ImGuiKey_LeftArrow},
                                  {'[', ImGuiMod_Ctrl},      {']', ImGuiMod_Ctrl}};
  Composition composition;
  std::string passed;
  for (const char key : keys) {
    ImGuiInputEvent event;
    event.Type = key == '*' ? ImGuiInputEventType_Text : ImGuiInputEventType_Key;
    if (key != '*') {
      const int code = named.contains(key) ? named.at(key) : ImGuiKey_A + (key - 'a');
      event.Key = {static_cast<ImGuiKey>(code), key != ']', 0};
    }
    if (!composition.takes(event, is_typing)) passed += key;
  }
  return passed;
}

TEST(Composition, KeysThatEditAnUnfinishedWordLeaveTheTextAlone) {
  EXPECT_EQ(keys_past_composition("nii<-*<"), "nii*<");
  EXPECT_EQ(keys_past_composition("ni<<<"), "ni<");
  EXPECT_EQ(keys_past_composition("ni/**/"), "ni**/");
  EXPECT_EQ(keys_past_composition("ni!!"), "ni!");
}

TEST(Composition, TypingAndShortcutsWithNoInputMethodLoseNothing) {
  EXPECT_EQ(keys_past_composition("a*b*<-/!"), "a*b*<-/!");
  EXPECT_EQ(keys_past_composition("[a]<[s/]/"), "[a]<[s/]/");
  EXPECT_EQ(keys_past_composition("n-!", false), "n-!");
}

}  // namespace
}  // namespace warpscope::testing
