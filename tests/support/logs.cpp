#include "tests/support/logs.h"

#include "bot/recording/recorder.h"
#include "record/archive.h"
#include "record/memory_track.h"
#include "tests/support/bots.h"
#include "tests/support/maps.h"
#include "tests/support/match.h"

namespace crewpilot::test {
namespace {

// Adds the true state to each entry, and leaves the track to its owner.
class TruthSink final : public record::Sink {
 public:
  TruthSink(record::Sink& sink, Simulation& simulation, int slot)
      : sink_(sink), simulation_(simulation), slot_(slot) {}
  void add(record::Entry entry) override {
    simulation_.describe(slot_, entry);
    sink_.add(std::move(entry));
  }

 private:
  record::Sink& sink_;
  Simulation& simulation_;
  int slot_;
};

}  // namespace

RecordedGame record_game(std::uint64_t seed, int slots, const selfplay::LinkSettings& link) {
  among_them::Config config = among_them::load_config(kShortGame).value();
  config.seed = seed;
  const LoadedPolicy policy = load_policy(among_them::definition(), "default").value();
  const BotFactory make_bot = policy.bots_on({petrel()});
  RecordedGame recorded;
  std::optional<AmongThemMatch> match;
  const auto fill = [&](const selfplay::OpenSeat& seat) -> std::unique_ptr<Bot> {
    if (seat.slot >= slots) return make_bot(seat.seed);
    const std::string name = fmt::format("seat-{}", seat.slot);
    const auto track = std::make_shared<record::MemoryTrack>(
        record::LogInfo{.name = name, .seed = seat.seed, .policy = "default", .settings = policy.json});
    recorded.seat_logs.push_back({name, track, &among_them::definition()});
    const auto open = [&match, track, slot = seat.slot] {
      std::vector<std::unique_ptr<record::Sink>> sinks;
      sinks.push_back(std::make_unique<TruthSink>(*track, match->simulation(), slot));
      return sinks;
    };
    return std::make_unique<Recorder>(make_bot(seat.seed), open, false);
  };
  match.emplace(petrel(), config, fill, link).finish_game();
  recorded.scores = match->game().scores();
  recorded.tally = match->game().tally();
  return recorded;
}

record::Entry made_up_entry(int number) {
  record::Entry entry{{.number = number,
                       .acted = number % 7 != 0,
                       .buttons = Buttons::from_mask(number),
                       .ms = number * 41L}};
  Picture picture;
  kScreen.for_each([&](ScreenPos p) {
    picture.put(
        p, static_cast<Color>(Random((p.x + number * 3) / 4 * 4096 + (p.y + number) / 4).below(kColorCount)));
  });
  Frame frame;
  pack(picture, frame);
  entry.tick.message.assign(frame.begin(), frame.end());
  entry.tick.mind = {
      .screen = "playing", .position = WorldPos{number, -number}, .stage = std::to_string(number / 10)};
  if (number % 10 == 0) entry.events.push_back({number, "chat", "red", {}, {}, "'); DROP TABLE events; --"});
  if (number == 0) entry.map = std::make_shared<const Map>(art_only(petrel()->source.art));
  return entry;
}

std::filesystem::path write_made_up_log(const std::filesystem::path& folder, int frames) {
  const auto archive =
      record::Archive::open({folder, record::Archive::Pace::kPatient,
                             [](const std::string& line) { throw std::runtime_error(line); }})
          .value();
  const auto sink = archive->begin("made-up", {.name = "al", .seed = UINT64_MAX});
  for (int number = 0; number < frames; ++number) sink->add(made_up_entry(number));
  return folder / "made-up.sqlite";
}

}  // namespace crewpilot::test
