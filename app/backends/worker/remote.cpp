#include "backends/worker/remote.h"

#include "base/parse.h"
#include "platform/console.h"
#include "platform/output_file.h"

namespace warpscope {
namespace {

std::vector<std::string> shell_words(std::string_view line) {
  std::vector<std::string> words;
  bool is_in_word = false;
  char quote = 0;
  // Windows writes its paths with backslashes.
  constexpr bool has_escapes = std::filesystem::path::preferred_separator != '\\';
  for (std::size_t at = 0; at < line.size(); ++at) {
    const char letter = line[at];
    if (quote == 0 && (letter == ' ' || letter == '\t')) {
      is_in_word = false;
      continue;
    }
    if (!std::exchange(is_in_word, true)) words.emplace_back();
    if (letter == quote) {
      quote = 0;
    } else if (quote == 0 && (letter == '"' || letter == '\'')) {
      quote = letter;
    } else {
      const bool is_escape = has_escapes && letter == '\\' && quote == 0 && at + 1 < line.size();
      words.back() += is_escape ? line[++at] : letter;
    }
  }
  if (quote != 0) throw InputError("the remote command has a {} that is never closed", quote);
  return words;
}

// ssh hands its command to a shell there, which should expand a leading ~ and nothing else.
std::string for_remote_shell(std::string_view path) {
  const std::string_view home = path.starts_with("~/") ? "~/" : "";
  return fmt::format("{}'{}'", home, replaced(path.substr(home.size()), "'", "'\\''"));
}

}  // namespace

std::vector<std::string> RemoteCommand::words(const Target& target) const {
  std::vector<std::string> all = shell_words(prefix);
  if (all.empty()) throw InputError("the remote command is empty; give one such as \"ssh lab\"");
  const auto ssh = std::ranges::find_if(all, [](const std::string& word) {
    const std::string name = lower_case(path_text(path_from_utf8(word).filename()));
    return name == "ssh" || name == "ssh.exe";
  });
  const bool has_ssh = ssh != all.end();
  if (has_ssh && are_prompts_hidden()) all.emplace(ssh + 1, "-oBatchMode=yes");
  const std::string_view path = trimmed(program).empty() ? "warpscope" : trimmed(program);
  all.insert(all.end(), {has_ssh ? for_remote_shell(path) : std::string(path), "worker"});
  if (target.backend == BackendChoice::cpu || target.backend == BackendChoice::simulator)
    all.emplace_back("--backend=cpu");
  if (target.device) all.push_back(fmt::format("--device={}", *target.device));
  return all;
}

Remote::Remote(RemoteCommand command, const Target& target, bool as_launched,
               std::function<void(const std::string&)> on_output,
               std::function<void(const Message&)> on_notice)
    : command_(std::move(command)) {
  const auto report = [shared = shared_,
                       on_output = std::move(on_output)](const std::string& line) {
    if (const std::lock_guard lock(shared->mutex); !line.empty()) shared->last_line = line;
    if (on_output) on_output(line);
  };
  backend_ = std::make_shared<WorkerBackend>(
      WorkerOptions{command_.words(target), true, as_launched, report, std::move(on_notice)});
  std::promise<Message> outcome;
  failure_ = outcome.get_future().share();
  connecting_ =
      std::async(std::launch::async, [this, report, outcome = std::move(outcome)]() mutable {
        Message failure;
        try {
          backend_->connect([&] { return shared_->is_closed.load(); });
        } catch (const Cancelled&) {
          failure = tr("the connection was closed");
        } catch (const std::exception& error) {
          failure = message_of(error);
        }
        outcome.set_value(failure);
        report({});
        // This cancels a job that is still waiting in the queue.
        if (!failure.empty()) backend_.reset();
      });
}

void Remote::close() {
  shared_->is_closed = true;
  if (failure_.get().empty()) backend_->disconnect();
}

Remote::State Remote::state() const {
  if (failure_.wait_for(std::chrono::seconds(0)) != std::future_status::ready)
    return State::connecting;
  return failure_.get().empty() && backend_->disconnect_reason().empty() ? State::connected
                                                                         : State::lost;
}

Message Remote::news() const {
  if (state() == State::lost)
    return failure_.get().empty() ? backend_->disconnect_reason() : failure_.get();
  const std::lock_guard lock(shared_->mutex);
  return verbatim(shared_->last_line);
}

}  // namespace warpscope
