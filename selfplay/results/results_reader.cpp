#include "selfplay/results/results_reader.h"

#include <cerrno>
#include <cstring>
#include <fstream>

#include "base/digest.h"
#include "base/json_field.h"

namespace crewpilot::selfplay {

bool is_torn(std::string_view tail) {
  constexpr std::string_view kStart = R"({"seed":)";
  // After a power cut, a file may end in zeros.
  const std::string_view written = tail.substr(0, tail.find_last_not_of('\0') + 1);
  if (tail.empty() || !(written.starts_with(kStart) || kStart.starts_with(written))) return false;
  // It is about to be deleted, so it must not be whole games with some other fault.
  return JsonField::stops_short(written);
}

Result<std::int64_t> read_results(const GameList& games, const std::string& path, const OnStoredGame& on_game,
                                  const Notify& warn) {
  std::ifstream file(path, std::ios::binary);
  // Only the part that is written to takes memory.
  const auto buffer = std::make_unique_for_overwrite<char[]>(kMaxLineBytes);
  std::int64_t count = 0;
  std::int64_t offset = 0;
  for (std::int64_t number = 1; file.good(); ++number, offset += file.gcount()) {
    if (!file.getline(buffer.get(), kMaxLineBytes)) {
      if (file.eof() || file.bad()) break;
      return bad_input("{}, line {}: it is too long; check that this is a results file", path, number);
    }
    const std::string_view line(buffer.get(), file.gcount() - (file.eof() ? 0 : 1));
    if (line.find_first_not_of(" \t\r") == std::string_view::npos) continue;
    if (file.eof() && is_torn(line)) {
      warn(fmt::format("{}, line {}: it was cut short, so that game is left out", path, number));
      break;
    }
    const Result<GameRecord> record = parse_game(games, line, fmt::format("{}, line {}", path, number));
    if (!record) return error_of(record);
    if (const Result<void> taken = on_game({*record, line, offset}); !taken) return error_of(taken);
    ++count;
  }
  if (!file.eof()) return bad_input("{}: {}; check the path", path, std::strerror(errno));
  return count;
}

bool DistinctGames::admit(const GameRecord& game) {
  const std::uint64_t name = game.setup.id.empty() && game.source.empty() ? game.digest : digest(game.key());
  const Seen now{game.digest, game.crashed()};
  const auto [entry, is_new] = seen_.emplace(name, now);
  Seen& before = entry->second;
  if (is_new || (before.crashed && !now.crashed)) {
    before = now;
    return true;
  }
  ++(before.digest == now.digest || now.crashed ? repeats_ : conflicts_);
  return false;
}

Result<void> DistinctGames::read(const std::vector<std::string>& paths, const OnStoredGame& on_game,
                                 const std::vector<std::string>& lines) {
  bool any_wanted = false;
  std::vector<std::string> crashed;  // Their lines, since a later one may be of the same game played out.
  const auto if_new = [&](const StoredGame& game) {
    if (only_ != nullptr && game.record.definition != only_) return Result<void>{};
    any_wanted = true;
    if (game.record.crashed()) crashed.emplace_back(game.line);
    return !game.record.crashed() && admit(game.record) ? on_game(game) : Result<void>{};
  };
  std::vector<std::string> empty;
  for (const std::string& path : paths) {
    const Result<std::int64_t> games = read_results(games_, path, if_new, warn_);
    if (!games) return error_of(games);
    if (*games == 0) empty.push_back(path);
  }
  for (const std::string& line : lines) {
    const Result<GameRecord> game = parse_game(games_, line, "a results line");
    if (!game) return error_of(game);
    if (Result<void> taken = if_new({*game, line}); !taken) return taken;
  }
  for (const std::string& line : crashed) {
    const GameRecord game = parse_game(games_, line, "").value();
    if (Result<void> taken = admit(game) ? on_game({game, line}) : Result<void>{}; !taken) return taken;
  }
  if (!paths.empty() && empty.size() == paths.size() && lines.empty())
    return bad_input("{}: the file is empty of games; give one that --results has written", paths.front());
  if (paths.size() + lines.size() > 0 && !any_wanted)
    return bad_input("--game: the files hold no game of {}; leave the flag out to take every game",
                     only_->name);
  for (const std::string& path : empty) warn_(path + ": it holds no games");
  if (conflicts_ > 0) {
    warn_(
        fmt::format("left out {} with the setup and seed of an earlier one but another result, as from "
                    "another build or another author's bot",
                    conflicts_ == 1 ? "a game" : fmt::format("{} games", conflicts_)));
  }
  return {};
}

}  // namespace crewpilot::selfplay
