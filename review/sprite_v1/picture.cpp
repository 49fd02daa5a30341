#include "review/sprite_v1/picture.h"

#include "base/bad_data.h"

namespace crewpilot::sprite_v1 {
namespace {

// It bounds the time that a scene of thousands of huge sprites can take.
constexpr std::int64_t kMostDecodedPixels = std::int64_t{32} << 20;

// Returns whether the sprite could be decoded.
bool blend(const Sprite& sprite, ScreenPos corner, Offset size, std::span<Rgb> pixels) {
  std::string rgba;
  if (!parsing("", "", [&] { sprite.decode(rgba); })) return false;
  const ScreenRect covered{corner.x, corner.y, sprite.width, sprite.height};
  covered.intersection({0, 0, size.x, size.y}).for_each([&](ScreenPos p) {
    const Offset inside = p - corner;
    const auto* over = reinterpret_cast<const std::uint8_t*>(&rgba[4 * (inside.y * sprite.width + inside.x)]);
    const auto mix = [alpha = over[3]](int top, int under) {
      return static_cast<std::uint8_t>((top * alpha + under * (255 - alpha) + 127) / 255);
    };
    Rgb& pixel = pixels[p.y * size.x + p.x];
    pixel = {mix(over[0], pixel.r), mix(over[1], pixel.g), mix(over[2], pixel.b)};
  });
  return true;
}

}  // namespace

void draw_scene(const Scene& scene, Offset size, std::span<Rgb> pixels) {
  std::vector<Object> objects(scene.objects().begin(), scene.objects().end());
  std::ranges::sort(objects, {}, [](const Object& o) { return std::tuple(o.z, o.at.y, o.id); });
  std::int64_t decoded = 0;
  for (const Object& object : objects) {
    const Sprite* sprite = scene.sprite(object.sprite);
    if (sprite == nullptr || object.layer != 0) continue;
    const ScreenRect covered{object.at.x, object.at.y, sprite->width, sprite->height};
    const std::int64_t area = std::int64_t{sprite->width} * sprite->height;
    if (covered.intersection({0, 0, size.x, size.y}).empty() || decoded + area > kMostDecodedPixels) continue;
    decoded += area;
    blend(*sprite, object.at, size, pixels);
  }
}

std::vector<Rgb> sprite_picture(const Scene& scene, int id, Offset size) {
  const Sprite* sprite = scene.sprite(id);
  if (sprite == nullptr || Offset{sprite->width, sprite->height} != size) return {};
  std::vector<Rgb> pixels(static_cast<std::size_t>(size.x) * size.y);
  if (!blend(*sprite, {}, size, pixels)) return {};
  return pixels;
}

}  // namespace crewpilot::sprite_v1
