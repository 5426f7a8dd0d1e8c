#pragma once

#include <string_view>

#include "base/message.h"

namespace warpscope {

// What to do about a remote command that ended before a worker answered, judged by its standard
// error and by whether a shell said that it found no program. It is empty if the cause is unknown.
Message login_advice(std::string_view errors, bool is_command_missing);

}  // namespace warpscope
