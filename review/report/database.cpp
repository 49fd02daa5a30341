#include "review/report/database.h"

#include <boost/nowide/utf/convert.hpp>
#include <fstream>

#include "base/files.h"
#include "record/file_kind.h"
#include "record/log_reader.h"
#include "record/tick_json.h"

namespace crewpilot::review {
namespace {

using Number = std::optional<std::int64_t>;

constexpr int kTableCount = 7;
constexpr const char* kGamesSchema = R"(
CREATE TABLE games (game_id INTEGER PRIMARY KEY, game TEXT, setup_id TEXT, setup TEXT, seed INTEGER, source TEXT,
                    outcome TEXT, ending TEXT, ticks INTEGER, start_frame INTEGER, end_frame INTEGER,
                    crashed INTEGER, replay TEXT);
CREATE TABLE seats (game_id INTEGER, seat INTEGER, player TEXT, policy TEXT, color TEXT, role TEXT, won INTEGER,
                    score INTEGER, tasks_left INTEGER, stalls INTEGER, log TEXT, PRIMARY KEY (game_id, seat)) WITHOUT ROWID;
CREATE TABLE activities (game_id INTEGER, seat INTEGER, activity TEXT, ticks INTEGER);
CREATE TABLE events (event_id INTEGER PRIMARY KEY, game_id INTEGER, frame INTEGER, kind TEXT, meeting INTEGER, seat INTEGER,
                     other_seat INTEGER, x INTEGER, y INTEGER, text TEXT);
CREATE TABLE witnesses (event_id INTEGER, game_id INTEGER, seat INTEGER);
CREATE TABLE votes (game_id INTEGER, meeting INTEGER, frame INTEGER, seat INTEGER, choice TEXT, target INTEGER,
                    is_right INTEGER, evidence TEXT, stage TEXT, suspect INTEGER, chance INTEGER);
CREATE TABLE decisions (game_id INTEGER, seat INTEGER, frame INTEGER, stage TEXT, reason TEXT, scores TEXT,
                        x INTEGER, y INTEGER);
)";

Number seat_or_null(int seat) { return seat >= 0 ? Number(seat) : std::nullopt; }
Number flag(bool value) { return value ? 1 : 0; }

// Readers refuse a text that is not UTF-8. A path or a log may hold any bytes.
std::string as_utf8(std::string_view text) {
  return boost::nowide::utf::convert_string<char>(text.data(), text.data() + text.size());
}

record::Database new_database(const std::filesystem::path& path) {
  record::Database db(path, record::Database::Mode::kCreate);
  // A draft that fails is thrown away, so it needs no journal.
  db.run(fmt::format("PRAGMA journal_mode = OFF; BEGIN; PRAGMA application_id = {}; PRAGMA user_version = {}",
                     GamesDatabase::kApplicationId, GamesDatabase::kVersion)
             .c_str());
  db.run(kGamesSchema);
  return db;
}

Result<void> check_database_replaceable(const std::string& path) {
  std::error_code ignored;
  const std::filesystem::path target = link_target(path);
  // SQLite would apply either of these to the new file.
  for (const char* suffix : {"-journal", "-wal"}) {
    if (exists(std::filesystem::path(target.string() + suffix), ignored))
      return bad_input(
          "{}: another program has it open, or left its {} file; close that, or give --database another name",
          path, suffix);
  }
  if (!exists(target, ignored) || (is_regular_file(target, ignored) && is_empty(target, ignored))) return {};
  if (!is_games_database(path))
    return bad_input("{}: it exists, and is not an earlier report's database; give --database another name",
                     path);
  const record::Database old(target, record::Database::Mode::kRead);
  record::Statement count = old.prepare(
      "SELECT count(*) FROM sqlite_master WHERE type IN ('table', 'view') AND name NOT LIKE 'sqlite%'");
  if (count.step() && count.integer(0) <= kTableCount) return {};
  return bad_input("{}: it has tables or views that report did not write; give --database another name",
                   path);
}

}  // namespace

bool is_games_database(const std::string& path) {
  constexpr std::size_t kIdOffset = 68;
  if (std::error_code ignored; !std::filesystem::is_regular_file(path, ignored)) return false;
  std::string header(kIdOffset + 4, '\0');
  std::ifstream(path, std::ios::binary).read(header.data(), std::ssize(header));
  return header.starts_with(record::kSqliteMagic) && header.ends_with("CRWT");
}

Result<std::unique_ptr<GamesDatabase>> GamesDatabase::create(const std::string& path) {
  try {
    return check_writable(path).and_then([&] { return check_database_replaceable(path); }).map([&] {
      return std::make_unique<GamesDatabase>(path);
    });
  } catch (const record::SqlError& error) {
    return bad_input("{}: {}; give --database another name", path, error.what());
  }
}

GamesDatabase::GamesDatabase(const std::string& path)
    : path_(path),
      draft_(link_target(path)),
      db_(new_database(draft_.path())),
      game_row_(db_.prepare("INSERT INTO games VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")),
      seat_row_(db_.prepare("INSERT INTO seats VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")),
      time_row_(db_.prepare("INSERT INTO activities VALUES (?, ?, ?, ?)")),
      event_row_(db_.prepare("INSERT INTO events VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")),
      witness_row_(db_.prepare("INSERT INTO witnesses VALUES (?, ?, ?)")),
      vote_row_(db_.prepare("INSERT INTO votes VALUES (?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)")),
      decision_row_(db_.prepare("INSERT INTO decisions VALUES (?, ?, ?, ?, ?, ?, ?, ?)")) {}

