#include "bot/client/entrants.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>
#include <charconv>

#include "base/files.h"

namespace crewpilot::client {
namespace {

constexpr const char* kDefaultHost = "localhost";
constexpr int kDefaultPort = 8080;

Result<std::vector<Entrant>> hosted_entrant(const JoinOptions& request) {
  if (request.bots.value_or(1) != 1)
    return bad_input("the hosted URL in the environment is for one player; drop --bots, or give a URL");
  const Result<net::Url> url = net::parse_url(request.hosted_url);
  if (!url) return bad_input("the hosted URL in the environment: {}", url.error().message);
  return std::vector<Entrant>{{*url, url->field("name"), request.seed, true}};
}

std::optional<int> slot_in(const net::Url& url) {
  const std::string text = url.field("slot");
  std::uint16_t slot = 0;
  if (std::from_chars(text.data(), text.data() + text.size(), slot).ec != std::errc()) return std::nullopt;
  return slot;
}

Result<std::vector<net::Url>> servers_of(const JoinOptions& request) {
  const auto lacks_scheme = [](const std::string& url) { return url.find("://") == std::string::npos; };
  // It may be a second token, so it is not repeated.
  if (!request.tokens.empty() && std::ranges::any_of(request.urls, lacks_scheme))
    return bad_input(
        "an argument is no URL, with ws:// or wss://; for several tokens, repeat --token or use commas");
  std::vector<Result<net::Url>> given;
  std::ranges::transform(request.urls, std::back_inserter(given), net::parse_url);
  if (given.empty()) {
    given.push_back(net::url_of(request.address.empty() ? kDefaultHost : request.address,
                                request.port.value_or(kDefaultPort)));
  }
  std::vector<net::Url> urls;
  for (const Result<net::Url>& url : given) {
    if (!url) return error_of(url);
    urls.push_back(net::with_player_path(*url));
  }
  return urls;
}

// Empty to let the server choose.
std::string name_for(const JoinOptions& request, const net::Url& url, int index, int bots, bool shares_url,
                     bool own_token) {
  std::string stem = request.name.empty() ? url.field("name") : request.name;
  if (bots == 1 || (request.name.empty() && !stem.empty() && !shares_url)) return stem;
  // A roster may tie a name to a token, and refuse any other.
  if (stem.empty() && own_token) return "";
  return fmt::format("{}-{}", stem.empty() ? request.default_name : stem, index + 1);
}

constexpr std::size_t kMaxFileBytes = 16 << 20;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::vector<std::string> pieces(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  boost::split(parts, text, boost::is_any_of(separators));
  for (std::string& part : parts) boost::trim(part);
  return parts;
}

Result<std::vector<std::string>> read_tokens(const std::string& file) {
  Result<std::string> text = read_file(file, kMaxFileBytes);
  if (!text) return error_of(text);
  if (text->starts_with(kByteOrderMark)) text->erase(0, kByteOrderMark.size());
  if (text->find('\0') != std::string::npos)
    return bad_input("{}: it is not UTF-8 text; save it as that, with one token a line", file);
  std::vector<std::string> tokens = pieces(*text, "\r\n");
  std::erase(tokens, "");
  if (tokens.empty()) return bad_input("{}: it holds no token; write one on each line", file);
  return tokens;
}

Result<std::vector<std::string>> split_tokens(int bots, const std::vector<std::string>& listed) {
  // Launchers pass an empty one for none, and a lone bot's token may have a comma in it.
  if (listed.size() == 1 && listed[0].empty()) return {};
  if (bots == 1) return listed;
  std::vector<std::string> tokens;
  for (const std::string& list : listed) std::ranges::move(pieces(list, ","), std::back_inserter(tokens));
  if (std::ranges::count(tokens, "") > 0)
    return bad_input("--token: one of the tokens is empty; check the commas");
  return tokens;
}

}  // namespace

Result<std::vector<Entrant>> plan_entrants(const JoinOptions& request) {
  const bool server_named = !request.urls.empty() || !request.address.empty() || request.port;
  if (!server_named && !request.hosted_url.empty()) return hosted_entrant(request);

  const Result<std::vector<net::Url>> urls = servers_of(request);
  if (!urls) return error_of(urls);
  const int url_count = static_cast<int>(urls->size());
  const int bots = request.bots.value_or(url_count);
  if (bots < url_count)
    return bad_input("there are {} URLs but --bots is {}; it counts the bots on all of them", url_count,
                     bots);
  const Result<std::vector<std::string>> tokens = tokens_for(bots, request.tokens, request.token_file);
  if (!tokens) return error_of(tokens);

  std::vector<Entrant> entrants;
  std::map<std::string, int> seated;  // By server.
  for (int which = 0; which < url_count; ++which) {
    const net::Url& url = (*urls)[which];
    const int share = bots / url_count + (which < bots % url_count ? 1 : 0);
    for (int nth = 0; nth < share; ++nth) {
      const int index = static_cast<int>(entrants.size());
      const bool own_token = tokens->empty() ? share == 1 && !url.field("token").empty() : tokens->size() > 1;
      Entrant entrant{url, name_for(request, url, index, bots, share > 1, own_token), request.seed + index};
      // A name is shown to everyone, and kept in logs.
      if (entrant.name.find("token=") != std::string::npos)
        return bad_input(
            "the player's name has a token in it; give --name a value, and put & between a URL's fields");
      if (entrant.name != url.field("name")) entrant.url.set_field("name", entrant.name);
      if (request.slot) {
        entrant.url.set_field("slot", std::to_string(*request.slot + seated[url.server()]++));
      } else if (const std::optional<int> first = slot_in(url); first && share > 1) {
        entrant.url.set_field("slot", std::to_string(*first + nth));
      }
      if (!tokens->empty()) entrant.url.set_field("token", (*tokens)[index % tokens->size()]);
      entrants.push_back(std::move(entrant));
    }
  }
  return entrants;
}

Result<std::vector<std::string>> tokens_for(int bots, const std::vector<std::string>& listed,
                                            const std::string& file) {
  if (!file.empty() && !listed.empty()) return bad_input("--token and --token-file are both given; drop one");
  Result<std::vector<std::string>> tokens = file.empty() ? split_tokens(bots, listed) : read_tokens(file);
  if (!tokens || tokens->size() <= 1 || std::ssize(*tokens) == bots) return tokens;
  return bad_input("{}: there are {} tokens for {} bot{}; give one for all or one for each, or change --bots",
                   file.empty() ? "--token" : file, tokens->size(), bots, bots == 1 ? "" : "s");
}

}  // namespace crewpilot::client
