#include "exec/channel.h"

#include <gtest/gtest.h>

#include "platform/child_process.h"
#include "support/fake_engine.h"
#include "support/system.h"

namespace warpscope::testing {
namespace {

// cat stops reading when its output is full, so this hangs unless the channel reads as it writes.
TEST(Channel, TwoEndsWithMuchToSendDoNotBlockEachOther) {
  SKIP_ON_WINDOWS("cat");
  ChildProcess cat({"cat"}, ChildProcess::Streams::errors_passed_on);
  Channel channel(cat, false);
  const Packet sent{PacketKind::answer, 7, "{}", std::string(4 << 20, 'x')};
  channel.send(sent, sent.number);
  channel.flush();
  std::optional<Packet> echo;
  while (!(echo = channel.next()) && !channel.is_closed()) channel.transfer(1);
  EXPECT_TRUE(echo == sent);
}

TEST(ChildProcess, TellsHowItEndedEvenIfItsOwnChildLivesOn) {
  SKIP_ON_WINDOWS("a POSIX shell");
  for (const auto& [script, ending] :
       {std::pair("exit 137", "exit code 137"), std::pair("kill -9 $$", "signal 9"),
        std::pair("exec 3<&0; cat <&3 & exit 255", "exit code 255")}) {
    const ChildProcess child({"sh", "-c", script}, ChildProcess::Streams::errors_passed_on);
    ASSERT_TRUE(child.has_ended(60)) << script;
    EXPECT_TRUE(child.how_it_ended().english().starts_with(ending))
        << child.how_it_ended().english();
  }
}

TEST(ChildProcess, IsKilledIfItIgnoresItsInputAndTheRequestToStop) {
  SKIP_ON_WINDOWS("a POSIX shell");
  {
    ChildProcess child({"sh", "-c", "trap '' TERM; echo ready; exec sleep 1000"},
                       ChildProcess::Streams::errors_passed_on);
    child.wait(false, 60);
    EXPECT_EQ(child.read(), "ready\n");
  }
  EXPECT_TRUE(descendants().empty());
}

}  // namespace
}  // namespace warpscope::testing
