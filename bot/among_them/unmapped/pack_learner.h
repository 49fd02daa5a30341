// Keeps what bots learn of ships with no map in one pack, and starts each new bot from it.
#pragma once

#include <filesystem>
#include <mutex>

#include "game/game_definition.h"
#include "maps/map.h"

namespace crewpilot::among_them {

class Mapper;

// A bot gets the pack as it is when the bot is made, as it would a map, and nothing of the games under way.
class PackLearner final : public MapLearner, public std::enable_shared_from_this<PackLearner> {
 public:
  // `file` need not exist yet. If it does, it must be a learned pack. `maps` is what the bots would play on
  // without it, and the charts of any learned pack among them are taken in.
  static Result<std::shared_ptr<MapLearner>> open(const std::filesystem::path& file,
                                                  std::vector<SharedMap> maps, Notify warn);

  [[nodiscard]] BotFactory bots_for(const LoadedPolicy& policy) override;
  [[nodiscard]] std::string id() const override;
  [[nodiscard]] Result<void> finish() const override;

 private:
  void keep(const Art& art, const Mapper& mapper);
  void offer(const Art& art, const std::string& charts);

  std::filesystem::path file_;
  Notify warn_;

  mutable std::mutex mutex_;  // Guards the members below.
  std::vector<SharedMap> maps_;
  std::string charts_;      // Those that the maps with no ground have.
  bool is_behind_ = false;  // The file lacks some of them.
  bool has_learned_ = false;
  Result<void> saved_;
};

}  // namespace crewpilot::among_them
