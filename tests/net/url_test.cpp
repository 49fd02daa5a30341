#include "net/url.h"

#include <gmock/gmock.h>

namespace crewpilot::net {
namespace {
using testing::HasSubstr;
using testing::Not;

TEST(Url, SplitsIntoWhatAConnectionNeeds) {
  const struct {
    std::string_view text;
    bool tls;
    std::string_view host;
    int port;
    std::string_view authority, target;
  } cases[] = {
      {"ws://game.test:2000/player", false, "game.test", 2000, "game.test:2000", "/player"},
      {"ws://game.test/a/b", false, "game.test", 80, "game.test", "/a/b"},
      {"WSS://game.test/player#top", true, "game.test", 443, "game.test", "/player"},
      {"ws://[::1]:9/player", false, "::1", 9, "[::1]:9", "/player"},
      {"ws://h:1", false, "h", 1, "h:1", "/player"},
      {"ws://h:1/", false, "h", 1, "h:1", "/player"},
      {"ws://h:1?slot=2", false, "h", 1, "h:1", "/player?slot=2"},
      {"ws://h:1/p%41/?token=a%2fb+c&&x", false, "h", 1, "h:1", "/p%41/?token=a%2fb+c&&x"},
      {"ws://h:1/p?name=José&token=a|b[0]50%", false, "h", 1, "h:1", "/p?name=José&token=a|b[0]50%"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.text);
    const auto url = parse_url(c.text);
    ASSERT_TRUE(url) << url.error().message;
    EXPECT_EQ(url->tls, c.tls);
    EXPECT_EQ(url->host, c.host);
    EXPECT_EQ(url->port, c.port);
    EXPECT_EQ(url->authority(), c.authority);
    EXPECT_EQ(with_player_path(*url).target(), c.target);
  }
}

TEST(Url, SaysWhatIsWrongWithoutRepeatingASecret) {
  const struct {
    std::string_view text, cause;
  } cases[] = {
      {"", "ws:// or wss://"},
      {"game.test:80?token=SECRET", "ws:// or wss://"},
      {"http://game.test/player?token=SECRET", "ws:// or wss://"},
      {"ws:///player", "no host"},
      {"ws://h:0/player", "1 to 65535"},
      {"ws://h:65536/player", "1 to 65535"},
      {"ws://h:99999/player", "1 to 65535"},
      {"ws://h:eighty/player&token=SECRET", "malformed"},
      {"ws://h:1:2/player", "malformed"},
      {"ws://h:80x/player", "malformed"},
      {"ws://[::1/player", "malformed"},
      {"ws://h/player?name=a b&token=SECRET", "stray character"},
      {"ws://h/player?token=SECRET\r\n", "stray character"},
      {"ws://me:SECRET@h/player", "not a user and password"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.text);
    const auto url = parse_url(c.text);
    ASSERT_FALSE(url);
    EXPECT_EQ(url.error().kind, Error::Kind::kBadInput);
    EXPECT_THAT(url.error().message, HasSubstr(c.cause));
    EXPECT_THAT(url.error().message, Not(HasSubstr("SECRET")));
  }
}

TEST(Url, ShowsOnlyTheNameAndSlot) {
  const Url url = parse_url("wss://h/player?name=al&token=SECRET&slot=3&key=SECRET&SECRET").value();
  EXPECT_EQ(url.shown(), "wss://h/player?name=al&token=***&slot=3&key=***&***");
  EXPECT_EQ(url.server(), "wss://h/player");
  EXPECT_EQ(parse_url("ws://h/player&token=SECRET")->shown(), "ws://h/player");
}

TEST(Url, SetsOneFieldAndLeavesTheRest) {
  Url url = parse_url("ws://h/player?name=old&token=a%2fb").value();
  url.set_field("name", "a b&c+d");
  EXPECT_EQ(url.query, "token=a%2fb&name=a%20b%26c%2Bd");
  EXPECT_EQ(url.field("name"), "a b&c+d");
  EXPECT_EQ(url.field("slot"), "");
}

TEST(Url, IsMadeFromAHostAndPort) {
  EXPECT_EQ(url_of("game.test", 9)->server(), "ws://game.test:9");
  EXPECT_EQ(url_of("::1", 9)->server(), "ws://[::1]:9");
  EXPECT_EQ(url_of("[::1]", 9)->server(), "ws://[::1]:9");
  for (const char* host : {"", "h:80", "ws://h", "h/player"}) EXPECT_FALSE(url_of(host, 9)) << host;
}

TEST(Target, DecodesLeniently) {
  const Target target = parse_target("/player?name=a+b%21&name=second&token=100%&flag");
  EXPECT_EQ(target.path, "/player");
  EXPECT_EQ(target.field("name"), "a b!");
  EXPECT_EQ(target.field("token"), "100%");
  EXPECT_EQ(target.field("flag"), "");
}

}  // namespace
}  // namespace crewpilot::net