tl::unexpected<Error> GamesDatabase::fault(std::string_view cause) const {
  return failure("{}: cannot write it: {}; check the folder and its free space", path_, cause);
}

Result<void> GamesDatabase::add(const selfplay::GameRecord& game, const GameFiles& files) {
  const std::optional<Account>& account = game.account;
  const bool has_seed = !game.is_scores_only && (!game.is_partial || game.seed > 0);
  try {
    game_row_
        .with(++games_, game.definition->name, game.setup.id, game.setup.id.empty() ? "" : game.setup.json,
              has_seed ? Number(static_cast<std::int64_t>(game.seed)) : std::nullopt, game.source,
              game.definition->outcome(game.outcome), account ? account->ending : "",
              game.is_scores_only ? std::nullopt : Number(game.ticks),
              account ? Number(account->start) : std::nullopt, account ? Number(account->end) : std::nullopt,
              flag(game.crashed()), as_utf8(files.replay))
        .step();
    add_seats(game, files);
    for (const auto& [seat, log] : files.logs) add_decisions(seat, log);
    if (!account) return {};
    add_deeds("kill", account->kills);
    add_deeds("vent", account->vents);
    for (int number = 0; number < std::ssize(account->meetings); ++number) add_meeting(game, number);
    return {};
  } catch (const record::SqlError& error) {
    return fault(error.what());
  }
}

void GamesDatabase::add_seats(const selfplay::GameRecord& game, const GameFiles& files) {
  static const Account kNoAccount;
  const Account& account = game.account ? *game.account : kNoAccount;
  for (int slot = 0; slot < std::ssize(game.seats); ++slot) {
    const selfplay::SeatRecord& seat = game.seats[slot];
    const bool knows_tasks = !account.tasks_left.empty() && (!game.is_partial || !seat.policy.empty());
    seat_row_
        .with(games_, slot, seat.player(), seat.policy, account.players.empty() ? "" : account.players[slot],
              seat.role ? game.definition->role(*seat.role) : "", flag(seat.won),
              game.is_partial ? std::nullopt : Number(seat.score),
              knows_tasks ? Number(account.tasks_left[slot]) : std::nullopt,
              seat.policy.empty() ? std::nullopt : Number(seat.stalls),
              files.logs.contains(slot) ? as_utf8(files.logs.at(slot)) : "")
        .step();
    for (const auto& [activity, ticks] : account.time) {
      if (ticks[slot] > 0) time_row_.with(games_, slot, activity, ticks[slot]).step();
    }
  }
}

void GamesDatabase::add_deeds(const char* kind, const std::vector<Account::Deed>& deeds) {
  for (const Account::Deed& deed : deeds) {
    event_row_
        .with(++events_, games_, deed.frame, kind, Number(), seat_or_null(deed.seat),
              seat_or_null(deed.victim), deed.at.x, deed.at.y, deed.room)
        .step();
    for (const int witness : deed.witnesses) witness_row_.with(events_, games_, witness).step();
  }
}

void GamesDatabase::add_meeting(const selfplay::GameRecord& game, int number) {
  const Account::Meeting& meeting = game.account->meetings[number];
  const auto add_event = [&](int frame, const char* kind, int seat, int other, std::string_view text) {
    event_row_
        .with(++events_, games_, frame, kind, number + 1, seat_or_null(seat), seat_or_null(other), Number(),
              Number(), text)
        .step();
  };
  add_event(meeting.frame, "meeting", meeting.caller, meeting.body, "");
  for (const Account::Remark& remark : meeting.chat)
    add_event(remark.frame, "chat", remark.seat, Account::kNobody, remark.text);
  if (meeting.ejected >= 0)
    add_event(meeting.end, "ejection", meeting.ejected, Account::kNobody,
              selfplay::ejection_evidence(game, meeting));
  for (const Account::Vote& vote : meeting.votes) {
    const std::optional<Side>& own = game.seats[vote.seat].role;
    Number is_right;
    if (vote.target >= 0 && own && game.seats[vote.target].role)
      is_right = flag(game.seats[vote.target].role != own);
    vote_row_
        .with(games_, number + 1, vote.frame, vote.seat,
              vote.target >= 0                ? "player"
              : vote.target == Account::kSkip ? "skip"
                                              : "missed",
              seat_or_null(vote.target), is_right, vote.evidence, vote.stage, seat_or_null(vote.suspect),
              vote.suspect >= 0 ? Number(vote.chance) : std::nullopt)
        .step();
  }
}

// The log has been read once already, and any damage was told of then.
void GamesDatabase::add_decisions(int seat, const std::string& log) {
  const auto track = record::open_log(log);
  if (!track) return;
  for (const record::Decision& d : (*track)->decisions()) {
    decision_row_
        .with(games_, seat, d.frame, as_utf8(d.stage), as_utf8(d.reason),
              as_utf8(record::scores_json(d.scores)), d.at ? Number(d.at->x) : std::nullopt,
              d.at ? Number(d.at->y) : std::nullopt)
        .step();
  }
}

Result<void> GamesDatabase::publish() {
  try {
    db_.run(
        "CREATE INDEX events_by_game ON events (game_id); CREATE INDEX votes_by_game ON votes (game_id); "
        "CREATE INDEX decisions_by_seat ON decisions (game_id, seat, frame); COMMIT");
    // The games may have taken minutes to read.
    if (Result<void> free = check_database_replaceable(path_); !free) return free;
  } catch (const record::SqlError& error) {
    return fault(error.what());
  }
  copy_permissions(link_target(path_), draft_.path());
  if (const std::error_code error = draft_.publish(link_target(path_), true)) return fault(error.message());
  return {};
}

}  // namespace crewpilot::review
