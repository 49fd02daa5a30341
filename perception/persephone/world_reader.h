// Reads the screens that show ground: the world, the lobby and the exchange.
#pragma once

#include "perception/persephone/localizer.h"
#include "perception/persephone/reader.h"
#include "perception/persephone/room_mapper.h"

namespace crewpilot::persephone {

// One game's worth.
class WorldReader {
 public:
  WorldReader();

  // Each sets the room, and what else it shows. The phase must have been set.
  void read_world(Reader reader, Observation& seen);
  void read_lobby(Reader reader, Observation& seen);
  void read_exchange(Reader reader, Observation& seen);

  [[nodiscard]] CameraFinder& camera_finder() { return camera_finder_; }
  [[nodiscard]] DeadReckoner& reckoner() { return reckoner_; }
  [[nodiscard]] RoomMapper& mapper(int room) { return mappers_[room]; }
  [[nodiscard]] const RoomMapper& mapper(int room) const { return mappers_[room]; }

 private:
  void find_self(const CameraFit& camera_fit, Observation& seen) const;
  void locate(const CameraFit& camera_fit, const ShapeLearner& shapes, Observation& seen);
  void narrow_by_shadows(const CameraFit& camera_fit, std::optional<WorldPos> expected);
  std::optional<WorldPos> predict(const CameraFit& camera_fit, const Observation& seen);
  void list_players(const CameraFit& camera_fit, Observation& seen) const;
  void list_blips(int room_size, WorldView& view) const;

  Scene scene_;
  CameraFinder camera_finder_;
  DeadReckoner reckoner_;
  std::array<RoomMapper, 2> mappers_;
  std::vector<Sprite> sprites_;
  std::vector<WorldPos> positions_;
  std::vector<Figure> before_;  // The players of the last world frame.
};

}  // namespace crewpilot::persephone
