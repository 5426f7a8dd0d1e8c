#include "gfx/monitors.h"

#include <gtest/gtest.h>

namespace warpscope::testing {
namespace {

// Such as "projector laptop": the audience's monitor, and then the speaker's.
std::string roles_among(const std::vector<Monitor>& monitors, const std::string& wanted = {},
                        Int2 window = {100, 100}) {
  const MonitorRoles roles = choose_monitors(monitors, wanted, {window, {800, 600}});
  return roles.audience.value_or(Monitor{"none"}).name + ' ' +
         roles.speaker.value_or(Monitor{"none"}).name;
}

TEST(Monitors, TheSpeakerNeverGetsOneThatTheAudienceSees) {
  const Monitor laptop{"laptop", {{0, 0}, {1920, 1080}}};
  const Monitor projector{"projector", {{1920, 0}, {1280, 720}}};
  const Monitor mirror{"mirror", {{0, 0}, {1280, 720}}};
  const Monitor side{"side", {{-1920, 0}, {1920, 1080}}};
  EXPECT_EQ(roles_among({}), "none none");
  EXPECT_EQ(roles_among({laptop}, "projector"), "laptop none");
  EXPECT_EQ(roles_among({laptop, mirror}), "laptop none");
  EXPECT_EQ(roles_among({laptop, projector}), "projector laptop");
  EXPECT_EQ(roles_among({laptop, projector}, "laptop"), "laptop projector");
  EXPECT_EQ(roles_among({laptop, mirror, projector}, "mirror"), "mirror projector");
  EXPECT_EQ(roles_among({laptop, side, projector}, "", {2000, 0}), "projector laptop");
}

// Such as "HDMI-A-1 eDP-1", for monitors as a Wayland desktop reports them.
std::string roles_on_wayland(std::vector<Monitor> monitors) {
  put_built_in_first(monitors);
  put_side_by_side(monitors);
  return roles_among(monitors, "", {0, 0});
}

TEST(Monitors, TheProjectorGetsTheTalkOnWayland) {
  const Monitor laptop{"eDP-1", {{0, 0}, {2880, 1800}}};
  // At scale 2 the laptop ends at 1440, although it has 2880 pixels.
  const Monitor beside{"HDMI-A-1", {{1440, 0}, {1280, 720}}};
  const Monitor unplaced{"HDMI-A-1", {{0, 0}, {1280, 720}}};
  const Monitor mirror{"HDMI-A-1", laptop.area};
  EXPECT_EQ(roles_on_wayland({laptop}), "eDP-1 none");
  EXPECT_EQ(roles_on_wayland({laptop, beside}), "HDMI-A-1 eDP-1");
  EXPECT_EQ(roles_on_wayland({beside, laptop}), "HDMI-A-1 eDP-1");
  EXPECT_EQ(roles_on_wayland({unplaced, laptop}), "HDMI-A-1 eDP-1");
  EXPECT_EQ(roles_on_wayland({laptop, mirror}), "HDMI-A-1 none");
}

}  // namespace
}  // namespace warpscope::testing
