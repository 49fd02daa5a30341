// One bot's game, as it is read back: from a log, or from memory.
#pragma once

#include <deque>
#include <functional>
#include <map>

#include "base/result.h"
#include "game/game_definition.h"
#include "record/chunk.h"

namespace crewpilot::record {

// Both ends included.
struct FrameRange {
  int from = 0, to = 0;
};

class Track {
 public:
  virtual ~Track() = default;

  [[nodiscard]] const LogInfo& info() const { return info_; }
  [[nodiscard]] int frames() const { return frames_; }
  // Null if that frame is damaged or does not exist. It lasts until the next call.
  const Tick* at(int frame);
  // A message that shows all of that frame to someone who has had no other: the frame's own, unless the
  // game's messages only change what the earlier ones left. Empty if the frame is damaged or does not exist.
  StoredMessage whole_message(int frame);
  // Visits every `step`th frame that can be read. An error from `visit` ends it.
  Result<void> for_each(FrameRange range, int step, const std::function<Result<void>(const Tick&)>& visit);
  // The same, with messages that make sense in that order: after a gap, it is the whole message.
  Result<void> for_each_message(FrameRange range, int step,
                                const std::function<Result<void>(const Tick&, Message)>& visit);

  // These are in the order of their frames.
  virtual const std::vector<Event>& events() = 0;
  virtual const std::vector<Decision>& decisions() = 0;
  [[nodiscard]] std::span<const Event> events_in(FrameRange range);

  // By the frame from which each was used. They are not baked: only `source` need be filled in.
  virtual const std::map<int, SharedMap>& maps() = 0;
  // The last of them, which is the one that the bot settled on. Null if there is none.
  SharedMap map();

  // Says which game the log is of. It is then damaged if it lacks a map that the game needs, or wherever it
  // has a message that the game's protocol refuses.
  void expect(const GameDefinition& game) {
    info_.definition = &game;
    loaded_.clear();
  }

  // What has been found damaged so far, as one line for the user. Empty if nothing has.
  [[nodiscard]] virtual std::string damage() const { return {}; }

 protected:
  // The ticks around `frame`, or none.
  virtual DecodedChunk load(int frame) = 0;

  LogInfo info_;
  int frames_ = 0;

 private:
  const DecodedChunk* chunk_with(int frame);

  std::deque<DecodedChunk> loaded_;  // The last few chunks, none of them empty.
};

}  // namespace crewpilot::record
