// Puts what a player of either game has in mind into the terms that logs keep.
#pragma once

#include <memory>
#include <variant>

#include "bot/factory.h"
#include "record/tick.h"

namespace crewpilot {

class Witness {
 public:
  virtual ~Witness() = default;

  // What the bot believes and wants now, on frame `frame` of a log. It leaves out the grid.
  [[nodiscard]] virtual record::Mind mind(int frame) const = 0;
  // Takes every frame in order, and fills in its mind, its events, and its map if that is new.
  virtual void note(record::Entry& entry) = 0;
  // The name of the room at `p`.
  [[nodiscard]] virtual std::string place(WorldPos p) const = 0;
};

// The bot must be a PixelBot of either game, and must outlive its witness.
std::unique_ptr<Witness> witness_of(const Bot& bot);
// As LogInfo has it.
std::string_view game_of(const Bot& bot);

using AnyPolicy = std::variant<among_them::PolicySpec, persephone::PolicySpec>;
// A name, inline JSON or a JSON file, as for `game`.
Result<AnyPolicy> load_policy_for(std::string_view game, const std::string& source);
// The one that a log's bot had.
Result<AnyPolicy> policy_in(const record::LogInfo& info);
// Sets its game, its policy and its settings.
void set_policy(record::LogInfo& info, const AnyPolicy& policy);

}  // namespace crewpilot
