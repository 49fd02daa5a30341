#include "bot/client/entrants.h"

#include <gmock/gmock.h>

#include "tests/support/paths.h"

namespace crewpilot::client {
namespace {
using namespace std::string_literals;
using testing::ElementsAre;

TEST(Tokens, AreReadFromAFileHoweverItWasSaved) {
  const test::TempDir folder;
  for (const char* text : {"a\nb,c\n", "a\r\nb,c", "a\rb,c\r", "\xEF\xBB\xBF a\t\n\n\nb,c \n\n"})
    EXPECT_THAT(tokens_for(2, {}, folder.write("tokens", text)).value(), ElementsAre("a", "b,c")) << text;
}

TEST(Tokens, AreRefusedWithoutBeingRepeated) {
  const struct {
    std::vector<std::string> listed;
    std::optional<std::string> file;
    std::string_view cause;
  } cases[] = {
      {{"SECRET,SECRET,SECRET"}, {}, "3 tokens for 2 bots"},
      {{"SECRET,"}, {}, "is empty"},
      {{"SECRET"}, "SECRET", "both given"},
      {{}, "", "the file is empty"},
      {{}, " \n\n", "holds no token"},
      {{}, "SECRET\nSECRET\nSECRET\n", "3 tokens for 2 bots"},
      {{}, "\xFF\xFES\0E\0"s, "not UTF-8"},
  };
  const test::TempDir folder;
  for (const auto& c : cases) {
    const auto tokens = tokens_for(2, c.listed, c.file ? folder.write("tokens", *c.file).string() : "");
    ASSERT_FALSE(tokens) << c.cause;
    EXPECT_EQ(tokens.error().kind, Error::Kind::kBadInput);
    EXPECT_THAT(tokens.error().message,
                testing::AllOf(testing::HasSubstr(c.cause), Not(testing::HasSubstr("SECRET"))));
  }
}

}  // namespace
}  // namespace crewpilot::client
