#include "base/secrets.h"

#include <gmock/gmock.h>

namespace crewpilot {
namespace {

TEST(Secrets, AreHiddenHoweverTheyAreGiven) {
  const std::pair<std::string_view, std::string_view> cases[] = {
      {"API_KEY=sk-FAKE ./bot {url} --token=FAKE", "API_KEY=*** ./bot {url} --token=***"},
      {"A=1 OPENAIKEY=x db_passwd=y GH_PAT=z bot", "A=1 OPENAIKEY=*** db_passwd=*** GH_PAT=*** bot"},
      {"export CLIENT_SECRET_2=x; bot", "export CLIENT_SECRET_2=***; bot"},
      {"bot --password hunter --fast", "bot --password *** --fast"},
      {"bot --authToken  -x9f_k {url}", "bot --authToken  *** {url}"},
      {"bot --api-key \\\n  x {url}", "bot --api-key \\\n  *** {url}"},
      {"bot --token:x -secret y -Dllm.key=z", "bot --token:*** -secret *** -Dllm.key=***"},
      {R"(KEY='a b' bot --secret "c \" d" e)", R"(KEY='***' bot --secret "***" e)"},
      {R"(KEY=a\ b'c d'"e f" bot)", "KEY=*** bot"},
      {"KEY=$(echo a b) bot --key '$ECRET'", "KEY=*** bot --key '***'"},
      {R"(bot "--password=a b;c" '--token' 'd e' f)", R"(bot "--password=***" '--token' '***' f)"},
      {"docker run -e 'KEY=a b' --env=TOKEN=c i", "docker run -e 'KEY=***' --env=TOKEN=*** i"},
      {"sh -c 'KEY=a ./bot {url} --token b'", "sh -c 'KEY=*** ./bot {url} --token ***'"},
      {"bot -H 'Authorization: Bearer a.b' c", "bot -H 'Authorization: Bearer ***' c"},
      {R"(bot -H "X-Api-Key: a b" --header=Cookie:c=d)", R"(bot -H "X-Api-Key: ***" --header=Cookie:***)"},
      {"got Authorization: Basic YQ== and Bearer x", "got Authorization: Basic *** and Bearer ***"},
      {"bot '{url}?name=al&token=a;b&slot=1'", "bot '{url}?name=al&token=***&slot=1'"},
      {R"(bot "https://h/v1?key=a" b)", R"(bot "https://h/v1?key=***" b)"},
      {"bot --db=pg://al:a@b@h:5/d pg://al:a/b@h", "bot --db=pg://al:***@h:5/d pg://al:***@h"},
      {"bot https://ghp_a@h/r al:b@h redis://:c@h", "bot https://***@h/r al:***@h redis://:***@h"},
      {"bot http://al%40x:12@h:80/a@b", "bot http://al%40x:***@h:80/a@b"},
      {R"(bot '{"apiKey": "a\"b", "n":1,"secret":12}')", R"(bot '{"apiKey": "***", "n":1,"secret":***}')"},
      {R"(bot "{\"token\": \"a b\"}" c)", R"(bot "{\"token\": \"***\"}" c)"},
      {R"({"tokens" : ["a", "b"], "auth":{"u":{"p":1}},"n":1})", R"({"tokens" : ***, "auth":***,"n":1})"},
      {R"(run(api_key = 'a', args=["--token", "b"]))", R"(run(api_key = '***', args=["--token", "***"]))"},
      {R"(not {"token":"cut sho)", R"(not {"token":"***)"},
      {"'KEY=a ./bot {url}': it exited", "'KEY=*** ./bot {url}': it exited"},
  };
  for (const auto& [text, shown] : cases) {
    EXPECT_EQ(without_secrets(text), shown);
    EXPECT_EQ(without_secrets(shown), shown);
    for (std::size_t size = 0; size < text.size(); ++size)
      EXPECT_NO_THROW(without_secrets(text.substr(0, size)) + without_secrets(text.substr(size)));
  }
}

TEST(Secrets, AreNotSeenInInnocentText) {
  for (const std::string_view text : {
           "./keybot {url} --seed={seed} --name=al --url:{url} --address:ws://127.0.0.1:80/player",
           "bot --max-tokens 100 MAX_NEW_TOKENS=5 --token-file t --key-path=k --tokenizer=gpt",
           "bot --author al --keyframes 3 --monkey=1 --passes 2 PWD=/here --keyboard us",
           "bot --no-auth x --auth {url} --use-token --fast --key -v",
           R"(API_KEY=$MY_KEY bot --token "${T}" -H "Authorization: Bearer $T" KEY= x)",
           "docker run bot:1@sha256:ab ws://auth:80/a?mail=al@h ssh://git@h/r al@h mine@1.2",
           "--token and --token-file are both given; repeat --token or use commas",
           "--token: there are 2 tokens for 3 bots (did you mean --token?)",
           "auth-bot: joined; keys/my-tokens: it holds no token; HTTP 403: Wrong token for slot 0",
       })
    EXPECT_EQ(without_secrets(text), text);
}

TEST(Secrets, ThatAreKnownAreHiddenWhereverTheyStand) {
  const std::vector<std::string> known = secrets_in("KEY='sk-one two2' bot --token 1");
  EXPECT_THAT(known, testing::ElementsAre("sk-one two2", "1"));
  EXPECT_EQ(without_secrets("401: (sk-one two2) is wrong", known), "401: (*** ***) is wrong");
}

}  // namespace
}  // namespace crewpilot
