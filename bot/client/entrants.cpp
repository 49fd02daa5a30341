#include "bot/client/entrants.h"

#include <charconv>

namespace crewpilot::client {
namespace {

constexpr const char* kDefaultHost = "localhost";
constexpr int kDefaultPort = 8080;

Result<std::vector<Entrant>> hosted_entrant(const JoinRequest& request) {
  if (request.bots != 1)
    return bad_input("the hosted URL in the environment is for one player; drop --bots, or give a URL");
  const Result<net::Url> url = net::parse_url(request.hosted_url);
  if (!url) return bad_input("the hosted URL in the environment: {}", url.error().message);
  return std::vector<Entrant>{{*url, url->field("name"), request.seed}};
}

std::optional<int> slot_in(const net::Url& url) {
  const std::string text = url.field("slot");
  std::uint16_t slot = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), slot).ec != std::errc()) return std::nullopt;
  return slot;
}

}  // namespace

Result<std::vector<Entrant>> plan_entrants(const JoinRequest& request) {
  const bool server_named = !request.url.empty() || !request.address.empty() || request.port;
  if (!server_named && !request.hosted_url.empty()) return hosted_entrant(request);

  const Result<net::Url> server = request.url.empty()
                                      ? net::url_of(request.address.empty() ? kDefaultHost : request.address,
                                                    request.port.value_or(kDefaultPort))
                                      : net::parse_url(request.url);
  if (!server) return error_of(server);
  net::Url url = net::with_player_path(*server);
  if (!request.name.empty()) url.set_field("name", request.name);
  if (request.slot) url.set_field("slot", std::to_string(*request.slot));
  if (!request.token.empty()) url.set_field("token", request.token);

  const std::string name = url.field("name");
  // A lone bot sends no name of its own: the server then picks a free one, or the one that its token goes
  // with.
  if (request.bots == 1) return std::vector<Entrant>{{url, name, request.seed}};

  const std::optional<int> first_slot = slot_in(url);
  std::vector<Entrant> entrants;
  for (int k = 0; k < request.bots; ++k) {
    Entrant entrant{url, fmt::format("{}-{}", name.empty() ? request.default_name : name, k + 1),
                    request.seed + k};
    entrant.url.set_field("name", entrant.name);
    if (first_slot) entrant.url.set_field("slot", std::to_string(*first_slot + k));
    entrants.push_back(std::move(entrant));
  }
  return entrants;
}

}  // namespace crewpilot::client
