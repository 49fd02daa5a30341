// Lays out each screen, object by object in the real server's order.
#pragma once

#include "arena/among_them/config.h"
#include "arena/among_them/state.h"
#include "arena/crewrift/frame_writer.h"

namespace crewpilot::crewrift {

// Who and what is on a player's play screen. Neither needs the shadow.
bool is_shown(const Sight& sight, const among_them::Player& viewer, const among_them::Player& other);
bool is_shown(const Sight& sight, const among_them::Player& viewer, const among_them::Body& body);

// Without the shadow, its sprite stays as it was last sent.
void write_play(const among_them::Config& config, const among_them::State& state,
                const among_them::Player& viewer, bool with_shadow, FrameWriter& out);

// A meeting's chat, wrapped. It is wrapped again only when it changes.
class ChatLayout {
 public:
  struct Entry {
    const among_them::ChatMessage* message;
    std::vector<std::string_view> lines;

    [[nodiscard]] int text_height() const {
      return FrameWriter::kLineHeight * static_cast<int>(lines.size());
    }
    [[nodiscard]] int height() const { return std::max(kActorSize, text_height()) + 1; }
  };

  // The newest messages that fit in `rows`, oldest first. They last until the next call.
  std::span<const Entry> fit(const Font& font, const std::vector<among_them::ChatMessage>& messages,
                             int rows);

 private:
  std::vector<among_them::ChatMessage> messages_;
  std::vector<Entry> entries_;  // They point into `messages_`.
};

// Any screen but play. `viewer` is null for a client who is not seated.
void write_menu(const among_them::Config& config, const among_them::State& state,
                const among_them::Player* viewer, ChatLayout& chat, FrameWriter& out);

}  // namespace crewpilot::crewrift
