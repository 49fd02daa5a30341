#include "review/viewer/keyboard.h"

#include <gmock/gmock.h>
#include <sstream>

namespace crewpilot::review {
namespace {

// "+Z" presses a key, "-Z" lets it go, and "=ab" types.
void play_keys(Keyboard& keyboard, const std::string& script) {
  std::istringstream words(script);
  for (std::string word; words >> word;) {
    using Kind = Input::Kind;
    keyboard.handle({word[0] == '+'   ? Kind::kKey
                     : word[0] == '-' ? Kind::kKeyUp
                                      : Kind::kText,
                     word.substr(1)});
  }
}

TEST(Keyboard, LosesNoPressBetweenTwoFrames) {
  const Buttons none;
  const struct {
    const char *name, *script;
    std::vector<Buttons> answers;
  } cases[] = {
      {"a tap", "+Z -Z", {kA, kA, none, none}},
      {"two taps", "+Z -Z +Z -Z", {kA, kA, none, none, kA, kA, none}},
      {"a move and then a vote", "+Down -Down +Space -Space", {kDown, kDown, kA, kA, none}},
      {"a held key, which repeats", "+D +D +D", {kRight, kRight, kRight, kRight}},
      {"a diagonal", "+W +D", {kUp, kUp | kRight, kUp | kRight}},
      {"two keys of one button", "+W +Up -W", {kUp, kUp, kUp}},
      {"opening the chat lets go", "+W +Return -Return +D", {kUp, kUp, none, none}},
  };
  for (const auto& c : cases) {
    Keyboard keyboard;
    play_keys(keyboard, c.script);
    for (const Buttons buttons : c.answers) EXPECT_EQ(keyboard.take(), Action{buttons}) << c.name;
  }
}

TEST(Keyboard, SendsEachLineOnceAndPressesNothingWhileTyping) {
  Keyboard keyboard;
  play_keys(keyboard, "=x +Return +Return -Return +W =w -W =asé! +Backspace +Return -Return");
  play_keys(keyboard, "+Return -Return =never +Escape +Return -Return =two +Return -Return");
  for (const char* line : {"was", "two", ""}) EXPECT_EQ(keyboard.take(), (Action{{}, line}));
}

TEST(Keyboard, DoesNotPlayBackALongWait) {
  Keyboard keyboard;
  for (int i = 0; i < 1000; ++i) play_keys(keyboard, "+Z -Z");
  play_keys(keyboard, "+D");
  for (int i = 0; i < 130; ++i) keyboard.take();
  EXPECT_EQ(keyboard.take().buttons, kRight);
}

}  // namespace
}  // namespace crewpilot::review
