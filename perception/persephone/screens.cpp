#include "perception/persephone/screens.h"

#include "game/pixel_ops.h"
#include "perception/persephone/lettering.h"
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
  return spells(picture, intro::kCardLabels[0]) ? View::kIntroRole : View::kUnknown;
}

}  // namespace

bool has_minimap(const Picture& picture) { return is_outlined(picture, minimap::kBorder, kDim); }

View view_of(const Picture& picture) {
  if (has_minimap(picture)) return is_black(picture, kScreenSize - 1) ? View::kWorld : View::kUnknown;
  if (picture.at({0, 0}) != kBlack) return page_of(picture);
  if (spells(picture, exchange::kHeading)) return View::kExchange;
  if (spells(picture, info::kHeading) && spells(picture, info::kKeys)) return View::kInfo;
  if (is_lobby(picture)) return View::kWorld;
  if (!has_clock(picture)) return View::kUnknown;
  if (spells(picture, selection::kKeys)) return View::kSelect;
  if (spells(picture, shout::kKeys)) return View::kShout;
  if (spells(picture, whisper::kSummitHeading)) return View::kSummit;
  return spells(picture, whisper::kHeading) ? View::kWhisper : View::kUnknown;
}

bool is_persephone_frame(const Frame& frame) {
  Picture picture;
  unpack(frame, picture);
  return view_of(picture) != View::kUnknown;
}

}  // namespace crewpilot::persephone
