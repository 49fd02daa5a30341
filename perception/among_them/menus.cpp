#include "perception/among_them/menus.h"

#include "game/bitscreen/pixel_ops.h"
#include "perception/stencil.h"
#include "perception/text.h"

namespace crewpilot::among_them {
namespace {

bool shows(const Picture& picture, const Art& art, const Caption& line) {
  return shows_text(picture, art.backdrop, art.font, line.corner(art.font.width(line.text)), line.text, kInk);
}

bool shows(const Picture& picture, const Art& art, std::span<const Caption> lines) {
  return std::ranges::all_of(lines, [&](const Caption& line) { return shows(picture, art, line); });
}

// The row is centred, so the count decides where each one stands. The largest that fits is the true one.
std::vector<Listed> read_revealed(const Picture& picture, const Art& art, Role role) {
  for (int shown = kMaxPlayers; shown > 0; --shown) {
    std::vector<Listed> listed;
    for (int i = 0; i < shown; ++i) {
      const std::optional<Color> color = read_tint(picture, art.player, reveal::player(i, shown));
      if (!color) break;
      listed.push_back({*color, role == Role::kImposter ? std::optional(role) : std::nullopt});
    }
    if (std::ssize(listed) == shown) return listed;
  }
  return {};
}

std::vector<Listed> read_final_roles(const Picture& picture, const Art& art) {
  std::vector<Listed> listed;
  for (int i = 0; i < kMaxPlayers; ++i) {
    const std::optional<Color> color = read_tint(picture, art.player, over::player(i));
    if (!color) break;
    const ScreenPos label = over::label(i);
    Listed entry{*color, {}, picture.at(label + Offset{0, over::kStrikeRow}) != over::kStrikeColor};
    for (const Role role : {Role::kCrew, Role::kImposter}) {
      const std::string_view text = over::label_text(role);
      Picture expected = art.backdrop;
      art.font.draw(expected, label, text, kInk);
      const ScreenRect top =
          ScreenRect{label.x, label.y, art.font.width(text), over::kStrikeRow}.intersection(kScreen);
      if (top.all_of([&](ScreenPos p) { return picture.at(p) == expected.at(p); })) entry.role = role;
    }
    listed.push_back(entry);
  }
  return listed;
}

}  // namespace

// On every screen but play, one of these two rows is bare backdrop.
bool may_be_menu(const Picture& picture, const Art& art) {
  constexpr int kBelowChat = vote::kTimer.y - 1;
  return differing(picture.row(0), art.backdrop.row(0)) == 0 ||
         differing(picture.row(kBelowChat), art.backdrop.row(kBelowChat)) == 0;
}

bool read_menu(const Picture& picture, const Art& art, Observation& out) {
  const auto is = [&](Screen screen, const auto& captions) {
    const bool shown = shows(picture, art, captions);
    if (shown) out.screen = screen;
    return shown;
  };
  if (is(Screen::kLobby, lobby::kWaiting) || is(Screen::kLobby, lobby::kStarting) ||
      is(Screen::kSpectator, kSpectating) || is(Screen::kVoteResult, result::kNobody)) {
    return true;
  }
  if (is(Screen::kVoteResult, result::kEjected)) {
    out.ejected = read_tint(picture, art.player, result::kPlayer);
    return true;
  }
  for (const Role role : {Role::kCrew, Role::kImposter}) {
    if (!is(Screen::kRoleReveal, reveal::title(role))) continue;
    out.role = role;
    out.listed = read_revealed(picture, art, role);
    return true;
  }
  for (const Outcome outcome : {Outcome::kCrew, Outcome::kImposters, Outcome::kDraw}) {
    if (!is(Screen::kGameOver, over::title(outcome))) continue;
    out.outcome = outcome;
    out.listed = read_final_roles(picture, art);
    return true;
  }
  return false;
}

}  // namespace crewpilot::among_them
