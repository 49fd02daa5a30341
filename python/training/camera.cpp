#include "python/training/camera.h"

#include <cstring>
#include <map>
#include <mutex>

#include "base/bad_data.h"
#include "game/bitscreen/frame.h"
#include "game/sprite_v1/protocol.h"
#include "game/sprite_v1/scene.h"

namespace crewpilot::among_them {
namespace {

class FrameCamera final : public Camera {
 public:
  void see(Message message) override {
    if (const Frame* frame = as_frame(message)) frame_ = *frame;
  }
  void shoot(std::uint8_t* picture) override {
    for (const std::uint8_t pair : frame_) {
      *picture++ = pair & 15;
      *picture++ = pair >> 4;
    }
  }

 private:
  Frame frame_{};
};

// A sprite as runs of pixels, ready to be drawn many times. Clear pixels are in no run.
class Stamp {
 public:
  // A damaged sprite draws nothing.
  void make_from(const sprite_v1::Sprite& sprite) {
    thread_local std::string rgba;
    runs_.clear();
    row_starts_.assign(1, 0);
    if (!parsing("", "", [&] { sprite.decode(rgba); })) return;
    colors_.resize(rgba.size() / 4 * 3 + 1);
    const auto* row = reinterpret_cast<const std::uint8_t*>(rgba.data());
    std::uint8_t* out = colors_.data();
    for (int y = 0; y < sprite.height; ++y, row += 4 * sprite.width) {
      out = add_row(row, sprite.width, out);
      row_starts_.push_back(runs_.size());
    }
  }

  void draw(ScreenPos corner, std::uint8_t* picture) const {
    const int rows = static_cast<int>(row_starts_.size()) - 1;
    for (int y = std::max(0, -corner.y); y < std::min(rows, kScreenSize - corner.y); ++y) {
      for (std::size_t i = row_starts_[y]; i < row_starts_[y + 1]; ++i) {
        const Run& run = runs_[i];
        const int from = std::max(run.x, -corner.x);
        const int count = std::min(run.x + run.length, kScreenSize - corner.x) - from;
        if (count <= 0) continue;
        std::uint8_t* out = picture + 3 * ((corner.y + y) * kScreenSize + corner.x + from);
        if (run.alpha == kOpaque) {
          std::memcpy(out, &colors_[run.colors + 3 * (from - run.x)], 3 * static_cast<std::size_t>(count));
        } else {
          tint(out, count, &colors_[run.colors], run.alpha);
        }
      }
    }
  }

 private:
  static constexpr std::uint8_t kOpaque = 255;
  // An opaque run has a colour for each pixel, and any other has one for them all.
  struct Run {
    int x = 0, length = 0;
    std::size_t colors = 0;
    std::uint8_t alpha = 0;
  };

  // Returns where the next colour goes.
  std::uint8_t* add_row(const std::uint8_t* row, int width, std::uint8_t* out) {
    for (int x = 0, end = 0; x < width; x = end) {
      const std::uint8_t* first = row + 4 * x;
      const std::uint8_t alpha = first[3];
      const std::size_t colors = out - colors_.data();
      if (alpha == kOpaque) {
        // Each alpha is copied too, and then written over.
        for (; end < width && row[4 * end + 3] == kOpaque; ++end, out += 3)
          std::memcpy(out, row + 4 * end, 4);
      } else {
        while (end < width && std::memcmp(row + 4 * end, first, 4) == 0) ++end;
        if (alpha != 0) out = std::copy_n(first, 3, out);
      }
      if (alpha != 0) runs_.push_back({x, end - x, colors, alpha});
    }
    return out;
  }

  static void tint(std::uint8_t* out, int count, const std::uint8_t* color, int alpha) {
    for (int pixel = 0; pixel < count; ++pixel) {
      for (int channel = 0; channel < 3; ++channel, ++out)
        *out = static_cast<std::uint8_t>((color[channel] * alpha + *out * (kOpaque - alpha) + kOpaque / 2) /
                                         kOpaque);
    }
  }

  std::vector<Run> runs_;
  std::vector<std::size_t> row_starts_;
  std::vector<std::uint8_t> colors_;
};

// Every seat is sent the same map, so the process keeps the last one that it decoded.
std::shared_ptr<Stamp> shared_stamp(const sprite_v1::Sprite& sprite) {
  static std::mutex mutex;
  static sprite_v1::Sprite last;
  static std::shared_ptr<Stamp> stamp;
  const std::lock_guard lock(mutex);
  if (!stamp || last != sprite) {
    last = sprite;
    stamp = std::make_shared<Stamp>();
    stamp->make_from(sprite);
  }
  return stamp;
}

// It draws what the viewer does: see review/sprite_v1/picture.h.
class SpriteCamera final : public Camera {
 public:
  void see(Message message) override { static_cast<void>(scene_.apply(message)); }

  void shoot(std::uint8_t* picture) override {
    std::memset(picture, 0, std::size_t{3} * kScreen.area());
    objects_.assign(scene_.objects().begin(), scene_.objects().end());
    std::ranges::sort(objects_, {}, [](const sprite_v1::Object& o) { return std::tuple(o.z, o.at.y, o.id); });
    for (const sprite_v1::Object& object : objects_) {
      const sprite_v1::Sprite* sprite = scene_.sprite(object.sprite);
      if (sprite != nullptr && object.layer == 0) stamp_of(object.sprite, *sprite).draw(object.at, picture);
    }
  }

 private:
  struct Kept {
    std::int64_t defined_in = 0;
    std::shared_ptr<Stamp> stamp;
    bool is_shared = false;
  };

  const Stamp& stamp_of(int id, const sprite_v1::Sprite& sprite) {
    Kept& kept = stamps_[id];
    if (std::exchange(kept.defined_in, scene_.defined_in(id)) == scene_.defined_in(id)) return *kept.stamp;
    const bool is_large = std::int64_t{sprite.width} * sprite.height > kScreen.area();
    if (std::exchange(kept.is_shared, is_large) || !kept.stamp) kept.stamp = std::make_shared<Stamp>();
    if (is_large) return *(kept.stamp = shared_stamp(sprite));
    kept.stamp->make_from(sprite);
    return *kept.stamp;
  }

  sprite_v1::Scene scene_;
  std::vector<sprite_v1::Object> objects_;
  std::map<int, Kept> stamps_;
};

}  // namespace

int camera_channels(const GameDefinition& game) { return game.protocol == &sprite_v1::kProtocol ? 3 : 1; }

std::unique_ptr<Camera> make_camera(const GameDefinition& game) {
  if (camera_channels(game) == 1) return std::make_unique<FrameCamera>();
  return std::make_unique<SpriteCamera>();
}

}  // namespace crewpilot::among_them
