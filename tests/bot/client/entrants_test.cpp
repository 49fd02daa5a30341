#include "bot/client/entrants.h"

#include <gmock/gmock.h>

namespace crewpilot::client {
namespace {

std::string urls_for(const JoinOptions& request) {
  const auto entrants = plan_entrants(request);
  if (!entrants) return entrants.error().message;
  std::string text;
  for (const Entrant& entrant : *entrants)
    text += (text.empty() ? "" : " ") + entrant.url.authority() + entrant.url.target();
  return text;
}

TEST(Entrants, GetTheUrlsThatTheOptionsDescribe) {
  const struct {
    JoinOptions request;
    std::string_view urls;
  } cases[] = {
      {{}, "localhost:8080/player"},
      {{.address = "h"}, "h:8080/player"},
      {{.port = 9, .name = "a b", .slot = 0, .tokens = {"t"}},
       "localhost:9/player?name=a%20b&slot=0&token=t"},
      {{.urls = {"ws://u:1/x?slot=1&k=%2f"}, .address = "h", .slot = 4}, "u:1/x?k=%2f&slot=4"},
      {{.hosted_url = "ws://e:1?token=a%2fb&slot=2", .name = "al", .slot = 5}, "e:1/?token=a%2fb&slot=2"},
      {{.urls = {"ws://u:1"}, .hosted_url = "ws://e:1"}, "u:1/player"},
      {{.port = 9, .hosted_url = "ws://e:1"}, "localhost:9/player"},
      {{.urls = {"ws://u:1"}, .bots = 2}, "u:1/player?name=crewpilot-1 u:1/player?name=crewpilot-2"},
      {{.urls = {"ws://u:1?slot=3&name=al"}, .bots = 2},
       "u:1/player?name=al-1&slot=3 u:1/player?name=al-2&slot=4"},
      {{.urls = {"ws://u:1", "ws://v:1"}, .name = "a"}, "u:1/player?name=a-1 v:1/player?name=a-2"},
      {{.urls = {"ws://u:1/p", "ws://v:1/p"}, .name = "a", .slot = 2, .bots = 3},
       "u:1/p?name=a-1&slot=2 u:1/p?name=a-2&slot=3 v:1/p?name=a-3&slot=2"},
      {{.urls = {"ws://u:1/p?token=a", "ws://u:1/p?name=b"}, .slot = 0},
       "u:1/p?token=a&slot=0 u:1/p?name=b&slot=1"},
      {{.urls = {"ws://u:1/p"}, .tokens = {"a,b", "c"}, .bots = 3},
       "u:1/p?token=a u:1/p?token=b u:1/p?token=c"},
      {{.urls = {"ws://u:1/p"}, .name = "n", .tokens = {"a"}, .bots = 2},
       "u:1/p?name=n-1&token=a u:1/p?name=n-2&token=a"},
      {{.urls = {"ws://u:1/p"}, .tokens = {"a,b"}}, "u:1/p?token=a%2Cb"},
      {{.urls = {"ws://u:1/p"}, .tokens = {""}}, "u:1/p"},
  };
  for (const auto& c : cases) EXPECT_EQ(urls_for(c.request), c.urls);
}

TEST(Entrants, CannotShareAHostedSeat) {
  EXPECT_THAT(urls_for({.hosted_url = "ws://e:1", .bots = 2}), testing::HasSubstr("for one player"));
}

}  // namespace
}  // namespace crewpilot::client
