// Writes one client's frames. It remembers what that client has been sent, so that a sprite goes only when it
// has changed, and an object is deleted when a frame leaves it out.
#pragma once

#include <bitset>
#include <unordered_map>

#include "arena/crewrift/stream_art.h"
#include "game/message.h"

namespace crewpilot::crewrift {

class FrameWriter {
 public:
  static constexpr int kLineHeight = 7;

  // The art must outlive it.
  explicit FrameWriter(const StreamArt& art) : art_(&art) {}
  [[nodiscard]] const StreamArt& art() const { return *art_; }

  // The real server sends every object and bar again on every frame. Unless this one is whole, it leaves out
  // those that the client has.
  void begin(bool is_whole);
  void place(int id, ScreenPos at, int z, int sprite);
  // The bytes last until the next begin().
  Message end(int tick);

  // Each of these defines a sprite, and must come before the object that shows it.
  // Its label is `prefix` and `text`, and its pixels are `lines`, or else `text`. Returns its width.
  int define_text(int id, std::string_view prefix, std::string_view text,
                  std::span<const std::string_view> lines = {});
  void define_struck_text(int id, std::string_view text);
  // It is filled from the left to `part` / `whole`. An empty label means the progress bar's, with its
  // percentage.
  void define_bar(int id, Offset size, int part, int whole, std::string_view label = {});
  void define_chat_panel(int height);
  void define_shadow(WorldPos viewer);

  // The client's own records, to follow the next frame's. Damaged ones are refused whole.
  Result<void> add_drawing(std::string_view records);

 private:
  struct SentText {
    std::string label;
    int width = 0;  // 0 until it has been sent.
  };

  int write_text(int id, std::span<const std::string_view> lines, bool is_struck);
  void note_placed(const sprite_v1::Object& object);

  const StreamArt* art_;
  sprite_v1::RecordWriter out_;
  bool has_begun_ = false;
  bool is_whole_ = true;
  sprite_v1::Sprite sprite_;  // Working memory.
  std::vector<std::uint8_t> columns_;

  std::vector<sprite_v1::Object> placed_, placed_before_;  // In order.
  std::bitset<1 << 16> is_placed_;
  std::unordered_map<int, SentText> texts_;
  std::optional<WorldPos> shadow_viewer_;
  std::array<int, 3> last_bar_{};  // Its sprite, filled pixels and percentage.
  int chat_panel_height_ = 0;

  sprite_v1::RecordWriter drawing_;
  std::vector<int> drawn_;  // The ids of its objects.
};

// A number as text, without allocating.
class Digits {
 public:
  explicit Digits(int number) : digits_(number) {}
  [[nodiscard]] std::string_view text() const { return {digits_.data(), digits_.size()}; }

 private:
  fmt::format_int digits_;
};

}  // namespace crewpilot::crewrift
