#include "arena/selfplay/truth.h"

#include "base/files.h"

namespace crewpilot::selfplay {
namespace {

using namespace among_them;

std::string color_name(Color color) { return std::string(kColorNames[color]); }

class TruthSink final : public record::Sink {
 public:
  TruthSink(std::unique_ptr<record::Sink> sink, const Game& game, const MapSource& map)
      : sink_(std::move(sink)), game_(game), map_(map) {}

  void add(record::Entry entry) override {
    const State& state = game_.state();
    for (const Player& player : state.players) {
      if (state.phase == Screen::kLobby) break;
      entry.tick.truth.push_back({color_name(player.color), player.alive ? "player" : "ghost",
                                  player.motion.position, std::string(name_of(player.role))});
    }
    for (const auto& body : state.bodies)
      entry.tick.truth.push_back({color_name(body.color), "body", body.position});
    note_kills(entry);
    note_last_votes(entry);
    sink_->add(std::move(entry));
  }

 private:
  // A body does not say who made it. Players take their turns in order, so the new bodies and the new points
  // for kills come in the same order.
  void note_kills(record::Entry& entry) {
    const State& state = game_.state();
    auto body = std::ranges::find_if(state.bodies, [&](const auto& fallen) { return fallen.tick > tick_; });
    for (const Player& player : state.players) {
      const int kills = game_.scores()[player.slot].kills;
      if (std::exchange(kills_[player.slot], kills) >= kills || body == state.bodies.end()) continue;
      entry.events.push_back({entry.tick.number, "kill", color_name(player.color), color_name(body->color),
                              body->position, printable(map_.room_at(body->position)), true});
      ++body;
    }
    tick_ = state.tick;
  }

  // The votes that end a meeting are on no frame.
  void note_last_votes(record::Entry& entry) {
    const State& state = game_.state();
    for (const Player& player : state.players) {
      const bool has_voted =
          player.vote != kNoVote && (state.phase == Screen::kVoting || state.phase == Screen::kVoteResult);
      if (std::exchange(voted_[player.slot], has_voted) || !has_voted || state.phase == Screen::kVoting)
        continue;
      const std::string who = color_name(player.color);
      if (std::ranges::any_of(entry.events,
                              [&](const record::Event& e) { return e.kind == "vote" && e.who == who; }))
        continue;
      const bool skips = player.vote < 0 || player.vote >= std::ssize(state.players);
      entry.events.insert(std::ranges::find(entry.events, "ejection", &record::Event::kind),
                          {entry.tick.number,
                           "vote",
                           who,
                           skips ? "" : color_name(state.players[player.vote].color),
                           {},
                           {},
                           true});
    }
  }

  std::unique_ptr<record::Sink> sink_;
  const Game& game_;
  const MapSource& map_;
  int tick_ = 0;
  std::array<int, kMaxPlayers> kills_{};  // By slot.
  std::array<bool, kMaxPlayers> voted_{};
};

}  // namespace

std::unique_ptr<record::Sink> with_truth(std::unique_ptr<record::Sink> sink, const Game& game,
                                         const MapSource& map) {
  return std::make_unique<TruthSink>(std::move(sink), game, map);
}

}  // namespace crewpilot::selfplay
