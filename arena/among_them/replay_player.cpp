#include "arena/among_them/replay_player.h"

#include <bit>

#include "arena/among_them/chronicler.h"
#include "arena/among_them/truth_log.h"
#include "base/digest.h"

namespace crewpilot::among_them {
namespace {

int slot_of_join(const Game& game, const ReplayFile::Input& join) {
  if (!game.config().variant.seats_on_arrival) return join.index;
  if (join.number >= 0) return join.number;
  const auto is_free = [&](int slot) { return game.state().in_slot(slot) == nullptr; };
  const std::vector<SlotConfig>& slots = game.config().slots;
  for (int slot = 0; slot < std::ssize(slots); ++slot) {
    if (slots[slot].name == join.text && is_free(slot)) return slot;
  }
  int slot = 0;
  while (!is_free(slot)) ++slot;
  return slot;
}

// An input that makes no sense is passed over, and the hashes then show it.
void apply_input(const ReplayFile::Input& input, Game& game) {
  using Kind = ReplayFile::Input::Kind;
  const std::vector<Player>& players = game.state().players;
  const bool is_seated = input.index < std::ssize(players) && players[input.index].admitted;
  if (!is_seated) {
    if (input.kind == Kind::kJoin) game.join(slot_of_join(game, input), input.text);
    return;
  }
  const int slot = players[input.index].slot;
  const bool is_drop = game.config().variant.records_drops && !players[input.index].dropped_at;
  switch (input.kind) {
    case Kind::kLeave:
      return is_drop ? static_cast<void>(game.disconnect(slot)) : game.leave(slot);
    case Kind::kJoin:
      return game.reconnect(slot);
    case Kind::kButtons:
      return game.hold(slot, Buttons::from_mask(input.number));
    case Kind::kChat:
      return game.chat(slot, input.text);
  }
}

class ReplayPlayer final : public Playback {
 public:
  ReplayPlayer(Parts parts, std::shared_ptr<const ReplayFile> file)
      : parts_(std::move(parts)),
        file_(std::move(file)),
        game_(parts_.make_game(file_->config)),
        before_(game_),
        truth_{.bounds = parts_.map->source.bounds(), .players = std::vector<Truth::Player>(seats_.size())} {}

  bool step() override {
    if (next_hash_ == file_->hashes.size()) return false;
    for (; next_input_ < file_->inputs.size() && file_->inputs[next_input_].tick <= tick_; ++next_input_)
      apply_input(file_->inputs[next_input_], game_);
    before_ = game_;
    game_.step();
    if (++tick_ == file_->hashes[next_hash_].tick) check(file_->hashes[next_hash_++].value);
    update_truth();
    chronicler_.note(game_);
    return true;
  }

  Message view(int seat) override {
    const Player* player = game_.state().in_slot(seat);
    std::unique_ptr<Feed>& feed = seats_[seat].feed;
    if (player == nullptr || player->dropped_at) {
      feed.reset();  // The stream starts afresh when they come back.
      return {};
    }
    if (!feed) feed = parts_.make_feed();
    return feed->next(game_.config(), game_.state(), player);
  }

  [[nodiscard]] Buttons buttons(int seat) const override {
    const Player* player = game_.state().in_slot(seat);
    return player != nullptr ? player->held_before : Buttons();
  }
  [[nodiscard]] const Truth& truth() const override { return truth_; }
  [[nodiscard]] const Account* account() const override { return &chronicler_.account(); }
  void describe(int seat, record::Entry& entry) override {
    seats_[seat].log.describe(game_, parts_.map->source, entry);
  }

  // What the hashes have shown so far. A tick of 0 means none.
  struct Findings {
    int first_fault = 0;
    int first_drop = 0;
    int drops = 0;  // And returns.
    bool end_holds = false;
  };
  [[nodiscard]] const Findings& findings() const { return findings_; }
  [[nodiscard]] const Game& game() const { return game_; }

 private:
  struct SeatState {
    std::unique_ptr<Feed> feed;
    TruthLog log;
  };

  void check(std::uint64_t hash) {
    const Variant& variant = file_->config.variant;
    const bool hides_drops = variant.disconnect_timeout_ticks > 0 && !variant.records_drops;
    holds_ = file_->dialect->state_hash(game_) == hash || (holds_ && hides_drops && find_drops(hash));
    if (!holds_ && findings_.first_fault == 0) findings_.first_fault = tick_;
    if (holds_ && game_.state().outcome) findings_.end_holds = true;
  }

