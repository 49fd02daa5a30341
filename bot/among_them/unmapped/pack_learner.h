// Keeps what bots learn of ships with no map in one pack, and starts each new bot from it.
#pragma once

#include <filesystem>
#include <mutex>

#include "bot/factory.h"
#include "maps/map.h"

namespace crewpilot::among_them {

class Mapper;

// A bot gets the pack as it is when the bot is made, as it would a map, and nothing of the games under way.
class PackLearner : public std::enable_shared_from_this<PackLearner> {
 public:
  using Warn = std::function<void(const std::string&)>;

  // `file` need not exist yet. If it does, it must be a learned pack. `maps` is what the bots would play on
  // without it, and the charts of any learned pack among them are taken in.
  static Result<std::shared_ptr<PackLearner>> open(const std::filesystem::path& file,
                                                   std::vector<SharedMap> maps, Warn warn);

  [[nodiscard]] Result<BotFactory> bot_factory(const PolicySpec& policy);
  // Tells apart what different runs start from.
  [[nodiscard]] std::string id() const;
  // For when the bots are gone: whether all that they learned is in the file.
  [[nodiscard]] Result<void> finish() const;

 private:
  void keep(const Art& art, const Mapper& mapper);
  void offer(const Art& art, const std::string& charts);

  std::filesystem::path file_;
  Warn warn_;

  mutable std::mutex mutex_;  // Guards the members below.
  std::vector<SharedMap> maps_;
  std::string charts_;      // Those that the maps with no ground have.
  bool is_behind_ = false;  // The file lacks some of them.
  bool has_learned_ = false;
  Result<void> saved_;
};

}  // namespace crewpilot::among_them
