#include "backends/worker/connection.h"

#include "backends/worker/login_advice.h"
#include "base/parse.h"
#include "base/stopwatch.h"
#include "base/utf8.h"

namespace warpscope {
namespace {

// A busy worker sends a heartbeat every second.
constexpr double max_silence_ms = 8000;

// Joins the last lines into one, without control characters.
std::string last_lines(std::string_view text, std::size_t count) {
  std::string clean =
      valid_utf8(text.substr(text.size() - std::min<std::size_t>(text.size(), 2000)));
  std::erase_if(clean, [](char letter) { return letter >= 0 && letter < ' ' && letter != '\n'; });
  const std::vector<std::string_view> lines = split(trimmed(clean), '\n');
  std::string kept;
  for (const std::string_view line : std::span(lines).last(std::min(count, lines.size()))) {
    kept += fmt::format("{} ", trimmed(line));
  }
  return std::string(trimmed(kept));
}

}  // namespace

WorkerConnection::WorkerConnection(const std::vector<std::string>& command,
                                   std::function<void(const std::string&)> on_output)
    : on_output_(std::move(on_output)),
      program_(command.front()),
      process_(command, ChildProcess::Streams::piped, [this] { on_output_({}); }),
      channel_(process_, true) {}

void WorkerConnection::read_errors() {
  constexpr std::size_t max_kept = 4000;
  const std::string text = process_.read_errors();
  if (text.empty()) return;
  {
    const std::lock_guard lock(mutex_);
    errors_ += text;
    errors_.erase(0, errors_.size() - std::min(errors_.size(), max_kept));
  }
  if (!has_greeted_) on_output_(last_lines(text, 1));
}

Message WorkerConnection::describe_end() const {
  const std::lock_guard lock(mutex_);
  Message end = has_greeted_ ? tr("the connection was lost: {} ended", program_)
                             : tr("no worker answered: {} ended", program_);
  if (process_.has_ended()) end = tr("{} ({})", end, process_.how_it_ended());
  if (const std::string said = last_lines(errors_, 2); !said.empty())
    end = tr("{}, with the message \"{}\"", end, said);
  if (has_greeted_) return end;
  const Message advice = login_advice(errors_, process_.ended_with(127));
  return advice.empty() ? end : tr("{}; {}", end, advice);
}

Message WorkerConnection::disconnect_reason() const {
  {
    const std::lock_guard lock(mutex_);
    if (!disconnect_reason_.empty()) return disconnect_reason_;
  }
  return process_.has_ended() ? describe_end() : Message();
}

ConnectionLost WorkerConnection::disconnect(const Message& reason) {
  {
    const std::lock_guard lock(mutex_);
    if (disconnect_reason_.empty()) disconnect_reason_ = reason;
  }
  process_.stop();
  on_output_({});
  return ConnectionLost(disconnect_reason());
}

Packet WorkerConnection::await_reply(const StopCheck& should_stop) {
  for (Stopwatch silence;;) {
    while (std::optional<Packet> packet = channel_.next()) {
      const bool is_reply =
          packet->kind == PacketKind::answer || packet->kind == PacketKind::failure;
      if (is_reply && packet->number == last_number_) return std::move(*packet);
    }
    if (!channel_.reader().awaits_greeting() && !has_greeted_.exchange(true)) {
      const std::lock_guard lock(mutex_);
      errors_.clear();  // the login's banner would explain no later failure
    }
    if (channel_.is_closed()) {
      process_.has_ended(1);
      read_errors();
      throw disconnect(describe_end());
    }
    if (has_greeted_ && silence.elapsed_ms() > max_silence_ms) {
      throw disconnect(
          tr("the connection was lost: no data arrived for {:g} s", max_silence_ms / 1000));
    }
    throw_if_stopped(should_stop);
    if (channel_.transfer(0.02)) silence = {};
    read_errors();
  }
}

Answer WorkerConnection::ask(const Request& request, const StopCheck& should_stop) {
  if (const std::lock_guard lock(mutex_); !disconnect_reason_.empty())
    throw ConnectionLost(disconnect_reason_);
  channel_.send(encode_request(request), ++last_number_);
  try {
    Packet reply = await_reply(should_stop);
    has_greeted_ = true;
    if (reply.kind == PacketKind::failure) throw_failure(reply);
    return decode_answer(request, std::move(reply));
  } catch (const ProtocolError& error) {
    throw disconnect(has_greeted_ ? tr("the connection was closed, because {}", error.message())
                                  : error.message());
  }
}

}  // namespace warpscope
