#include "perception/persephone/figures.h"
#include "perception/persephone/reader.h"
#include "perception/persephone/screens.h"

namespace crewpilot::persephone {
namespace {

bool read_picker(Reader reader, WhisperView& view) {
  for (const Swap swap : {Swap::kColor, Swap::kRole}) {
    if (!reader.font.reads(reader.picture, whisper::kPickers[static_cast<int>(swap)])) continue;
    Picker& picker = view.picker ? *view.picker : view.picker.emplace();
    picker.swap = swap;
    picker.items.clear();
    for (int k = 0; k < kMaxWhisperMembers; ++k) {
      const std::optional<Who> who = reader.shapes.read(reader.picture, whisper::picker_sprite(swap, k));
      if (!who) break;
      picker.items.push_back(*who);
      if (reader.picture.at(whisper::picker_cursor(swap, k).origin()) == kInk) picker.cursor = k;
    }
    return true;
  }
  view.picker.reset();
  return false;
}

void read_action_menu(Reader reader, WhisperView& view) {
  for (const Color ink : {kDim, kInk}) {
    const TextLine bar(reader.picture, kHint, ink);
    if (bar.size() == 0) continue;
    if (spells(bar.all(), whisper::kKeys.text)) return reader.font.teach(bar.all(), whisper::kKeys.text);
    view.menu_open = true;
    const auto title = [](int i) { return std::string_view(menu_titles()[i]); };
    if (const std::optional<int> item = reader.font.choose(bar.all(), kItemCount, title))
      view.menu = {cursor_of(static_cast<Item>(*item)), ink == kInk};
  }
}

OfferSign read_offer(Reader reader) {
  constexpr std::array kSigns = {whisper::kLeadOffered, whisper::kRoleOffered, whisper::kColorOffered};
  const TextLine sign(reader.picture, kSigns[0].at, kSigns[0].ink);
  const std::optional<int> chosen =
      reader.font.choose(sign.all(), kSigns.size(), [&](int i) { return kSigns[i].text; });
  return chosen ? static_cast<OfferSign>(*chosen + 1) : OfferSign::kNone;
}

}  // namespace

void read_whisper(Reader reader, bool summit, WhisperView& view) {
  reader.font.teach(reader.picture, summit ? whisper::kSummitHeading : whisper::kHeading);
  view.members.clear();
  for (int k = 0; k < kMaxWhisperMembers; ++k) {
    if (const std::optional<Who> who = reader.shapes.read(reader.picture, whisper::member_sprite(k)))
      view.members.push_back(*who);
  }
  view.wants_in.reset();
  view.menu.reset();
  view.menu_open = false;
  if (summit) return;
  if (!read_picker(reader, view)) read_action_menu(reader, view);
  view.offer = read_offer(reader);
  if (reader.font.reads(reader.picture, whisper::kWantsIn))
    view.wants_in = reader.shapes.read(reader.picture, whisper::kAskerSprite);
}

std::optional<Usurp> read_usurp(Reader reader) {
  if (!reader.font.reads(reader.picture, shout::kUsurp)) return {};
  if (const std::optional<Who> who = reader.shapes.read(reader.picture, shout::kCandidate))
    return Usurp{Usurp::Kind::kPlayer, *who};
  if (reader.font.reads(reader.picture, shout::kNone)) return Usurp{Usurp::Kind::kNone};
  if (reader.font.reads(reader.picture, shout::kMe)) return Usurp{Usurp::Kind::kMe};
  return {};
}

void read_info(Reader reader, std::vector<InfoRow>& rows) {
  reader.font.teach(reader.picture, info::kHeading);
  reader.font.teach(reader.picture, info::kKeys);
  rows.clear();
  for (int k = 0; k < info::kRows; ++k) {
    const std::optional<Who> who = reader.shapes.read(reader.picture, info::sprite(k));
    if (!who) break;
    InfoRow& row = rows.emplace_back(InfoRow{*who, badge_at(reader.picture, info::sprite(k))});
    const ScreenPos name = info::sprite(k) + info::kRoleName;
    if (!row.badge.team || reader.font.reads(reader.picture, {info::kNoRole, name, kDim})) continue;
    row.role = read_role(reader.font, TextLine(reader.picture, name, color_of(*row.badge.team)).all());
  }
}

void read_select(Reader reader, SelectView& view) {
  reader.font.teach(reader.picture, selection::kKeys);
  view.committed = reader.font.reads(reader.picture, selection::kCommitted);
  if (view.committed) return;
  const auto sprite_in = [&](ScreenRect cell) {
    return reader.shapes.read(reader.picture, cell.origin() + selection::kSprite);
  };
  int columns = selection::kColumns;
  while (columns > 0 && !sprite_in(selection::cell(0, columns))) --columns;
  view.items.clear();
  view.cursor.reset();
  for (int k = 0; k < (columns == selection::kColumns ? kMaxPlayers : columns); ++k) {
    const ScreenRect cell = selection::cell(k, columns);
    const std::optional<Who> who = sprite_in(cell);
    if (!who) break;
    view.items.push_back({*who, reader.picture.at(cell.origin() + selection::kTick[0]) == kGreen});
    if (reader.picture.at(cell.origin()) == kInk) view.cursor = k;
  }
  // "1/2 PSYCHOPOMPS"
  const auto count = static_cast<int>(view.items.size());
  const TextLine tally = TextLine::centered(reader.picture, selection::tally_y(count), kInk);
  const auto chosen = std::ranges::count(view.items, true, &SelectView::Candidate::chosen);
  const std::size_t before = chosen < 10 ? 2 : 3;
  view.need =
      tally.word(0).size() > before ? reader.font.number(tally.word(0).subspan(before)) : std::nullopt;
}

}  // namespace crewpilot::persephone
