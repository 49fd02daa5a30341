// Runs the bot again on a log's frames, and cuts small logs out of large ones.
#pragma once

#include <filesystem>

#include "bot/recording/witness.h"
#include "record/track.h"
#include "review/baked_maps.h"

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
  // With no `policy`, it is the log's own. The track and the baker must outlive it.
  static Result<Replayer> open(record::Track& track, std::string name, BakedMaps& baked_maps,
                               std::optional<AnyPolicy> policy = {});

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
  Replayer(record::Track& track, std::string name, BakedMaps& baked_maps, AnyPolicy policy)
      : track_(&track), name_(std::move(name)), baked_maps_(&baked_maps), policy_(std::move(policy)) {}
  Result<std::unique_ptr<Bot>> new_bot(int start);
  Result<void> copy(record::FrameRange range, record::Sink& sink);
  Result<void> perform(record::FrameRange range, record::Sink& sink);

  record::Track* track_;
  std::string name_;
  BakedMaps* baked_maps_;
  AnyPolicy policy_;
};

// Several lines for the user.
std::string describe(const Difference& difference);

}  // namespace crewpilot::review
