// Turns what the user asked for into one URL and one seed for each bot.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "game/result.h"
#include "net/url.h"

namespace crewpilot::client {

// An empty string was not given.
struct JoinRequest {
  // Where the server is: the first of these that is given, else localhost:8080.
  std::string url;
  std::string address;
  std::optional<int> port;
  std::string hosted_url;  // It names one seat, so it is used unchanged.

  std::string name;
  std::optional<int> slot;
  std::string token;

  int bots = 1;
  std::uint64_t seed = 1;
  // What several bots are called if nothing names them. It should differ between processes on one server.
  std::string default_name = "crewpilot";
};

struct Entrant {
  net::Url url;
  std::string name;  // Empty if the server chooses it.
  std::uint64_t seed = 0;
};

// Bot k, from 0, gets seed + k and slot + k; if there are several, its name is NAME-(k + 1).
Result<std::vector<Entrant>> plan_entrants(const JoinRequest& request);

}  // namespace crewpilot::client
