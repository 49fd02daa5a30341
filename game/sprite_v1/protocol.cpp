#include "game/sprite_v1/protocol.h"

#include "base/bad_data.h"
#include "game/sprite_v1/scene.h"

namespace crewpilot::sprite_v1 {
namespace {

enum ClientRecord : std::uint8_t { kChat = 0x81, kMouseMove, kMouseButton, kButtons, kReady, kDrawing };
constexpr std::size_t kMostClientBytes = 60'000;  // A server closes the socket at 64 KiB.

void encode_answer(const Action& action, const std::function<void(std::string)>& send) {
  ByteWriter out;
  if (!action.chat.empty()) {
    std::string text = action.chat.substr(0, kMostClientBytes);
    std::erase_if(text, [](char c) { return c < ' ' || c > '~'; });
    out.u8(kChat);
    out.u16(text.size());
    out.put(text);
  }
  if (!action.drawing.empty() && out.bytes().size() + action.drawing.size() <= kMostClientBytes) {
    out.u8(kDrawing);
    out.u32(action.drawing.size());
    out.put(action.drawing);
  }
  out.u8(kButtons);
  out.u8(action.buttons.mask());
  send(out.bytes());
  if (action.ready)
    send(std::string(1, static_cast<char>(kReady)));  // It counts only as a message of its own.
}

// The chat records of one message are one line. An unknown or short record drops the rest.
void decode_answer(std::string_view bytes, const std::function<void(const Packet&)>& take) {
  if (bytes.size() == 1 && static_cast<std::uint8_t>(bytes[0]) == kReady) return take({Packet::Kind::kReady});
  std::vector<Packet> packets;
  std::string chat;
  static_cast<void>(parsing("", "", [&] {
    for (ByteReader in(bytes); in.left() > 0;) {
      const int type = in.u8();
      if (type == kChat) {
        chat += in.take(in.u16());
      } else if (type == kMouseMove) {
        in.take(4);
        const auto next = static_cast<std::uint8_t>(in.left() > 0 ? bytes[bytes.size() - in.left()] : 0);
        if (in.left() > 0 && (next < kChat || next > kDrawing)) in.u8();  // Its layer is optional.
      } else if (type == kMouseButton) {
        in.take(2);
      } else if (type == kButtons) {
        packets.push_back({Packet::Kind::kButtons, Buttons::from_mask(in.u8())});
      } else if (type == kDrawing) {
        packets.push_back({.kind = Packet::Kind::kDrawing, .text = in.take(in.u32())});
      } else if (type != kReady) {
        return;
      }
    }
  }));
  if (!chat.empty()) take({.kind = Packet::Kind::kChat, .text = chat});
  for (const Packet& packet : packets) take(packet);
}

class SceneHistory final : public StreamHistory {
 public:
  void add(Message message) override { static_cast<void>(scene_.apply(message)); }
  [[nodiscard]] StoredMessage summary() const override { return scene_.as_message(); }
  void set_base() override { base_ = scene_; }
  [[nodiscard]] StoredMessage changes() const override { return scene_.as_message(&base_); }
  [[nodiscard]] std::unique_ptr<StreamHistory> clone() const override {
    return std::make_unique<SceneHistory>(*this);
  }

 private:
  Scene scene_, base_;
};

}  // namespace

const Protocol kProtocol = {
    .message_name = "Sprite v1 scenes",
    .max_message_bytes = std::size_t{16} << 20,
    // Only reading a message shows whether it is damaged, and the reader must know of that.
    .accepts = [](Message message) { return !message.empty(); },
    .encode = encode_answer,
    .decode = decode_answer,
    .make_history = []() -> std::unique_ptr<StreamHistory> { return std::make_unique<SceneHistory>(); }};

}  // namespace crewpilot::sprite_v1
