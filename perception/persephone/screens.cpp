#include "perception/persephone/screens.h"

#include "game/bitscreen/pixel_ops.h"
#include "perception/persephone/font_learner.h"
#include "perception/persephone/perceiver.h"

namespace crewpilot::persephone {
namespace {

bool is_outlined(const Picture& picture, ScreenRect box, Color color) {
  for (int x = box.x; x < box.right(); ++x) {
    if (picture.at({x, box.y}) != color || picture.at({x, box.bottom() - 1}) != color) return false;
  }
  for (int y = box.y; y < box.bottom(); ++y) {
    if (picture.at({box.x, y}) != color || picture.at({box.right() - 1, y}) != color) return false;
  }
  return true;
}

bool is_black(const Picture& picture, int y) { return ~matching(picture.row(y), kBlack) == 0; }

// "R1 0:42"
bool has_clock(const Picture& picture) {
  const TextLine clock(picture, kClock, kInk, (kTitle.x - kClock.x) / Font::kAdvance);
  return clock.word(0).size() >= 2 && clock.word(1).size() >= 4 && is_black(picture, 0);
}

bool is_lobby(const Picture& picture) {
  const TextLine count(picture, kClock, kInk, TextLine::kLongest / 2);
  return count.word(0).size() >= 3 && spells(count.word(1), world::kLobbyCount.substr(1)) &&
         is_black(picture, 0) && is_black(picture, kTopBar.bottom() - 1) && is_black(picture, kBottomBar.y);
}

// The first column of the top bar, left of the minimap, that has a colour for which is_wanted() holds.
template <class Test>
int first_column(const Picture& picture, const Test& is_wanted) {
  for (int x = 0; x < minimap::kBorder.x; ++x) {
    for (int y = kClock.y; y < kClock.y + Font::kHeight; ++y) {
      if (is_wanted(picture.at({x, y}))) return x;
    }
  }
  return minimap::kBorder.x;
}

// The keys, a picker or an item of the action menu.
bool has_whisper_bar(const Picture& picture) {
  if (spells(picture, whisper::kKeys) || spells(picture, whisper::kPickers[0]) ||
      spells(picture, whisper::kPickers[1]))
    return true;
  return std::ranges::any_of(menu_titles(), [&](const std::string& title) {
    return spells(picture, {title, kHint, kInk}) || spells(picture, {title, kHint, kDim});
  });
}

View page_of(const Picture& picture) {
  const Color border = picture.at({0, 0});
  if (border == kBlack || !is_outlined(picture, intro::kBorders[0], border) ||
      !is_outlined(picture, intro::kBorders[0].grown(-1), kBlack) ||
      !is_outlined(picture, intro::kBorders[1], border)) {
    return View::kUnknown;
  }
  if (spells(picture, intro::kRoster)) return View::kIntroRoster;
  if (spells(picture, intro::kRoles)) return View::kIntroRoles;
  if (spells(picture, intro::kSchedule)) return View::kIntroSchedule;
  const bool is_card = spells(picture, intro::kCardLabels[0]) && spells(picture, intro::kCardLabels[1]);
  return is_card ? View::kIntroRole : View::kUnknown;
}

}  // namespace

const std::array<std::string, kItemCount>& menu_titles() {
  static const auto kTitles = [] {
    std::array<std::string, kItemCount> titles;
    for (int i = 0; i < kItemCount; ++i) titles[i] = title_of(cursor_of(static_cast<Item>(i)));
    return titles;
  }();
  return kTitles;
}

bool has_minimap(const Picture& picture) { return is_outlined(picture, minimap::kBorder, kDim); }

View view_of(const Picture& picture) {
  if (has_minimap(picture)) return is_black(picture, kScreenSize - 1) ? View::kWorld : View::kUnknown;
  if (picture.at({0, 0}) != kBlack) return page_of(picture);
  if (spells(picture, exchange::kHeading)) return View::kExchange;
  if (spells(picture, info::kHeading) && spells(picture, info::kKeys)) return View::kInfo;
  if (is_lobby(picture)) return View::kWorld;
  if (!has_clock(picture)) return View::kUnknown;
  if (spells(picture, selection::kKeys)) return View::kSelect;
  if (spells(picture, shout::kKeys) &&
      (spells(picture, shout::kHeading) || spells(picture, shout::kSelectHeading)))
    return View::kShout;
  if (spells(picture, whisper::kSummitHeading) && spells(picture, whisper::kSummitClock))
    return View::kSummit;
  return spells(picture, whisper::kHeading) && has_whisper_bar(picture) ? View::kWhisper : View::kUnknown;
}

std::optional<Phase> phase_in_bars(const Picture& picture) {
  constexpr int kNowhere = minimap::kBorder.x;
  const bool has_hint =
      TextLine(picture, kHint, kDim, 1).size() + TextLine(picture, kHint, kAlert, 1).size() > 0;
  if (!has_hint && first_column(picture, [](Color c) { return c != kBlack; }) == kNowhere)
    return Phase::kGameOver;
  if (!has_clock(picture)) return {};
  if (!has_hint) return spells(picture, world::kReveal) ? std::optional(Phase::kReveal) : std::nullopt;
  if (spells(picture, world::kSelecting)) return Phase::kSelect;

  // The other two phases show the own role, which may cover any of the summit's title.
  const int role = first_column(
      picture, [](Color c) { return c == color_of(Team::kShades) || c == color_of(Team::kNymphs); });
  const int title = first_column(picture, [](Color c) {
    return c != kBlack && c != kInk && c != color_of(Team::kShades) && c != color_of(Team::kNymphs);
  });
  if (role == kNowhere) return {};
  if (title == kNowhere) return Phase::kPlaying;
  const std::string_view uncovered =
      world::kLeadersMeet.text.substr(0, std::max(0, role - kTitle.x) / Font::kAdvance);
  const bool is_summit =
      title >= kTitle.x && spells(TextLine(picture, kTitle, kDim).first(uncovered.size()), uncovered);
  return is_summit ? std::optional(Phase::kSummit) : std::nullopt;
}

bool is_persephone_frame(const Frame& frame) {
  Picture picture;
  unpack(frame, picture);
  return view_of(picture) != View::kUnknown;
}

std::optional<Phase> PhaseTracker::see(std::optional<Phase> shown, std::optional<int> seconds) {
  --ticks_left_;
  const int on_clock = seconds.value_or(0) * kTicksPerSecond;
  const bool ran_out = ticks_left_ <= 0 || on_clock >= ticks_left_ + kTicksPerSecond;
  // The choice may end early, so only a clock shows that it has not.
  const bool may_be_over = ran_out || (phase_ == Phase::kSelect && !seconds);
  const std::optional<Phase> before = phase_;
  if (shown) {
    phase_ = shown;
  } else if (may_be_over) {
    const bool has_next = seconds && (phase_ == Phase::kPlaying || phase_ == Phase::kSelect);
    phase_ =
        has_next ? std::optional(phase_ == Phase::kPlaying ? Phase::kSelect : Phase::kSummit) : std::nullopt;
  }
  if (seconds) ticks_left_ = ran_out || phase_ != before ? on_clock : std::min(ticks_left_, on_clock);
  return phase_;
}

}  // namespace crewpilot::persephone
