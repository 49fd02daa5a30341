#include "perception/crewrift/menu_reader.h"

#include "base/bad_data.h"
#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"
#include "perception/crewrift/sprite_reading.h"

namespace crewpilot::crewrift {
namespace {

using among_them::kMaxPlayers;
using among_them::Role;
using among_them::Screen;

constexpr int kMostTexts = 32;
constexpr int kFairLength = 78;  // Three lines. Three messages of that length fit together.
// From a seat's figure to the cursor when that is on it, and to the mark on the viewer's own.
constexpr Offset kToCursor{0, -1}, kToOwnMark{8, -2};

std::string_view text(const sprite_v1::Scene& scene, int place) {
  const sprite_v1::Object* found = scene.object(object::kText + place);
  return found != nullptr ? scene.label(*found) : "";
}

std::optional<Color> color_of(const sprite_v1::Scene& scene, int id) {
  const sprite_v1::Object* found = scene.object(id);
  return found != nullptr && found->sprite != sprite::kButton ? std::optional(actor_of(*found).color)
                                                              : std::nullopt;
}

// The cursor's box overlaps the next cell, so this compares corners.
int seat_nearest(std::span<const sprite_v1::Object> seats, ScreenPos corner) {
  const auto distance = [&](const sprite_v1::Object& seat) { return length_squared(seat.at - corner); };
  return static_cast<int>(std::ranges::min_element(seats, {}, distance) - seats.begin());
}

among_them::ToldRules read_game_info(const sprite_v1::Scene& scene) {
  among_them::ToldRules told;
  for (const sprite_v1::Object& line : scene.objects(object::kText, kMostTexts)) {
    const std::string_view label = scene.label(line);
    const auto take = [&](std::string_view prefix, std::optional<int>& field) {
      if (const std::optional<int> number = number_after(prefix, label)) field = number;
    };
    take("KILL COOLDOWN ", told.kill_cooldown_ticks);
    take("IMPOSTERS ", told.imposters);
    take("TASKS ", told.tasks_per_player);
    take("VOTE TIMER ", told.vote_timer_ticks);
    take("GAME TIMER ", told.max_ticks);
    if (label == "GAME TIMER NONE") told.max_ticks = 0;
  }
  if (told.imposters >= kMaxPlayers) told.imposters = kMaxPlayers - 1;
  return told;
}

// Crew are shown figures too, so only the title gives the role.
void read_reveal(const sprite_v1::Scene& scene, among_them::Observation& seen) {
  const std::string_view title = text(scene, 0);
  if (title != "CREWMATE" && title != "IMPS") throw BadData("its role reveal has no title");
  seen.role = title == "IMPS" ? Role::kImposter : Role::kCrew;
  for (const sprite_v1::Object& figure : scene.objects(object::kRevealed, kMaxPlayers))
    seen.listed.push_back({actor_of(figure).color, seen.role == Role::kImposter ? seen.role : std::nullopt});
}

void read_ballots(const sprite_v1::Scene& scene, std::vector<among_them::Seat>& seats) {
  const auto cast = [&](int voter, int vote) {
    if (voter < std::ssize(seats) && vote < std::ssize(seats)) seats[voter].vote = vote;
  };
  for (const sprite_v1::Object& dot : scene.objects(object::kVote, kMaxPlayers * kMaxPlayers))
    cast((dot.id - object::kVote) % kMaxPlayers, (dot.id - object::kVote) / kMaxPlayers);
  for (const sprite_v1::Object& dot : scene.objects(object::kSkipVote, kMaxPlayers))
    cast(dot.id - object::kSkipVote, among_them::kSkipVote);
}

// Texts count up from the oldest message, and speakers from the newest.
void read_chat(const sprite_v1::Scene& scene, std::vector<among_them::ChatLine>& chat) {
  const std::span<const sprite_v1::Object> speakers = scene.objects(object::kSpeaker, kMostTexts);
  chat.resize(speakers.size());
  for (int place = 0; place < std::ssize(chat); ++place) {
    chat[place].speaker = actor_of(speakers[speakers.size() - 1 - place]).color;
    chat[place].text = text(scene, 1 + place).substr(0, among_them::kMaxChatLength);
    std::erase_if(chat[place].text, [](char c) { return c < ' ' || c > '~'; });
  }
}

}  // namespace

Screen screen_of(const sprite_v1::Scene& scene) {
  constexpr struct {
    int first, count;
    Screen screen;
  } kByObject[] = {{object::kMap, 1, Screen::kPlaying},
                   {object::kVoteTimer, 1, Screen::kVoting},
                   {object::kCaller, 2, Screen::kMeetingCall},
                   {object::kEjected, 1, Screen::kVoteResult},
                   {object::kAtGameOver, kMaxPlayers, Screen::kGameOver},
                   {object::kRevealed, kMaxPlayers, Screen::kRoleReveal},
                   {object::kInLobby, kMaxPlayers, Screen::kLobby}};
  constexpr std::pair<std::string_view, Screen> kByTitle[] = {
      {"WAITING", Screen::kLobby},     {"GAME", Screen::kLobby},        {"GAME INFO", Screen::kGameInfo},
      {"GAME IN", Screen::kSpectator}, {"NO ONE", Screen::kVoteResult}, {"WAS KILLED", Screen::kVoteResult},
      {"DRAW", Screen::kGameOver}};
  for (const auto& [first, count, screen] : kByObject) {
    if (!scene.objects(first, count).empty()) return screen;
  }
  for (const auto& [title, screen] : kByTitle) {
    if (text(scene, 0) == title) return screen;
  }
  return Screen::kUnknown;
}

void MenuReader::read(const sprite_v1::Scene& scene, among_them::Observation& seen) {
  if (seen.screen != Screen::kVoting) vote_began_.reset();
  if (seen.screen == Screen::kGameInfo) seen.told = read_game_info(scene);
  if (seen.screen == Screen::kRoleReveal) read_reveal(scene, seen);
  if (seen.screen == Screen::kMeetingCall)
    seen.call = {color_of(scene, object::kCaller), color_of(scene, object::kCause)};
  if (seen.screen == Screen::kVoting) read_vote(scene, seen);
  if (seen.screen == Screen::kVoteResult) seen.ejected = color_of(scene, object::kEjected);
  if (seen.screen == Screen::kGameOver) read_game_over(scene, seen);
}

void MenuReader::read_vote(const sprite_v1::Scene& scene, among_them::Observation& seen) {
  among_them::VoteView& view = seen.vote;
  const std::span<const sprite_v1::Object> seats = scene.objects(object::kSeat, kMaxPlayers);
  if (seats.empty() || seats.back().id - object::kSeat >= std::ssize(seats))
    throw BadData("its vote lacks a seat");
  view.seats.clear();
  view.own_seat = view.cursor = std::nullopt;
  for (const sprite_v1::Object& figure : seats) {
    const Actor actor = actor_of(figure);
    view.seats.push_back({actor.color, actor.kind == Actor::Kind::kPlayer});
  }
  read_ballots(scene, view.seats);
  if (const sprite_v1::Object* mark = scene.object(object::kOwnSeat)) {
    view.own_seat = seat_nearest(seats, mark->at - kToOwnMark);
    seen.self = view.seats[*view.own_seat].color;
  }
  if (const sprite_v1::Object* cursor = scene.object(object::kCursor)) {
    const bool is_on_skip = cursor->sprite == sprite::kSkipCursor;
    view.cursor = is_on_skip ? static_cast<int>(seats.size()) : seat_nearest(seats, cursor->at - kToCursor);
  }
  read_chat(scene, view.chat);
  read_timer(scene, seen);
  view.fair_length = kFairLength;
}

// The time left is only in the bar's pixels. If the server sends none, it is counted from the first frame.
void MenuReader::read_timer(const sprite_v1::Scene& scene, among_them::Observation& seen) {
  constexpr int kSteps = 124;
  const int now = seen.tick.value_or(0);
  if (!vote_began_) vote_began_ = now;
  const std::int64_t length =
      std::max(1, seen.told.vote_timer_ticks.value_or(kDefaultRules.vote_timer_ticks));
  const std::int64_t left = std::clamp<std::int64_t>(length - (now - *vote_began_), 0, length);
  seen.vote.timer = read_bar(sprite_of(scene, *scene.object(object::kVoteTimer)), rgba_)
                        .value_or(among_them::Fraction{static_cast<int>(kSteps * left / length), kSteps});
}

void MenuReader::read_game_over(const sprite_v1::Scene& scene, among_them::Observation& seen) {
  const std::string_view title = text(scene, 0);
  if (title == "CREW WINS") seen.outcome = among_them::Outcome::kCrew;
  if (title == "IMPS WIN") seen.outcome = among_them::Outcome::kImposters;
  if (title == "DRAW") seen.outcome = among_them::Outcome::kDraw;
  if (!seen.outcome) throw BadData("its game-over screen has no title");
  for (const sprite_v1::Object& figure : scene.objects(object::kAtGameOver, kMaxPlayers)) {
    among_them::Listed& listed = seen.listed.emplace_back(among_them::Listed{actor_of(figure).color});
    const sprite_v1::Object* role = scene.object(object::kText + 1 + figure.id - object::kAtGameOver);
    if (role == nullptr) continue;
    listed.role = scene.label(*role) == "IMP" ? Role::kImposter : Role::kCrew;
    // A text that is struck through is sent on every frame. An older one is left from another game.
    const bool is_new = scene.defined_in(role->sprite) == scene.messages();
    listed.alive = !is_new || !is_struck_through(sprite_of(scene, *role), rgba_).value_or(false);
  }
}

}  // namespace crewpilot::crewrift
