#include "game/sprite_v1/scene.h"

#include <map>
#include <mutex>

#include "base/bad_data.h"

namespace crewpilot::sprite_v1 {
namespace {

// The palette of a recolouring, followed by the indices of the sprite that it names.
std::string recolored(std::string_view data, const Scene& scene) {
  ByteReader in(data);
  const Sprite* source = scene.sprite(in.u16());
  if (source == nullptr || source->encoding != Encoding::kPalette) return "";
  ByteReader original(source->data);
  original.take(std::size_t{4} * (original.u8() + 1));
  return std::string(in.take(in.left())).append(original.take(original.left()));
}

// A sprite this large is a picture of the whole map, which every client of a server is sent.
constexpr std::size_t kSharedBytes = 1 << 16;

// One copy serves all the scenes of a process.
std::shared_ptr<Sprite> shared_copy(Offset size, std::string_view label, std::string_view data,
                                    Encoding encoding) {
  static std::mutex mutex;
  static std::vector<std::weak_ptr<Sprite>> copies;
  const std::lock_guard lock(mutex);
  std::erase_if(copies, [](const std::weak_ptr<Sprite>& copy) { return copy.expired(); });
  for (const std::weak_ptr<Sprite>& copy : copies) {
    std::shared_ptr<Sprite> held = copy.lock();
    if (held && Offset{held->width, held->height} == size && held->label == label &&
        held->encoding == encoding && held->data == data)
      return held;
  }
  auto made =
      std::make_shared<Sprite>(Sprite{size.x, size.y, std::string(label), std::string(data), encoding});
  copies.emplace_back(made);
  return made;
}

}  // namespace

Result<void> Scene::apply(Message message) {
  ++messages_;
  if (std::exchange(was_damaged_, false)) {
    for (const int id : placed_) remove(id);
    for (const int id : placed_before_) remove(id);
  }
  placed_before_.swap(placed_);
  placed_.clear();
  ByteReader in({reinterpret_cast<const char*>(message.data()), message.size()});
  try {
    while (in.left() > 0) read_record(in);
  } catch (const BadData& bad) {
    was_damaged_ = true;
    return failure("{}", bad.what());
  }
  return {};
}

void Scene::read_record(ByteReader& in) {
  const int type = in.u8();
  switch (static_cast<RecordType>(type)) {
    case RecordType::kSprite:
      return read_sprite(in, false);
    case RecordType::kEncodedSprite:
      return read_sprite(in, true);
    case RecordType::kObject: {
      Object placed{.id = in.u16(), .at = {in.i16(), in.i16()}, .z = in.i16()};
      placed.layer = in.u8();
      placed.sprite = in.u16();
      return place(placed);
    }
    case RecordType::kDelete:
      return remove(in.u16());
    case RecordType::kClear:
      return objects_.clear();
    case RecordType::kViewport: {
      const int layer = in.u8();
      const Offset size{in.u16(), in.u16()};
      if (layer == 0) viewport_ = size;
      return;
    }
    case RecordType::kLayer:
      in.take(3);
      return;
  }
  throw BadData("it has a record of the unknown type {}", type);
}

void Scene::read_sprite(ByteReader& in, bool is_encoded) {
  const int id = in.u16();
  const Offset size{in.u16(), in.u16()};
  auto encoding = static_cast<Encoding>(is_encoded ? in.u8() : 0);
  std::string_view data = in.take(in.u32());
  const std::string_view label = in.take(in.u16());
  std::string resolved;
  if (encoding == Encoding::kRecolored && !data.empty()) {
    data = resolved = recolored(data, *this);
    encoding = Encoding::kPalette;
  }
  const Sprite* old = sprite(id);
  const std::size_t others = sprite_bytes_ - (old != nullptr ? old->data.size() + old->label.size() : 0);
  if (others + data.size() + label.size() > kMostSpriteBytes)
    throw BadData("its sprites take over {} MB", kMostSpriteBytes >> 20);
  sprite_bytes_ = others + data.size() + label.size();

  Definition& definition = sprites_[id];
  definition.message = messages_;
  if (data.size() >= kSharedBytes) {
    definition.sprite = shared_copy(size, label, data, encoding);
    return;
  }
  // A much smaller sprite gets new memory, or the old buffers would escape the limit.
  constexpr std::size_t kMostSpareBytes = 1 << 14;
  if (definition.sprite.use_count() != 1 || old->data.size() >= kSharedBytes ||
      old->data.capacity() + old->label.capacity() > data.size() + label.size() + kMostSpareBytes) {
    definition.sprite = std::make_shared<Sprite>();
  }
  Sprite& defined = *definition.sprite;
  defined.width = size.x;
  defined.height = size.y;
  defined.label = label;
  defined.data = data;
  defined.encoding = encoding;
}

void Scene::remove(int id) {
  if (const Object* found = object(id)) objects_.erase(objects_.begin() + (found - objects_.data()));
}

void Scene::place(const Object& object) {
  placed_.push_back(object.id);
  const auto at = std::ranges::lower_bound(objects_, object.id, {}, &Object::id);
  if (at != objects_.end() && at->id == object.id) {
    *at = object;
  } else if (objects_.size() < kMostObjects) {
    objects_.insert(at, object);
  } else {
    throw BadData("it places over {} objects", kMostObjects);
  }
}

const Sprite* Scene::sprite(int id) const {
  const auto found = sprites_.find(id);
  return found == sprites_.end() ? nullptr : found->second.sprite.get();
}

const Object* Scene::object(int id) const {
  const auto at = std::ranges::lower_bound(objects_, id, {}, &Object::id);
  return at != objects_.end() && at->id == id ? &*at : nullptr;
}

std::span<const Object> Scene::objects(int first, int count) const {
  return {std::ranges::lower_bound(objects_, first, {}, &Object::id),
          std::ranges::lower_bound(objects_, first + count, {}, &Object::id)};
}

std::string_view Scene::label(const Object& object) const {
  const Sprite* shown = sprite(object.sprite);
  return shown != nullptr ? shown->label : std::string_view();
}

std::int64_t Scene::defined_in(int sprite) const {
  const auto found = sprites_.find(sprite);
  return found == sprites_.end() ? 0 : found->second.message;
}

StoredMessage Scene::as_message(const Scene* known) const {
  std::map<int, const Sprite*> unknown;
  for (const auto& [id, definition] : sprites_) {
    const Sprite* now = definition.sprite.get();
    const Sprite* old = known != nullptr ? known->sprite(id) : nullptr;
    if (old == nullptr || (old != now && *old != *now)) unknown[id] = now;
  }
  RecordWriter out;
  out.begin(viewport_);
  for (const auto& [id, defined] : unknown) out.define(id, *defined);
  for (const Object& placed : objects_) out.place(placed);
  return {out.bytes().begin(), out.bytes().end()};
}

}  // namespace crewpilot::sprite_v1
