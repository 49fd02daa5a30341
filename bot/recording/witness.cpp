#include "bot/recording/witness.h"

#include "base/files.h"
#include "bot/among_them/logging/event_detector.h"
#include "bot/among_them/logging/mind.h"
#include "bot/persephone/logging/event_detector.h"
#include "bot/persephone/logging/mind.h"
#include "bot/recording/grid_sampler.h"

namespace crewpilot {
namespace {

class AmongThemWitness final : public Witness {
 public:
  explicit AmongThemWitness(const among_them::PixelBot& bot) : bot_(bot) {}

  [[nodiscard]] record::Mind mind(int frame) const override { return among_them::mind_of(bot_, frame); }

  void note(record::Entry& entry) override {
    record::Tick& tick = entry.tick;
    tick.mind = mind(tick.number);
    if (map_ != bot_.map()) entry.map = map_ = bot_.map();
    if (!map_->source.bounds().empty()) tick.mind.walls = walls_.update(bot_.navigator());
    tick.mind.grid = camera_.shoot(*bot_.navigator().terrain().overlay);
    entry.events = event_detector_.see(bot_.observation(), bot_.beliefs(), bot_.ship().source, tick.number);
  }

  [[nodiscard]] std::string place(WorldPos p) const override {
    return printable(bot_.map()->source.room_at(p));
  }

 private:
  const among_them::PixelBot& bot_;
  among_them::EventDetector event_detector_;
  among_them::FoundWalls walls_;
  GridSampler camera_;
  SharedMap map_;
};

class PersephoneWitness final : public Witness {
 public:
  explicit PersephoneWitness(const persephone::PixelBot& bot) : bot_(bot) {}

  [[nodiscard]] record::Mind mind(int frame) const override { return persephone::mind_of(bot_, frame); }

  void note(record::Entry& entry) override {
    entry.tick.mind = mind(entry.tick.number);
    event_detector_.note(bot_.observation(), *bot_.navigator().terrain().overlay, entry);
  }

  [[nodiscard]] std::string place(WorldPos /*p*/) const override {
    return persephone::room_name(bot_.observation().room);
  }

 private:
  const persephone::PixelBot& bot_;
  persephone::EventDetector event_detector_;
};

constexpr auto kAny = [](const auto& policy) { return AnyPolicy(policy); };

}  // namespace

std::unique_ptr<Witness> witness_of(const Bot& bot) {
  if (const auto* player = dynamic_cast<const persephone::PixelBot*>(&bot))
    return std::make_unique<PersephoneWitness>(*player);
  return std::make_unique<AmongThemWitness>(dynamic_cast<const among_them::PixelBot&>(bot));
}

std::string_view game_of(const Bot& bot) {
  return dynamic_cast<const persephone::PixelBot*>(&bot) != nullptr ? record::kPersephone
                                                                    : record::kAmongThem;
}

Result<AnyPolicy> load_policy_for(std::string_view game, const std::string& source) {
  if (game == record::kPersephone) return persephone::load_policy(source).map(kAny);
  return among_them::load_policy(source).map(kAny);
}

Result<AnyPolicy> policy_in(const record::LogInfo& info) {
  constexpr std::string_view kName = "its settings";
  if (info.game == record::kPersephone) return persephone::parse_policy(info.settings, kName).map(kAny);
  return among_them::parse_policy(info.settings, kName).map(kAny);
}

void set_policy(record::LogInfo& info, const AnyPolicy& policy) {
  info.game =
      std::holds_alternative<persephone::PolicySpec>(policy) ? record::kPersephone : record::kAmongThem;
  std::visit(
      [&](const auto& spec) {
        info.policy = policy_label(spec);
        info.settings = policy_json(spec);
      },
      policy);
}

}  // namespace crewpilot
