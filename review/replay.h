// Runs the bot again on a log's frames, and cuts small logs out of large ones.
#pragma once

#include <filesystem>

#include "review/baked_maps.h"
#include "review/seat_log.h"

namespace crewpilot::review {

// The maps that a log's bot used from frame `from` on, baked, in that order. `name` is for errors.
Result<std::vector<SharedMap>> maps_of(record::Track& track, std::string_view name, BakedMaps& baked_maps,
                                       int from = 0);

struct Difference {
  record::Tick logged, now;
};

struct Replayed {
  int frames = 0;    // How many it was shown. Damage ends it early.
  int compared = 0;  // Answers.
  std::optional<Difference> difference;
};

class Replayer {
 public:
  // With no `policy`, it is the log's own. `baked_maps` must outlive it.
  static Result<Replayer> open(SeatLog seat_log, BakedMaps& baked_maps,
                               std::optional<LoadedPolicy> policy = {});

  // A new bot is shown every frame from `start`, and asked for an answer wherever the logged one was. It
  // stops at the first answer within `checked` that differs in its buttons or its chat.
  Result<Replayed> run(record::FrameRange checked, int start = 0);

  struct Cut {
    int lead_in = 0;
    bool replays = true;
  };
  // Writes `range` as a log of its own, after the shortest lead-in of those tried from which a new bot gives
  // the logged answers. With `fresh` there is none, and the answers are those that a new bot gives now.
  Result<Cut> cut(record::FrameRange range, bool fresh, const std::filesystem::path& path,
                  const std::string& build);

 private:
  Replayer(SeatLog seat_log, BakedMaps& baked_maps, LoadedPolicy policy)
      : log_(std::move(seat_log)), baked_maps_(&baked_maps), policy_(std::move(policy)) {}
  Result<std::unique_ptr<Bot>> new_bot(int start);
  Result<void> copy(record::FrameRange range, record::Sink& sink);
  Result<void> perform(record::FrameRange range, record::Sink& sink);

  SeatLog log_;
  BakedMaps* baked_maps_;
  LoadedPolicy policy_;
};

// Several lines for the user.
std::string describe(const Difference& difference);

}  // namespace crewpilot::review
