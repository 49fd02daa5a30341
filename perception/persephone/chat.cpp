#include "perception/persephone/reader.h"

namespace crewpilot::persephone {
namespace {

using Kind = Line::Kind;

struct Saying {
  std::string_view text;
  Kind kind;
};
constexpr std::array<Saying, 17> kSayings = {{{says::kNewLeader, Kind::kNewLeader},
                                              {says::kVoted, Kind::kVoted},
                                              {says::kLeaving, Kind::kLeaving},
                                              {says::kArrived, Kind::kArrived},
                                              {says::kRequestsEntry, Kind::kRequestsEntry},
                                              {says::kGranted, Kind::kGranted},
                                              {says::kLeft, Kind::kLeft},
                                              {says::kShowedRole, Kind::kShowedRole},
                                              {says::kOffered[0], Kind::kOfferedColor},
                                              {says::kOffered[1], Kind::kOfferedRole},
                                              {says::kWithdrew[0], Kind::kWithdrewColor},
                                              {says::kWithdrew[1], Kind::kWithdrewRole},
                                              {says::kOfferedLead, Kind::kOfferedLead},
                                              {says::kTookLead, Kind::kTookLead},
                                              {says::kSwapped[0], Kind::kColorSwap},
                                              {says::kSwapped[1], Kind::kRoleSwap},
                                              {says::kSummit, Kind::kSummit}}};

// What stands between a saying's first sprite, if it starts with one, and its next.
constexpr std::string_view words_of(std::string_view saying) {
  if (saying.front() == says::kSprite) saying.remove_prefix(1);
  return saying.substr(0, saying.find(says::kSprite));
}
constexpr bool takes_list(std::string_view saying) { return saying.ends_with(": "); }

// The one saying that the glyphs at `at` can be.
const Saying* choose_saying(Reader reader, ScreenPos at, bool after_sprite) {
  const TextLine text(reader.picture, at, kAlert);
  const Saying* chosen = nullptr;
  for (const Saying& saying : kSayings) {
    const std::string_view words = words_of(saying.text);
    const bool goes_on = takes_list(saying.text) || saying.text.back() == says::kSprite;
    if ((saying.text.front() == says::kSprite) != after_sprite ||
        (!goes_on && text.size() > std::ssize(words)) || !reader.font.fits(text.first(words.size()), words)) {
      continue;
    }
    if (chosen != nullptr) return nullptr;
    chosen = &saying;
  }
  if (chosen != nullptr) reader.font.reads(text.first(words_of(chosen->text).size()), words_of(chosen->text));
  return chosen;
}

// The sprites from `at` on, which are joined by commas.
void read_list(Reader reader, ScreenPos at, Line& line) {
  constexpr std::string_view kJoint = ", ";
  for (bool first = true; const std::optional<Who> who = reader.shapes.read(reader.picture, at);
       first = false) {
    line.players.push_back(*who);
    line.text.append(first ? "" : kJoint).append(1, says::kSprite);
    at.x += chat::kSpriteAdvance;
    if (!reader.font.reads(reader.picture, {kJoint, at, kAlert})) break;
    at.x += Font::kAdvance * static_cast<int>(kJoint.size());
  }
}

// Returns whether there is a line at all.
bool read_line(Reader reader, int y, Line& line) {
  line.players.clear();
  ScreenPos at{chat::kNewest.x, y};
  const std::optional<Who> first = reader.shapes.read(reader.picture, at);
  if (first) {
    line.players.push_back(*first);
    at.x += chat::kSpriteAdvance;
    // The game's words are out of step with a player's, which tells them apart when both are yellow.
    const TextLine said(reader.picture, {chat::kTextX, y}, first->color);
    const bool in_step = std::ranges::none_of(said.all(), is_smudged);
    if (first->color == kAlert ? in_step : TextLine(reader.picture, at, kAlert).size() == 0) {
      line.kind = Kind::kChat;
      reader.font.transcribe(said.all(), line.text);
      return true;
    }
  }
  const Saying* saying = choose_saying(reader, at, first.has_value());
  if (saying == nullptr) {
    line.kind = Kind::kOtherNotice;
    reader.font.transcribe(TextLine(reader.picture, at, kAlert).all(), line.text);
    if (first) line.text.insert(0, 1, says::kSprite);
    return !line.text.empty();
  }
  const std::string_view words = words_of(saying->text);
  line.kind = saying->kind;
  line.text.assign(first ? 1 : 0, says::kSprite).append(words);
  if (words.back() == ' ')
    read_list(reader, {at.x + Font::kAdvance * static_cast<int>(words.size()), y}, line);
  line.text.erase(line.text.find_last_not_of(' ') + 1);
  return true;
}

}  // namespace

void read_lines(Reader reader, int top, int newest, std::vector<Line>& lines) {
  std::size_t count = 0;
  for (int y = newest - (newest - top) / chat::kLineHeight * chat::kLineHeight; y <= newest && y >= top;
       y += chat::kLineHeight) {
    if (count == lines.size()) lines.emplace_back();
    count += static_cast<std::size_t>(read_line(reader, y, lines[count]));
  }
  lines.resize(count);
}

void read_strip(Reader reader, Strip& strip) {
  constexpr ScreenRect kText{world::kStripText.x, world::kStripText.y, kScreenSize - world::kStripText.x,
                             Font::kHeight};
  Color ink = kBlack;
  kText.for_each([&](ScreenPos p) { ink = std::max(ink, reader.picture.at(p)); });
  strip.sender = ink == kBlack || ink == kInk ? std::nullopt : std::optional(ink);
  const TextLine text = ink == kBlack ? TextLine() : TextLine(reader.picture, world::kStripText, ink);
  for (const std::string_view saying : {says::kNewLeader, says::kVoted, says::kLeaving, says::kArrived}) {
    if (ink == kInk) reader.font.reads(text.first(words_of(saying).size()), words_of(saying));
  }
  reader.font.transcribe(text.all(), strip.text);
}

}  // namespace crewpilot::persephone
