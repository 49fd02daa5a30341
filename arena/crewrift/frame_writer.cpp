#include "arena/crewrift/frame_writer.h"

#include "arena/crewrift/run_encoder.h"
#include "base/bad_data.h"
#include "game/among_them/layout.h"

namespace crewpilot::crewrift {
namespace {

// Moves a client's record to the ids and depths that are kept for drawings. Throws BadData.
void echo_record(ByteReader& in, sprite_v1::RecordWriter& out, std::vector<int>& placed) {
  using sprite_v1::RecordType;
  constexpr int kFirstId = 55000, kIds = 8000, kRise = 31000;
  const auto id = [&] { return kFirstId + in.u16() % kIds; };
  const int type = in.u8();
  if (static_cast<RecordType>(type) == RecordType::kSprite) {
    const int sprite = id();
    sprite_v1::Sprite drawn{.width = in.u16(), .height = in.u16()};
    drawn.data = in.take(in.u32());
    drawn.label = in.take(in.u16());
    out.define(sprite, drawn);
  } else if (static_cast<RecordType>(type) == RecordType::kObject) {
    sprite_v1::Object object{
        .id = id(), .at = {in.i16(), in.i16()}, .z = std::min(in.i16() + kRise, INT16_MAX)};
    in.u8();  // Its layer.
    object.sprite = id();
    out.place(object);
    placed.push_back(object.id);
  } else if (static_cast<RecordType>(type) == RecordType::kDelete) {
    out.remove(id());
  } else if (static_cast<RecordType>(type) == RecordType::kViewport) {
    in.take(5);
  } else if (static_cast<RecordType>(type) == RecordType::kLayer) {
    in.take(3);
  } else if (static_cast<RecordType>(type) != RecordType::kClear) {
    throw BadData("it has a record of the unknown type {}", type);
  }
}

}  // namespace

void FrameWriter::begin(bool is_whole) {
  is_whole_ = is_whole;
  out_.clear();
  if (!std::exchange(has_begun_, true)) out_.append(art_->opening());
}

void FrameWriter::place(int id, ScreenPos at, int z, int sprite) {
  const sprite_v1::Object object{id, at, z, sprite};
  const bool is_known = placed_.size() < placed_before_.size() && placed_before_[placed_.size()] == object;
  if (is_whole_ || !is_known) out_.place(object);
  note_placed(object);
}

void FrameWriter::note_placed(const sprite_v1::Object& object) {
  if (!is_placed_[object.id]) placed_.push_back(object);
  is_placed_[object.id] = true;
}

Message FrameWriter::end(int tick) {
  sprite_.label.assign("tick ").append(Digits(tick).text());
  RunEncoder(sprite_, 1, 1).add({});
  out_.define(sprite::kTick, sprite_);
  place(object::kTick, {}, kLowestZ, sprite::kTick);
  out_.append(drawing_.bytes());
  for (const int id : drawn_) note_placed({id});
  drawing_.clear();
  drawn_.clear();

  for (const sprite_v1::Object& object : placed_before_) {
    if (!is_placed_[object.id]) out_.remove(object.id);
  }
  for (const sprite_v1::Object& object : placed_) is_placed_[object.id] = false;
  placed_before_.swap(placed_);
  placed_.clear();
  return {reinterpret_cast<const std::uint8_t*>(out_.bytes().data()), out_.bytes().size()};
}

int FrameWriter::define_text(int id, std::string_view prefix, std::string_view text,
                             std::span<const std::string_view> lines) {
  SentText& sent = texts_[id];
  const std::string_view label = sent.label;
  if (sent.width > 0 && label.starts_with(prefix) && label.substr(prefix.size()) == text) return sent.width;
  sent.label.assign(prefix).append(text);
  return write_text(id, lines.empty() ? std::span<const std::string_view>(&text, 1) : lines, false);
}

void FrameWriter::define_struck_text(int id, std::string_view text) {
  texts_[id].label = text;
  write_text(id, {&text, 1}, true);
}

int FrameWriter::write_text(int id, std::span<const std::string_view> lines, bool is_struck) {
  const Font& font = art_->font();
  int width = 1;
  for (const std::string_view line : lines) width = std::max(width, font.width(line));
  RunEncoder pixels(sprite_, width, kLineHeight * static_cast<int>(lines.size()));
  for (const std::string_view line : lines) {
    columns_.clear();
    for (const char c : line) {
      columns_.insert(columns_.end(), font.glyph(c).begin(), font.glyph(c).end());
      columns_.push_back(0);
    }
    columns_.resize(width);
    for (int y = 0; y < kLineHeight; ++y) {
      if (is_struck && y == among_them::over::kStrikeRow) {
        pixels.add(rgba_of(among_them::over::kStrikeColor), width);
        continue;
      }
      for (const std::uint8_t column : columns_)
        pixels.add(rgba_of((column >> y & 1) != 0 ? among_them::kInk : kClear));
    }
  }
  SentText& sent = texts_[id];
  sprite_.label = sent.label;
  out_.define(id, sprite_);
  return sent.width = width;
}

void FrameWriter::define_bar(int id, Offset size, int part, int whole, std::string_view label) {
  const auto share_of = [&](int most) {
    return whole > 0 ? static_cast<int>(std::int64_t{most} * std::clamp(part, 0, whole) / whole) : most;
  };
  const std::array bar{id, share_of(size.x), label.empty() ? share_of(100) : 0};
  if (std::exchange(last_bar_, bar) == bar && !is_whole_) return;
  sprite_.label = label;
  if (label.empty()) sprite_.label.append("progress bar ").append(Digits(share_of(100)).text()).append("%");
  RunEncoder pixels(sprite_, size.x, size.y);
  for (int y = 0; y < size.y; ++y) {
    pixels.add(rgba_of(among_them::kBarFull), share_of(size.x));
    pixels.add(rgba_of(among_them::kBarEmpty), size.x - share_of(size.x));
  }
  out_.define(id, sprite_);
}

void FrameWriter::define_chat_panel(int height) {
  if (std::exchange(chat_panel_height_, height) == height) return;
  sprite_.label = "vote chat background";
  RunEncoder(sprite_, kScreenSize, height).add(rgba_of(0), kScreenSize * height);
  out_.define(sprite::kChatPanel, sprite_);
}

void FrameWriter::define_shadow(WorldPos viewer) {
  if (std::exchange(shadow_viewer_, viewer) == viewer) return;
  sprite_.label = "shadow";
  art_->draw_shadow(viewer, sprite_);
  out_.define(sprite::kShadow, sprite_);
}

Result<void> FrameWriter::add_drawing(std::string_view records) {
  constexpr std::size_t kMostBytes = std::size_t{1} << 20;
  if (drawing_.bytes().size() + records.size() > kMostBytes)
    return failure("over 1 MiB of drawing for one frame; the rest is dropped");
  sprite_v1::RecordWriter moved;
  std::vector<int> ids;
  return parsing("a damaged drawing", "it would end the real server", [&] {
    for (ByteReader in(records); in.left() > 0;) echo_record(in, moved, ids);
    drawing_.append(moved.bytes());
    drawn_.insert(drawn_.end(), ids.begin(), ids.end());
  });
}

}  // namespace crewpilot::crewrift
