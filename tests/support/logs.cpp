#include "tests/support/logs.h"

#include "arena/selfplay/truth.h"
#include "bot/recording/recorder.h"
#include "record/archive.h"
#include "record/memory_track.h"
#include "tests/support/maps.h"

namespace crewpilot::test {
namespace {

class SharedSink final : public record::Sink {
 public:
  explicit SharedSink(record::Sink& sink) : sink_(sink) {}
  void add(record::Entry entry) override { sink_.add(std::move(entry)); }

 private:
  record::Sink& sink_;
};

}  // namespace

RecordedGame record_game(std::uint64_t seed, int slots, const selfplay::LinkSettings& link) {
  among_them::Config config = among_them::load_config(kShortGame).value();
  config.seed = seed;
  const BotFactory make_bot = make_bot_factory({petrel()}, {}).value();
  RecordedGame recorded;
  std::optional<selfplay::Table> table;
  const auto fill = [&](const selfplay::Vacancy& seat) -> std::unique_ptr<Bot> {
    if (seat.slot >= slots) return make_bot(seat.seed);
    const std::string name = fmt::format("seat-{}", seat.slot);
    const auto track = std::make_shared<record::MemoryTrack>(record::LogInfo{
        .name = name, .seed = seat.seed, .policy = "default", .settings = among_them::policy_json({})});
    recorded.seat_logs.push_back({name, track});
    const auto open = [&table, track] {
      std::vector<std::unique_ptr<record::Sink>> sinks;
      sinks.push_back(
          selfplay::with_truth(std::make_unique<SharedSink>(*track), table->game(), petrel()->source));
      return sinks;
    };
    return std::make_unique<Recorder>(make_bot(seat.seed), open, false);
  };
  table.emplace(petrel(), config, fill, link).finish_game();
  recorded.scores = table->game().scores();
  recorded.tally = table->game().tally();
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
  pack(picture, entry.tick.frame);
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
