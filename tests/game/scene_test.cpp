#include "game/sprite_v1/scene.h"

#include <gmock/gmock.h>

#include "base/bad_data.h"

namespace crewpilot::sprite_v1 {
namespace {
using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

const std::string kRedPixel = "\xff\0\0\xff"s, kBluePixel = "\0\0\xff\xff"s;

Result<void> apply_bytes(Scene& scene, std::string_view bytes) {
  return scene.apply({reinterpret_cast<const std::uint8_t*>(bytes.data()), bytes.size()});
}

std::string placing(std::initializer_list<int> ids) {
  RecordWriter records;
  for (const int id : ids) records.place({.id = id, .at = {-id, id}, .sprite = 7});
  return records.bytes();
}

std::vector<int> ids_in(const Scene& scene) {
  std::vector<int> ids;
  for (const Object& object : scene.objects()) ids.push_back(object.id);
  return ids;
}

// A record of type 08, as later servers may send.
std::string encoded_sprite(int id, Offset size, Encoding encoding, const std::string& data) {
  ByteWriter out;
  out.u8(static_cast<std::size_t>(RecordType::kEncodedSprite));
  for (const int field : {id, size.x, size.y}) out.u16(field);
  out.u8(static_cast<std::size_t>(encoding));
  out.u32(data.size());
  out.put(data);
  out.u16(0);
  return out.bytes();
}

std::string pixels_in(const Scene& scene, int id) {
  std::string rgba;
  scene.sprite(id)->decode(rgba);
  return rgba;
}

TEST(SpriteScene, AnObjectsLabelIsItsSpritesCurrentOneAndClearingKeepsTheSprites) {
  Scene scene;
  RecordWriter records;
  records.define(7, Sprite::of(1, 1, kRedPixel, "first"));
  ASSERT_TRUE(apply_bytes(scene, records.bytes() + placing({5, 3})));
  records.clear();
  records.define(7, Sprite::of(1, 1, kBluePixel, "second"));
  records.remove(5);
  records.remove(99);
  const Scene before = scene;
  ASSERT_TRUE(apply_bytes(scene, records.bytes()));
  EXPECT_THAT(ids_in(scene), ElementsAre(3));
  EXPECT_EQ(scene.object(3)->at, (ScreenPos{-3, 3}));
  EXPECT_EQ(scene.label(*scene.object(3)), "second");
  EXPECT_EQ(pixels_in(before, 7), kRedPixel);

  ASSERT_TRUE(apply_bytes(scene, "\4"));
  EXPECT_THAT(ids_in(scene), ElementsAre());
  EXPECT_EQ(pixels_in(scene, 7), kBluePixel);
}

TEST(SpriteScene, OneMessageStandsForAllBeforeIt) {
  Scene scene, late;
  RecordWriter records;
  records.begin({128, 96});
  records.define(7, Sprite::of(1, 1, kRedPixel, "dot"));
  ASSERT_TRUE(apply_bytes(scene, records.bytes() + placing({1})));
  ASSERT_TRUE(apply_bytes(scene, placing({2})));
  ASSERT_TRUE(late.apply(scene.as_message()));
  EXPECT_THAT(ids_in(late), ElementsAre(1, 2));
  EXPECT_EQ(late.viewport(), (Offset{128, 96}));
  EXPECT_EQ(pixels_in(late, 7), kRedPixel);
}

TEST(SpriteScene, NoObjectOutlivesADeletionThatWasLostInADamagedMessage) {
  Scene scene;
  ASSERT_TRUE(apply_bytes(scene, placing({900})));
  ASSERT_TRUE(apply_bytes(scene, placing({1, 2})));
  EXPECT_THAT(apply_bytes(scene, placing({1, 3}) + "\x7f\3\2\0"s).error().message,
              HasSubstr("unknown type 127"));
  ASSERT_TRUE(apply_bytes(scene, placing({1})));
  EXPECT_THAT(ids_in(scene), ElementsAre(1, 900));
}

TEST(SpriteScene, ReadsEveryEncodingOfLaterServers) {
  Scene scene;
  const std::string both = kRedPixel + kBluePixel;
  ASSERT_TRUE(apply_bytes(
      scene, encoded_sprite(1, {2, 1}, Encoding::kSnappy, Sprite::of(2, 1, both, "").data) +
                 encoded_sprite(2, {2, 1}, Encoding::kZlib, deflated(both)) +
                 encoded_sprite(3, {2, 1}, Encoding::kPalette, "\1" + both + deflated("\0\1"s)) +
                 encoded_sprite(4, {2, 1}, Encoding::kRecolored, "\3\0\1"s + kBluePixel + kRedPixel) +
                 encoded_sprite(5, {2, 1}, Encoding::kSnappy, "")));
  for (const int id : {1, 2, 3}) EXPECT_EQ(pixels_in(scene, id), both) << id;
  EXPECT_EQ(pixels_in(scene, 4), kBluePixel + kRedPixel);
  EXPECT_EQ(scene.sprite(5)->width, 2);
}

TEST(SpriteScene, AllocatesNothingForASizeThatTheDataCannotHave) {
  const std::string claims_4_gb = "\xff\xff\xff\xff\x0f"s;
  for (const Sprite& sprite :
       {Sprite{65535, 65535, "", claims_4_gb}, Sprite{8, 8, "", claims_4_gb},
        Sprite{4000, 4000, "", "\x80\xa0\xc2\x1e"s}, Sprite{4000, 4000, "", deflated("x"), Encoding::kZlib},
        Sprite{4000, 4000, "", "\0"s + kRedPixel + deflated("x"), Encoding::kPalette}}) {
    std::string rgba;
    EXPECT_THROW(sprite.decode(rgba), BadData);
    EXPECT_LT(rgba.capacity(), 1000);
  }
}

TEST(SpriteScene, RefusesToGrowWithoutEnd) {
  Scene scene;
  RecordWriter records;
  for (std::size_t id = 0; id <= Scene::kMostObjects; ++id) records.place({.id = static_cast<int>(id)});
  EXPECT_THAT(apply_bytes(scene, records.bytes()).error().message, HasSubstr("objects"));

  const std::string large(Scene::kMostSpriteBytes / 4, 'x');
  for (int id = 0; id < 4; ++id)
    ASSERT_TRUE(apply_bytes(scene, encoded_sprite(id, {1, 1}, Encoding::kZlib, large)));
  EXPECT_THAT(apply_bytes(scene, encoded_sprite(4, {1, 1}, Encoding::kZlib, "x")).error().message,
              HasSubstr("MB"));
}

}  // namespace
}  // namespace crewpilot::sprite_v1
