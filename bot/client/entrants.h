// Turns what the user asked for into one URL and one seed for each bot.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "base/result.h"
#include "net/url.h"

namespace crewpilot::client {

// An empty string was not given.
struct JoinOptions {
  // Where the servers are: the first of these that is given, else localhost:8080.
  std::vector<std::string> urls;
  std::string address;
  std::optional<int> port;
  std::string hosted_url;  // It names one seat, so it is used unchanged.

  std::string name;
  std::optional<int> slot;
  // One for all, or one for each bot. With several bots, an item may be a list with commas.
  std::vector<std::string> tokens;
  std::string token_file;  // Instead: one a line.

  std::optional<int> bots;  // In all; by default, one for each URL.
  std::uint64_t seed = 1;
  // What several bots are called if nothing names them. It should differ between processes on one server.
  std::string default_name = "crewpilot";
};

struct Entrant {
  net::Url url;
  std::string name;  // Empty if the server chooses it.
  std::uint64_t seed = 0;
  bool hosted = false;  // Its URL came from the environment.
};

// The URLs get equal runs of bots, in order. Bot k, from 0, gets seed + k and, if there are several, the name
// NAME-(k + 1). Slots count up from the first on each server.
Result<std::vector<Entrant>> plan_entrants(const JoinOptions& request);

// The tokens that bots present to a server, from the command line or from a file.
// Gives none, one for all, or one for each bot. No error repeats a token.
Result<std::vector<std::string>> tokens_for(int bots, const std::vector<std::string>& listed,
                                            const std::string& file);

}  // namespace crewpilot::client
