// Writes replays as a real server does, of games that are played here.
#pragma once

#include "arena/among_them/parts.h"
#include "arena/among_them/replay_file.h"
#include "base/bytes.h"

namespace crewpilot::test {

// Each call makes a record and applies it to the game. An `index` is into the list of players.
class ReplayWriter {
 public:
  ReplayWriter(const among_them::ReplayDialect& dialect, const among_them::Parts& parts,
               std::string_view config)
      : dialect_(dialect), game_(parts.make_game(dialect.read_config(config))) {
    out_.put(dialect.magic);
    out_.u16(dialect.format);
    text(dialect.game);
    text(dialect.version);
    out_.put(std::string(8, '\0'));
    text(config);
  }

  // Or come back. The slot must be the player's index.
  void join(int slot, const std::string& name) {
    input(3, slot);
    text(name);
    out_.u16(slot);
    text(fmt::format("secret-{}", slot));
    if (!game_.join(slot, name)) game_.reconnect(slot);
  }
  void leave(int index) {
    const int slot = input(4, index);
    const bool is_drop = game_.config().variant.records_drops && !game_.state().players[index].dropped_at;
    is_drop ? static_cast<void>(game_.disconnect(slot)) : game_.leave(slot);
  }
  void hold(int index, int mask) {
    game_.hold(input(2, index), Buttons::from_mask(mask));
    out_.u8(mask);
  }
  void chat(int index, std::string_view line) {
    game_.chat(input(5, index), line);
    text(line);
  }
  void draw(int index) {
    input(6, index);
    out_.u32(0);
  }
  // Returns the tick's hash.
  std::uint64_t step() {
    game_.step();
    const std::uint64_t hash = dialect_.state_hash(game_);
    out_.u8(1);
    for (const std::uint64_t word : {static_cast<std::uint64_t>(game_.state().tick), hash, hash >> 32})
      out_.u32(word);
    return hash;
  }

  // What is done to it directly leaves no record.
  among_them::Game& game() { return game_; }
  [[nodiscard]] const std::string& bytes() const { return out_.bytes(); }

 private:
  void text(std::string_view value) {
    out_.u16(value.size());
    out_.put(value);
  }
  // Returns the player's slot.
  int input(int type, int index) {
    const among_them::State& state = game_.state();
    out_.u8(type);
    out_.u32(state.tick * 1000 / kTicksPerSecond);
    out_.u8(index);
    return index < std::ssize(state.players) ? state.players[index].slot : index;
  }

  const among_them::ReplayDialect& dialect_;
  among_them::Game game_;
  ByteWriter out_;
};

}  // namespace crewpilot::test
