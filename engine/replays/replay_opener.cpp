#include "engine/replays/replay_opener.h"

#include "record/file_kind.h"
#include "record/packed_file.h"

namespace crewpilot::engine {
namespace {

constexpr std::size_t kMaxReplayBytes = std::size_t{256} << 20;  // Debug drawings can be most of a replay.
constexpr std::size_t kTellingBytes = 1024;

const GameDefinition* game_of_replay(const GameList& games, std::string_view start) {
  const auto found = std::ranges::find_if(games, [&](const GameDefinition* game) {
    return game->replays != nullptr && start.starts_with(game->replays->magic);
  });
  return found != games.end() ? *found : nullptr;
}

tl::unexpected<Error> refuse_foreign(const GameList& games, std::string_view bytes, const std::string& file) {
  std::vector<std::string_view> titles;
  for (const GameDefinition* game : games) {
    if (game->replays != nullptr) titles.push_back(game->title);
  }
  const record::FileKind kind = record::kind_of(bytes.substr(0, kTellingBytes));
  return bad_input("{}: it is {}; only a .bitreplay of {} can be played again", file,
                   kind.may_be_frames ? "not a replay" : kind.name, fmt::join(titles, " or "));
}

}  // namespace

bool is_replay(const GameList& games, const std::filesystem::path& file) {
  return file.extension() == ".bitreplay" ||
         game_of_replay(games, record::unpacked_start(file, kTellingBytes)) != nullptr;
}

Result<Replay> ReplayOpener::open(const std::string& file) {
  const Result<std::string> bytes = record::read_unpacked(file, kMaxReplayBytes);
  if (!bytes) return error_of(bytes);
  const GameDefinition* game = game_of_replay(context_->games, *bytes);
  if (game == nullptr) return refuse_foreign(context_->games, *bytes, file);
  if (const Result<void> loaded = load_reader(*game, *bytes, file); !loaded) return error_of(loaded);
  Result<Replay> replay = readers_.at(game)(*bytes, file);
  if (replay && !replay->warning.empty()) context_->warn(replay->warning);
  return replay;
}

Result<void> ReplayOpener::load_reader(const GameDefinition& game, std::string_view bytes,
                                       const std::string& file) {
  if (readers_.contains(&game)) return {};
  const Result<std::string> named = game.replays->map_name(bytes, file);
  if (!named) return error_of(named);
  lacks_map_ = true;
  // The name is a stranger's text, so it is never opened as a path.
  if (map_.empty()) {
    return bad_input("{}: a replay only names its map ({}); give --map that file, or a checkout of {}", file,
                     printable(*named), game.title);
  }
  Result<ReplayReader> reader = game.replays->reader_on(map_, context_->warn);
  if (const GameDefinition* other = reader ? nullptr : other_game_of_map(game)) {
    lacks_map_ = false;
    return bad_input("{}: it is a replay of {}, and --map is a map of {}; give it one of its own game", file,
                     game.title, other->title);
  }
  if (!reader) return error_of(reader);
  lacks_map_ = false;
  readers_.emplace(&game, *std::move(reader));
  return {};
}

const GameDefinition* ReplayOpener::other_game_of_map(const GameDefinition& game) {
  for (const GameDefinition* other : context_->games) {
    if (other == &game || other->replays == nullptr || !readers_.empty()) continue;
    if (Result<ReplayReader> reader = other->replays->reader_on(map_, context_->warn))
      readers_.emplace(other, *std::move(reader));
  }
  return readers_.empty() ? nullptr : readers_.begin()->first;
}

}  // namespace crewpilot::engine
