// The part of the story that says why each player was suspected.
#pragma once

#include "review/export/log_summary.h"

namespace crewpilot::review {

extern const std::string_view kEvidenceStyle;

class StoryEvidence {
 public:
  // All three must outlive it.
  StoryEvidence(record::Track& track, const Presentation& game, const LogSummary& log)
      : track_(track), game_(game), log_(log) {}

  // Each suspect as of `frame`, with the evidence. An item links to its moment. Empty if there is no suspect,
  // or the bot is dead and so has stopped weighing them.
  std::string suspects_at(int frame);
  // The moments that those links open, which are hidden until then.
  std::string moments();

 private:
  std::string item(const record::Evidence& evidence);
  [[nodiscard]] std::string player(const std::string& who) const;

  record::Track& track_;
  const Presentation& game_;
  const LogSummary& log_;
  std::map<int, std::vector<record::Evidence>> linked_;  // By frame.
};

}  // namespace crewpilot::review
