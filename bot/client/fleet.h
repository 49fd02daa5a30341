// Runs one bot or many on one thread, and speaks for them all without repeating itself.
#pragma once

#include <functional>
#include <vector>

#include "bot/client/session.h"

namespace crewpilot::client {

struct FleetSettings {
  SessionSettings session;
  net::ClientSettings connection;
  std::chrono::milliseconds status_interval{0};  // Between status lines; 0 for none.
};

// Each takes one line for the user.
struct Reporter {
  std::function<void(const std::string&)> progress, warn;
};

// Returns when every bot has left or failed, or soon after SIGINT or SIGTERM, with a report for each entrant.
std::vector<SessionReport> run_fleet(const GameList& games, const std::vector<Entrant>& entrants,
                                     const BotFactory& make_bot, const FleetSettings& settings,
                                     const Reporter& reporter);

// Success, or one line for all the bots that failed.
Result<void> verdict(const std::vector<SessionReport>& reports);

}  // namespace crewpilot::client
