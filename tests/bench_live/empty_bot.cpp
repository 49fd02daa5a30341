// Usage: empty_bot URL [BOTS]
// The client of `play` with no player in it, so that what it costs is the sockets' share.
#include "bot/client/fleet.h"
#include "engine/games.h"
#include "tests/bench_live/usage.h"

namespace crewpilot::bench {
namespace {

class EmptyBot : public Bot {
 public:
  void observe(Message /*message*/) override {}
  Action act() override { return {}; }
  [[nodiscard]] const BotStatus& status() const override { return status_; }

 private:
  BotStatus status_;
};

Result<void> run(const std::vector<std::string>& words) {
  const std::optional<int> bots = words.size() == 2 ? number_within(words[1], 1, 10'000) : 1;
  if (words.empty() || words.size() > 2 || !bots) return bad_input("usage: empty_bot URL [BOTS]");
  const auto entrants = client::plan_entrants({.urls = {words[0]}, .bots = bots});
  if (!entrants) return error_of(entrants);
  const auto make_bot = [](std::uint64_t /*seed*/) { return std::make_unique<EmptyBot>(); };
  const auto ignore = [](const std::string& /*line*/) {};
  return client::verdict(
      client::run_fleet(engine::built_in_games(), *entrants, make_bot, {}, {ignore, ignore}));
}

}  // namespace
}  // namespace crewpilot::bench

int main(int argc, char** argv) {
  return crewpilot::bench::exit_code(crewpilot::bench::run({argv + 1, argv + argc}));
}
