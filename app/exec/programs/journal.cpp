#include "exec/programs/journal.h"

#include "exec/binary_records.h"
#include "platform/output_file.h"

namespace warpscope {

BINARY_MEMBERS(EndOfProgram, exit_code)
BINARY_MEMBERS(ProgramFailure, reason, is_bad_input)
BINARY_MEMBERS(CompilerLog, text, hints)

namespace {

constexpr std::size_t bytes_per_journal_file = std::size_t{4} << 20;

std::filesystem::path journal_file(const std::filesystem::path& folder, int number) {
  return folder / fmt::format("journal-{}", number);
}

// A packet's number is the index of the entry's type.
template <std::size_t Index = 0>
JournalEntry decode_entry(const Packet& packet) {
  if constexpr (Index + 1 < std::variant_size_v<JournalEntry>) {
    if (packet.number != Index) return decode_entry<Index + 1>(packet);
  }
  return BinaryReader(packet.bytes).next<std::variant_alternative_t<Index, JournalEntry>>();
}

}  // namespace

void JournalWriter::write(const JournalEntry& entry) {
  const std::string bytes = encode_packet(
      {.number = static_cast<std::uint32_t>(entry.index()),
       .bytes = std::visit([](const auto& value) { return to_binary(value); }, entry)});
  if (!file_.is_open() || file_bytes_ > bytes_per_journal_file) {
    file_ = std::ofstream(journal_file(folder_, file_number_++), std::ios::binary);
    file_bytes_ = 0;
  }
  file_bytes_ += bytes.size();
  if (!file_.write(bytes.data(), std::ssize(bytes)).flush())
    throw Error("cannot write to '{}'; check that its disk is not full", path_text(folder_));
}

std::optional<JournalEntry> JournalReader::next() {
  do {
    if (const std::optional<Packet> packet = packets_.next()) return decode_entry(*packet);
  } while (read_more());
  return std::nullopt;
}

bool JournalReader::read_more() {
  // A file is complete once the next one exists, so that has to be asked before reading.
  const bool is_complete = std::filesystem::exists(journal_file(folder_, file_number_ + 1));
  if (!file_.is_open()) file_.open(journal_file(folder_, file_number_), std::ios::binary);
  std::string bytes(std::size_t{16} << 10, '\0');
  file_.clear();
  file_.seekg(file_.tellg());  // a C library may remember that it has seen the end of the file
  bytes.resize(file_.read(bytes.data(), std::ssize(bytes)).gcount());
  packets_.add(bytes);
  if (!bytes.empty() || !is_complete) return !bytes.empty();
  file_.close();
  std::filesystem::remove(journal_file(folder_, file_number_++));
  return true;
}

}  // namespace warpscope
