#include <gmock/gmock.h>

#include "base/random.h"
#include "game/crewrift/vocabulary.h"
#include "game/sprite_v1/scene.h"
#include "review/crewrift/debug_drawing.h"
#include "review/crewrift/presentation.h"
#include "review/draw/canvas.h"
#include "review/wording.h"

namespace crewpilot::crewrift {
namespace {

StoredMessage as_message(const std::string& bytes) { return {bytes.begin(), bytes.end()}; }

sprite_v1::Sprite filled(int side, Rgb color, int alpha = 255) {
  ByteWriter rgba;
  for (int i = 0; i < side * side; ++i) {
    for (const int part : {int{color.r}, int{color.g}, int{color.b}, alpha}) rgba.u8(part);
  }
  return sprite_v1::Sprite::of(side, side, rgba.bytes(), "");
}

TEST(CrewriftPicture, LaysObjectsByZThenYThenId) {
  constexpr Rgb kRed{200, 0, 0}, kBlue{0, 0, 100};
  const struct {
    const char* name;
    sprite_v1::Object red, other;
    Rgb want;  // At (2, 2).
  } cases[] = {
      {"z comes first", {1, {0, 0}, 5, 1}, {2, {0, 1}, 4, 2}, kRed},
      {"z has a sign", {1, {0, 0}, 0, 1}, {2, {0, 1}, -32768, 2}, kRed},
      {"then y", {1, {0, 1}, 0, 1}, {2, {0, 0}, 0, 2}, kRed},
      {"then the id", {1, {0, 0}, 0, 1}, {2, {0, 0}, 0, 2}, kBlue},
      {"partly off the screen", {1, {0, 0}, 0, 1}, {2, {-1, -1}, 1, 2}, kBlue},
      {"a fifth opaque", {1, {0, 0}, 0, 1}, {2, {0, 0}, 1, 3}, {160, 0, 20}},
      {"another layer", {1, {0, 0}, 0, 1}, {2, {0, 0}, 1, 2, 1}, kRed},
      {"damaged pixels", {1, {0, 0}, 0, 1}, {2, {0, 0}, 1, 4}, kRed},
      {"too large", {1, {0, 0}, 0, 1}, {2, {0, 0}, 1, 5}, kRed},
      {"no sprite", {1, {0, 0}, 0, 1}, {2, {0, 0}, 1, 6}, kRed},
  };
  for (const auto& c : cases) {
    sprite_v1::RecordWriter out;
    out.define(1, filled(4, kRed));
    out.define(2, filled(4, kBlue));
    out.define(3, filled(4, kBlue, 51));
    out.define(4, {4, 4, "", "junk"});
    out.define(5, {65535, 65535, "", "junk"});
    out.place(c.other);
    out.place(c.red);
    EXPECT_EQ(review::Canvas(presentation(), as_message(out.bytes() + "\xff")).at({2, 2}), c.want) << c.name;
  }
}

TEST(CrewriftPicture, GivesTheMapOnlyAtItsOwnSize) {
  sprite_v1::RecordWriter out;
  out.define(1, filled(2, tint::kTeal));
  EXPECT_EQ(presentation().draw_map(as_message(out.bytes()), {2, 2}), std::vector(4, tint::kTeal));
  EXPECT_TRUE(presentation().draw_map(as_message(out.bytes()), {2, 3}).empty());
  EXPECT_TRUE(presentation().draw_map({}, {2, 2}).empty());
}

TEST(CrewriftWording, NamesItsOwnColoursAndWhoCalledAMeeting) {
  EXPECT_EQ(review::player_style(presentation(), "maroon").color, (Rgb{0x6b, 0x2b, 0x3a}));
  EXPECT_EQ(review::sentence(presentation(), {0, "meeting", "red", "cyan"}), "red reports cyan's body");
  EXPECT_EQ(review::sentence(presentation(), {0, "meeting", "red"}), "red calls a meeting");
  EXPECT_EQ(review::sentence(presentation(), {0, "ejection"}), "Nobody is ejected");
}

TEST(DebugDrawing, ShowsTheRouteAheadOnTheScreen) {
  const record::Mind mind{.position = WorldPos{500, 300},
                          .stage = "task",
                          .reason = "it is next",
                          .route = {{460, 300}, {530, 300}, {530, 330}},
                          .aim = WorldPos{500, 280}};
  const StoredMessage drawing = as_message(debug_drawing(mind));
  const review::Canvas picture(presentation(), drawing);
  const auto at = [&](Offset d) { return picture.at({kEye.x + d.x, kEye.y + d.y}); };
  EXPECT_EQ(at({18, 0}), tint::kBlue);
  EXPECT_EQ(at({30, 12}), tint::kBlue);
  EXPECT_EQ(at({34, 34}), tint::kBlue) << "the goal's corner";
  EXPECT_EQ(at({2, -20}), tint::kAmber) << "the aim's edge";
  EXPECT_EQ(at({-18, 0}), Rgb{}) << "already walked";
  EXPECT_GT(std::ranges::count(picture.pixels(), tint::kGreen), 20) << "the stage's letters";
  sprite_v1::Scene scene;
  ASSERT_TRUE(scene.apply(drawing));
  EXPECT_TRUE(
      std::ranges::any_of(scene.objects(), [&](auto o) { return scene.label(o) == "task: it is next"; }));
  EXPECT_EQ(debug_drawing({.stage = "wait"}), "");
}

TEST(DebugDrawing, IsSmallAndWellFormedWhateverTheMind) {
  Random random(1);
  const auto text = [&] {
    std::string bytes(random.below(3) == 0 ? 70'000 : random.below(20), '\0');
    for (char& byte : bytes) byte = static_cast<char>(random.next());
    return bytes;
  };
  for (int trial = 0; trial < 300; ++trial) {
    SCOPED_TRACE(trial);
    const int reach = trial % 2 == 0 ? 50 : 4000;
    const auto place = [&] { return WorldPos{random.between(-reach, reach), random.between(-reach, reach)}; };
    record::Mind mind{.position = place(), .stage = text(), .reason = text(), .aim = place()};
    mind.route.resize(trial);
    std::ranges::generate(mind.route, place);
    const std::string drawing = debug_drawing(mind);
    EXPECT_LT(drawing.size(), 2000);
    sprite_v1::Scene scene;
    ASSERT_TRUE(scene.apply(as_message(drawing)));
    std::string rgba;
    for (const sprite_v1::Object& object : scene.objects()) {
      // The server takes ids mod 8000, and adds 31000 to z.
      EXPECT_LT(std::max(object.id, object.sprite), 8000);
      EXPECT_LE(object.z + 31000, INT16_MAX);
      ASSERT_NE(scene.sprite(object.sprite), nullptr);
      EXPECT_NO_THROW(scene.sprite(object.sprite)->decode(rgba));
    }
  }
}

}  // namespace
}  // namespace crewpilot::crewrift
