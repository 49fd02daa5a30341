#include "review/onlooker.h"

#include "bot/recording/chronicle.h"
#include "bot/recording/mind.h"
#include "bot/recording/persephone/chronicle.h"
#include "bot/recording/persephone/mind.h"
#include "game/files.h"
#include "perception/among_them/observation_json.h"
#include "perception/persephone/observation_json.h"

namespace crewpilot::review {
namespace {

class AmongThemOnlooker final : public Onlooker {
 public:
  explicit AmongThemOnlooker(std::vector<SharedMap> maps) : eyes_(std::move(maps)) {}

  [[nodiscard]] std::string_view game() const override { return record::kAmongThem; }
  std::string describe(const Frame& frame) override { return to_json_line(see(frame)); }

  void note(record::Entry& entry) override {
    const among_them::Observation& seen = see(entry.tick.frame);
    beliefs_.update(seen, *eyes_.map(), {});
    entry.tick.mind = among_them::mind_of(seen, beliefs_, entry.tick.number);
    if (map_ != eyes_.map()) entry.map = map_ = eyes_.map();
    entry.events = chronicle_.see(seen, beliefs_, map_->source, entry.tick.number);
  }

  [[nodiscard]] std::string warning() const override {
    const Mismatch worst = worst_ == Mismatch::kNone ? eyes_.mismatch(1) : worst_;
    return worst == Mismatch::kNone ? "" : eyes_.describe(worst);
  }

 private:
  using Mismatch = among_them::MapRecognizer::Mismatch;

  const among_them::Observation& see(const Frame& frame) {
    const among_them::Observation& seen = eyes_.see(frame);
    if (eyes_.mismatch(kTicksPerSecond) == Mismatch::kGround) worst_ = eyes_.mismatch(1);
    return seen;
  }

  among_them::MapRecognizer eyes_;
  among_them::Beliefs beliefs_;
  among_them::Chronicle chronicle_;
  SharedMap map_;
  Mismatch worst_ = Mismatch::kNone;
};

class PersephoneOnlooker final : public Onlooker {
 public:
  [[nodiscard]] std::string_view game() const override { return record::kPersephone; }
  std::string describe(const Frame& frame) override { return to_json_line(see(frame)); }

  void note(record::Entry& entry) override {
    const persephone::Observation& seen = see(entry.tick.frame);
    beliefs_.update(seen);
    eyes_.fuse_into(overlay_, entry.tick.number);
    entry.tick.mind = persephone::mind_of(seen, beliefs_, entry.tick.number);
    chronicle_.note(seen, overlay_, entry);
  }

  [[nodiscard]] std::string warning() const override {
    return any_known_ ? "" : "no frame is from Persephone's Escape; drop --game";
  }

 private:
  const persephone::Observation& see(const Frame& frame) {
    const persephone::Observation& seen = eyes_.see(frame);
    any_known_ = any_known_ || seen.view != persephone::View::kUnknown;
    return seen;
  }

  persephone::Perceiver eyes_;
  persephone::Beliefs beliefs_;
  persephone::Chronicle chronicle_;
  Overlay overlay_;
  bool any_known_ = false;
};

}  // namespace

Result<std::unique_ptr<Onlooker>> Onlooker::of(std::string_view game, const Frame& first,
                                               const LoadMaps& load_maps) {
  if (game.empty() ? persephone::is_persephone_frame(first) : game == record::kPersephone)
    return std::make_unique<PersephoneOnlooker>();
  Result<std::vector<SharedMap>> maps = load_maps();
  if (!maps) return error_of(maps);
  return std::make_unique<AmongThemOnlooker>(*std::move(maps));
}

Result<void> check_game(std::string_view game, const record::LogInfo& info, std::string_view name) {
  if (info.game != record::kAmongThem && info.game != record::kPersephone) {
    return bad_input("{}: it is a log of {}, which this crewpilot does not know; use a newer one", name,
                     printable(info.game));
  }
  if (game.empty() || game == info.game) return {};
  return bad_input("{}: it is a log of {}, not of {}; drop --game", name, info.game, game);
}

}  // namespace crewpilot::review
