#include "arena/among_them/replay_file.h"

#include <algorithm>

#include "base/bad_data.h"
#include "base/bytes.h"
#include "game/message.h"

namespace crewpilot::among_them {
namespace {

enum RecordType { kHashRecord = 1, kButtonsRecord, kJoinRecord, kLeaveRecord, kChatRecord, kDebugRecord };

// These bound the time and the memory that a file can ask for. A hosted game lasts 20 minutes.
constexpr std::uint32_t kMostReplayTicks = 12 * 3600 * kTicksPerSecond;
constexpr std::size_t kMostReplayInputs = std::size_t{1} << 21;
constexpr std::size_t kLongestReplayName = 256;

std::string_view take_string(ByteReader& in) { return in.take(in.u16()); }

std::uint64_t take_u64(ByteReader& in) {
  const std::uint64_t low = in.u32();
  return std::uint64_t{in.u32()} << 32 | low;
}

void read_replay_header(ByteReader& in, ReplayFile& file) {
  constexpr std::uint64_t kLatestMs = std::uint64_t{1} << 48;
  const ReplayDialect& dialect = *file.dialect;
  if (in.take(dialect.magic.size()) != dialect.magic)
    throw BadData("it is not a replay of {}", dialect.title);
  const int format = in.u16();
  // Other games write the same first bytes, each with formats of its own.
  if (take_string(in) != dialect.game) throw BadData("it is a replay of another game than {}", dialect.title);
  if (format != dialect.format)
    throw BadData("it is a replay of {} in format {}, and this crewpilot reads format {}", dialect.title,
                  format, dialect.format);
  if (take_string(in) != dialect.version) throw BadData("it is of another version of {}", dialect.title);
  file.started_ms = static_cast<std::int64_t>(std::min(take_u64(in), kLatestMs));
  const std::string_view json = take_string(in);
  try {
    file.config = dialect.read_config(json);
  } catch (const BadData& bad) {
    // The value that was refused is left out: under a damaged key, it may be a token.
    const std::string_view cause = bad.what();
    throw BadData("its config cannot be read: {}", cause.substr(0, cause.find(", not ")));
  }
  for (SlotConfig& slot : file.config.slots) slot.token.clear();
}

// Returns false at the start of a second game.
bool read_hash_record(ByteReader& in, ReplayFile& file) {
  const std::uint32_t tick = in.u32();
  const std::uint64_t value = take_u64(in);
  if (tick > kMostReplayTicks) throw BadData("it has a tick beyond the limit of {}", kMostReplayTicks);
  if (static_cast<int>(tick) <= (file.hashes.empty() ? 0 : file.hashes.back().tick)) return false;
  file.hashes.push_back({static_cast<int>(tick), value});
  return true;
}

void read_input_record(int type, ByteReader& in, ReplayFile& file) {
  using Kind = ReplayFile::Input::Kind;
  const std::int64_t ms = in.u32();
  ReplayFile::Input input{.tick = static_cast<int>((ms * kTicksPerSecond + 999) / 1000), .index = in.u8()};
  switch (type) {
    case kButtonsRecord:
      input.number = in.u8();
      break;
    case kJoinRecord:
      input.kind = Kind::kJoin;
      input.text = take_string(in).substr(0, kLongestReplayName);
      input.number = in.i16();
      take_string(in);  // The token.
      break;
    case kLeaveRecord:
      input.kind = Kind::kLeave;
      break;
    case kChatRecord:
      input.kind = Kind::kChat;
      input.text = take_string(in);
      break;
    default:
      in.take(in.u32());  // A debug drawing, which changes nothing in the game.
      return;
  }
  if (file.inputs.size() == kMostReplayInputs) throw BadData("it has over {} inputs", kMostReplayInputs);
  file.inputs.push_back(std::move(input));
}

}  // namespace

Result<ReplayFile> read_replay_file(const ReplayDialect& dialect, std::string_view bytes,
                                    std::string_view name) {
  return parsing(name, "check that it is the replay as its server wrote it", [&] {
    ByteReader in(bytes);
    ReplayFile file{.dialect = &dialect};
    read_replay_header(in, file);
    std::size_t hashed_inputs = 0;
    while (in.left() > 0) {
      const int type = in.u8();
      if (type < kHashRecord || type > kDebugRecord)
        throw BadData("it is damaged at byte {}", bytes.size() - in.left() - 1);
      if (type != kHashRecord) {
        read_input_record(type, in, file);
      } else if (read_hash_record(in, file)) {
        hashed_inputs = file.inputs.size();
      } else {
        file.inputs.resize(
            hashed_inputs);  // The rest may be the next game's, whose ticks count from 0 again.
        break;
      }
    }
    if (file.hashes.empty()) throw BadData("it is cut short, before its first tick");
    std::ranges::stable_sort(
        file.inputs, {}, [](const ReplayFile::Input& input) { return std::pair(input.tick, input.kind); });
    return file;
  });
}

}  // namespace crewpilot::among_them