  // For a replay that does not record that a player dropped or came back, though its hash depends on that. So
  // the tick is played again with each set of players doing so, the smallest sets first, until one gives the
  // hash.
  bool find_drops(std::uint64_t hash) {
    const auto players = static_cast<int>(before_.state().players.size());
    for (int count = 1; count <= players; ++count) {
      for (unsigned set = 1; set < 1U << players && tries_left_ > 0; ++set) {
        if (std::popcount(set) != count) continue;
        --tries_left_;
        Game trial = with_connections_changed(set);
        trial.step();
        if (file_->dialect->state_hash(trial) != hash) continue;
        game_ = std::move(trial);
        if (findings_.drops == 0) findings_.first_drop = tick_;
        findings_.drops += count;
        return true;
      }
    }
    return false;
  }

  // `set` has a bit for each index in the list of players.
  [[nodiscard]] Game with_connections_changed(unsigned set) const {
    Game game = before_;
    for (const Player& player : before_.state().players) {
      if ((set & 1) != 0 && player.dropped_at) game.reconnect(player.slot);
      if ((set & 1) != 0 && !player.dropped_at) game.disconnect(player.slot);
      set >>= 1;
    }
    return game;
  }

  void update_truth() {
    const State& state = game_.state();
    const bool has_kill = game_.tally().kills > before_.tally().kills;
    truth_.clock = state.clock;
    truth_.in_play = state.phase == Screen::kPlaying;
    for (Truth::Player& known : truth_.players) known.marked = false;
    for (const Player& player : state.players) {
      Truth::Player& known = truth_.players[player.slot];
      known = {player.motion.position, player.alive, has_kill && known.alive && !player.alive};
    }
  }

  Parts parts_;
  std::shared_ptr<const ReplayFile> file_;
  Game game_;
  Game before_;  // With the last tick's inputs, but not its step.
  std::array<SeatState, kMaxPlayers> seats_;
  Truth truth_;
  among_them::Chronicler chronicler_{parts_};

  int tick_ = 0;
  std::size_t next_input_ = 0, next_hash_ = 0;
  bool holds_ = true;                  // Whether the last hash did.
  int tries_left_ = 2 << kMaxPlayers;  // It bounds the time that a damaged file can take.
  Findings findings_;
};

// From the start time and the hashes, which hold no token.
std::string replay_id(const ReplayFile& file) {
  std::string text = std::to_string(file.started_ms);
  for (const ReplayFile::Hash& hash : file.hashes) text += fmt::format(" {:x}", hash.value);
  return hex_digest(text);
}

std::string replay_warning(const ReplayPlayer::Findings& found, const std::string& name) {
  if (found.first_fault != 0) {
    return fmt::format(
        "{}: the hash of tick {} is the first that differs; the game's end holds, so it is kept", name,
        found.first_fault);
  }
  if (found.drops == 0) return {};
  return fmt::format(
      "{}: the hash of tick {} differs because a player dropped, which a replay does not record; with its "
      "drops and returns put back ({} in all), every hash holds",
      name, found.first_drop, found.drops);
}

}  // namespace

Parts replay_parts(const SharedMap& map) {
  Parts parts = pixel_parts(map);
  parts.make_dealer = [stations = static_cast<int>(map->source.stations.size())](std::uint64_t seed) {
    return servers_dealer(seed, stations);
  };
  return parts;
}

Result<Replay> check_replay(const Parts& parts, ReplayFile file, const std::string& name) {
  if (!check_config(file.config, static_cast<int>(parts.map->source.stations.size())))
    return bad_input("{}: its config deals stations that the map lacks; check --map", name);
  const auto stored = std::make_shared<const ReplayFile>(std::move(file));
  Replay replay{.id = replay_id(*stored), .started_ms = stored->started_ms, .map = parts.map};
  ReplayPlayer player(parts, stored);
  for (bool is_over = false; player.step();) {
    if (!player.game().state().outcome || std::exchange(is_over, true)) continue;
    replay.result = parts.result_of(player.game());
    for (const Score& score : player.game().scores()) replay.names.push_back(score.name);
  }

  const ReplayPlayer::Findings& found = player.findings();
  if (!found.end_holds && found.first_fault != 0) {
    return bad_input(
        "{}: the hash of tick {} is the first that differs, so its result is not known; check that --map is "
        "the one that it was played on, and that the file is as its server wrote it",
        name, found.first_fault);
  }
  if (!found.end_holds) {
    return bad_input("{}: it is cut short at tick {}, before its game ends; copy it again", name,
                     stored->hashes.back().tick);
  }
  replay.warning = replay_warning(found, name);
  replay.play = [parts, stored] { return std::make_unique<ReplayPlayer>(parts, stored); };
  return replay;
}

}  // namespace crewpilot::among_them
