// Works out which of several maps the frames show, and perceives with that one.
#pragma once

#include <memory>
#include <string>

#include "maps/packs/older_maps.h"
#include "perception/among_them/perceiver.h"
#include "perception/among_them/perception.h"

namespace crewpilot::among_them {

class MapRecognizer final : public Perception {
 public:
  // The first map is tried first. There must be at least one.
  // With `surveys`, it charts a ship that none of them fits, starting from the charts of one with no ground.
  explicit MapRecognizer(std::vector<SharedMap> maps, bool surveys = false);

  // As Perceiver::see(). It moves to another map when that reads a frame which this one cannot.
  const Observation& see(const Frame& frame, std::optional<WorldPos> expected = {});
  const Observation& see(Message message, std::optional<WorldPos> expected) override {
    return see(*as_frame(message), expected);
  }
  [[nodiscard]] const Observation& observation() const override { return perceiver_->observation(); }
  [[nodiscard]] const SharedMap& map() const override { return maps_.front(); }
  [[nodiscard]] std::string warning() const override;
  [[nodiscard]] std::optional<Error> error() const override;
  [[nodiscard]] const Mapper* mapper() const override { return perceiver_->mapper(); }
  void bumped(Bump bump) override { perceiver_->bumped(bump); }
  void before_change(const std::function<void()>& warn) override { before_change_ = warn; }

  enum class Mismatch {
    kNone,
    kGround,  // The screens can be read, but no position fits the play frames.
    kArt,     // No frame has been read at all.
  };
  // The mismatch that has lasted for at least the last `frames` frames.
  [[nodiscard]] Mismatch mismatch(int frames) const;
  // One line with the cause and the fix.
  [[nodiscard]] std::string describe(Mismatch mismatch) const;

 private:
  void take_up(std::size_t map, std::unique_ptr<Perceiver> perceiver);
  bool try_map(const SharedMap& rival_map, const Frame& frame);
  void try_older_maps(const Frame& frame);
  [[nodiscard]] bool is_settled() const;
  void give_up_maps(const Frame& frame);
  [[nodiscard]] std::string names() const;
  // Why it is charting the ship. Empty if it is not, or if it may yet recognise a chart that it was given.
  [[nodiscard]] std::string why_unmapped() const;

  std::vector<SharedMap> maps_;
  std::shared_ptr<OlderMaps> older_;  // Null if every candidate is in memory.
  std::function<void()> before_change_;
  bool surveys_;
  std::string given_up_;  // The maps that did not fit.
  std::unique_ptr<Perceiver> perceiver_;
  bool was_lost_ = false;  // The ground has failed to fit for a second.
  bool read_any_ = false;
  bool placed_any_ = false;
  int unread_ = 0;    // Frames in a row with no screen.
  int unplaced_ = 0;  // Play frames in a row with no fit.
};

}  // namespace crewpilot::among_them
