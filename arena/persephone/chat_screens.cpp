// The screens that show messages: a whisper, the room's shouts and a leader's selection.
#include <algorithm>
#include <span>

#include "arena/persephone/screens.h"

namespace crewpilot::persephone {
namespace {

void draw_message(const Sheet& sheet, const ChatMessage& message, ScreenPos at) {
  if (message.from != kNobody) {
    sheet.sprite(at, message.from);
    return sheet.label({message.text, {chat::kTextX, at.y}, player_color(message.from)});
  }
  std::string_view rest = message.text;
  for (const int player : message.sprites) {
    const std::size_t mark = rest.find(says::kSprite);
    at = sheet.text(at, rest.substr(0, mark), kAlert);
    sheet.sprite(at, player);
    at.x += chat::kSpriteAdvance;
    rest.remove_prefix(mark + 1);
  }
  sheet.text(at, rest, kAlert);
}

// Draws the messages from `since` on, upward from `bottom`. No line starts above `top`.
void draw_messages(const Sheet& sheet, std::span<const ChatMessage> all, int since, int top,
                   int bottom = chat::kNewest.y) {
  const int count = static_cast<int>(all.size()) - since;
  const int lines = std::clamp((bottom - top) / chat::kLineHeight + 1, 0, count);
  const int last = since + count - 1 - std::min(sheet.self().menus.scroll, count - lines);
  for (int k = 0; k < lines; ++k)
    draw_message(sheet, all[last - k], {chat::kNewest.x, bottom - chat::kLineHeight * k});
}

void draw_room_messages(const Sheet& sheet, int rule_y) {
  sheet.picture.fill({0, rule_y, kScreenSize, 1}, kDim);
  draw_messages(sheet, sheet.state.rooms[sheet.self().room].messages, sheet.self().room_since, rule_y + 2);
}

void draw_whisper_bar(const Sheet& sheet, const Whisper& whisper) {
  const Menus& menus = sheet.self().menus;
  if (menus.picker) {
    const Swap swap = menus.picker->swap;
    const std::vector<int> offers = whisper.offers_to(sheet.viewer, swap);
    const auto count = static_cast<int>(offers.size());
    sheet.label(whisper::kPickers[static_cast<int>(swap)]);
    for (int k = 0; k < count; ++k) sheet.sprite(whisper::picker_sprite(swap, k), offers[k]);
    if (count > 0) sheet.outline(whisper::picker_cursor(swap, menus.picker->cursor % count), kInk);
  } else if (menus.actions) {
    sheet.text(kHint, title_of(*menus.actions),
               sheet.state.is_available(sheet.viewer, item_at(*menus.actions)) ? kInk : kDim);
  } else {
    sheet.label(whisper::kKeys);
  }
  for (const auto& [item, sign] : {std::pair{Item::kTake, whisper::kLeadOffered},
                                   {Item::kRoleAccept, whisper::kRoleOffered},
                                   {Item::kColorAccept, whisper::kColorOffered}}) {
    if (sheet.state.is_available(sheet.viewer, item)) return sheet.label(sign);
  }
}

}  // namespace

void draw_whisper(const Sheet& sheet) {
  const Player& self = sheet.self();
  const Whisper& whisper = sheet.state.whispers.at(self.whisper);
  sheet.clock();
  sheet.label(self.at_summit ? whisper::kSummitHeading : whisper::kHeading);
  int k = 0;
  for (const int member : whisper.members) sheet.sprite(whisper::member_sprite(k++), member);

  const bool has_asker = !whisper.waiting.empty();
  draw_messages(sheet, whisper.messages, self.whisper_since, whisper::kTop,
                chat::kNewest.y - (has_asker ? chat::kLineHeight : 0));
  if (has_asker) {
    sheet.label(whisper::kAskerMark);
    sheet.sprite(whisper::kAskerSprite, whisper.waiting.front());
    sheet.label(whisper::kWantsIn);
  }
  if (self.at_summit) return sheet.label(whisper::kSummitClock, sheet.seconds().append(whisper::kSummitKeys));
  draw_whisper_bar(sheet, whisper);
}

void draw_shout(const Sheet& sheet) {
  const bool voting = sheet.state.may_vote(sheet.viewer);
  sheet.clock();
  if (sheet.state.phase == Phase::kSelect) {
    sheet.label(shout::kSelectHeading, sheet.seconds());
  } else {
    sheet.label(shout::kHeading);
  }
  draw_room_messages(sheet, shout::rule_y(voting));
  sheet.label(shout::kKeys);
  if (!voting) return;
  sheet.label(shout::kUsurp);
  const std::vector<int> candidates = sheet.state.candidates_for(sheet.viewer);
  const int candidate = candidates[sheet.self().menus.candidate % candidates.size()];
  if (candidate != kNobody && candidate != sheet.viewer) return sheet.sprite(shout::kCandidate, candidate);
  sheet.label(candidate == kNobody ? shout::kNone : shout::kMe);
}

void draw_selection(const Sheet& sheet) {
  const State& state = sheet.state;
  const Room& room = state.rooms[sheet.self().room];
  sheet.clock();
  sheet.label(shout::kSelectHeading, sheet.seconds());
  sheet.label(selection::kKeys);
  if (room.committed) {
    sheet.label(selection::kCommitted);
    return draw_room_messages(sheet, selection::kCommittedRuleY);
  }
  const std::vector<int> followers = state.followers_in(sheet.self().room);
  const auto count = static_cast<int>(followers.size());
  for (int k = 0; k < count; ++k) {
    const ScreenRect cell = selection::cell(k, count);
    sheet.sprite(cell.origin() + selection::kSprite, followers[k]);
    for (const Offset dot : selection::kTick) {
      if (state.players[followers[k]].chosen) sheet.picture.put(cell.origin() + dot, kGreen);
    }
    if (k == room.cursor) sheet.outline(cell, kInk);
  }
  const int quota = state.quota(sheet.config, sheet.self().room);
  sheet.label(centered(fmt::format("{}/{}{}", room.chosen.size(), quota, selection::kTally),
                       selection::tally_y(count), kInk));
  draw_room_messages(sheet, selection::rule_y(count));
}

}  // namespace crewpilot::persephone
