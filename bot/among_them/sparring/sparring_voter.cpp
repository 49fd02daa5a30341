#include "bot/among_them/sparring/sparring_voter.h"

#include <fmt/format.h>
#include <bit>
#include <cmath>

namespace crewpilot::among_them {
namespace {

// Scores. A sighting beside a body is worth more the nearer it was.
constexpr int kProofScore = 1000;
constexpr int kSomeScore = 90;
constexpr int kReportersCredit = 150;

bool is_candidate(const Situation& now, Color color) {
  return (now.beliefs.lineup.living & only(color)) != 0 && color != now.beliefs.self;
}

bool is_opponent(const Situation& now, Color color) {
  return is_candidate(now, color) && !now.beliefs.people[color].teammate;
}

// The opponent whom most have accused or voted against, if at least `least` have.
std::optional<Color> most_named(const Situation& now, int least, ColorSet among = ~0U) {
  std::optional<Color> most;
  std::pair<int, std::uint64_t> best{least, 0};
  for (Color color = 0; color < kColorCount; ++color) {
    // The whole table breaks a tie in the same way, and no seat is favoured.
    const std::pair rank{std::popcount(now.beliefs.meeting->named_by[color] & among),
                         Random(now.beliefs.tasks_done * kColorCount + color).next()};
    if (rank >= best && is_opponent(now, color)) std::tie(most, best) = std::pair{color, rank};
  }
  return most;
}

std::optional<Color> own_accuser(const Situation& now) {
  for (const Seat& seat : now.seen.vote.seats) {
    if (seat.vote == now.seen.vote.own_seat) return seat.color;
  }
  return std::nullopt;
}

std::optional<Color> seen_working(const Situation& now) {
  for (const EvidenceItem& piece : now.beliefs.posterior.evidence()) {
    if (piece.kind == EvidenceKind::kDidTask && is_candidate(now, piece.subject)) return piece.subject;
  }
  return std::nullopt;
}

std::optional<Color> first_of(std::initializer_list<std::optional<Color>> choices) {
  const auto* found = std::ranges::find_if(choices, [](std::optional<Color> c) { return c.has_value(); });
  return found == choices.end() ? std::nullopt : *found;
}

}  // namespace

void SparringVoter::look(const Situation& now, const Temperament& self) {
  const PlayView& view = now.seen.play;
  if (!view.players.empty()) last_seen_ = std::ranges::min(view.players, {}, &Figure::color).color;
  const bool is_watchful = self.kind == SparringKind::kNotsus;
  if (is_watchful && now.beliefs.alive && now.beliefs.role == Role::kCrew) watchfulness_.look(now);
  for (const Figure& body : view.bodies) {
    if ((std::exchange(bodies_seen_, bodies_seen_ | only(body.color)) & only(body.color)) != 0) continue;
    for (const Figure& other : view.players) {
      const auto gap = static_cast<int>(std::sqrt(length_squared(other.position - body.position)));
      score_[other.color] += 10 * std::max(0, self.mark_range - gap);
    }
  }
  if (is_watchful) return;
  for (const Clue& clue :
       std::span(now.beliefs.clues).subspan(std::exchange(clues_seen_, now.beliefs.clues.size())))
    score_[clue.suspect] += clue.is_proof() ? kProofScore : 0;
}

std::optional<Color> SparringVoter::own_suspect(const Situation& now, int score_needed) const {
  std::optional<Color> suspect;
  for (Color color = 0; color < kColorCount; ++color) {
    if (score(color) >= score_needed && is_opponent(now, color))
      std::tie(suspect, score_needed) = std::pair{color, score(color) + 1};
  }
  return suspect;
}

// It needs less as the table empties, and half as much to join a pile.
std::optional<Color> SparringVoter::by_score(const Situation& now) const {
  const int living = std::popcount(now.beliefs.lineup.living);
  const int needed = living > 7 ? 90 : living > 5 ? 60 : living > 4 ? 35 : INT_MIN;
  const std::optional<Color> pile =
      most_named(now, 1, now.beliefs.meeting->led | now.beliefs.meeting->followed);
  return pile && score(*pile) >= needed / 2 ? pile : own_suspect(now, needed);
}

std::optional<Color> SparringVoter::choose(const Situation& now, const Temperament& self) const {
  using enum SparringKind;
  const bool is_crew = now.beliefs.role == Role::kCrew;
  const int living = std::popcount(now.beliefs.lineup.living);
  const std::optional<Color> proven = is_crew ? own_suspect(now, kProofScore) : std::nullopt;
  const std::optional<Color> suspect = is_crew ? own_suspect(now, kSomeScore) : std::nullopt;
  const std::optional<Color> witnessed = most_named(now, 1, now.beliefs.meeting->reasoners);
  switch (self.kind) {
    case kNotsus:
      return is_crew ? by_score(now) : std::nullopt;
    case kCrewborg:
      return is_crew ? proven : first_of({most_named(now, 1), living <= 5 ? whim_ : std::nullopt});
    case kAaln:
      return is_crew ? first_of({proven, witnessed, living <= 5 ? suspect : std::nullopt})
                     : most_named(now, 1);
    case kLecun:
      return last_seen_;
    case kLiar:
      return first_of({suspect, !is_crew || self.lies_as_crew ? whim_ : witnessed});
    case kHerd:
      return most_named(now, 1);
    case kRandom:
      return whim_;
    case kMute:
    case kPatient:
      return first_of({suspect, most_named(now, 2)});
    case kNottoodumb:
      return first_of({most_named(now, 1, ~now.beliefs.meeting->voted), last_seen_});
    case kIvotewell:
      return first_of({own_accuser(now), suspect, most_named(now, 1)});
    default:
      return std::nullopt;
  }
}

std::string SparringVoter::line(const Situation& now, const Temperament& self) const {
  using enum SparringKind;
  const Beliefs& beliefs = now.beliefs;
  const bool is_crew = beliefs.role == Role::kCrew;
  const std::optional<Color> proven = is_crew ? own_suspect(now, kProofScore) : std::nullopt;
  const std::optional<Color> suspect = is_crew ? own_suspect(now, kSomeScore) : whim_;
  // {0} is the one accused.
  const auto about = [&](std::optional<Color> color, std::string_view text) {
    return color ? fmt::format(fmt::runtime(text), beliefs.name(*color)) : "";
  };
  const std::string_view sighting = beliefs.killed != 0 ? "saw {0} kill. {0} sus" : "saw {0} vent. {0} sus";
  switch (self.kind) {
    case kCrewborg:
      if (proven) return about(proven, "{0} sus: saw them kill");
      return about(suspect,
                   beliefs.killed != 0 ? "{0} sus: next to the body" : "{0} sus: they were tailing me");
    case kAaln:
      return proven ? about(proven, "saw {0}, {0} sus, vote {0}") : "no read, skipping";
    case kLiar:
      return about(first_of({suspect, self.lies_as_crew ? whim_ : std::nullopt}), sighting);
    case kHerd:
      return most_named(now, 1) ? about(most_named(now, 1), "vote {0}")
                                : about(seen_working(now), "{0} is clear");
    case kRandom:
      return about(whim_, self.lies_as_crew ? "{0} is clear" : "{0} sus");
    case kPatient:
      if (!is_crew) return about(whim_, "{0} is clear");
      if (!suspect) return about(seen_working(now), "{0} is clear");
      return proven ? about(proven, sighting) : about(suspect, "{0} was by the body");
    case kLecun:
    case kNottoodumb:
    case kIvotewell:
      return about(first_of({is_crew ? suspect : whim_, last_seen_}), "sus {0}");
    default:
      return {};
  }
}

Ballot SparringVoter::vote(const Situation& now, const Temperament& self) {
  if (std::exchange(meeting_, now.beliefs.meeting->began) != now.beliefs.meeting->began) {
    const std::optional<MeetingCall>& call = now.beliefs.call;
    const bool credits_report = self.kind == SparringKind::kNotsus && call && call->body && call->caller;
    if (credits_report &&
        (std::exchange(reporters_, reporters_ | only(*call->caller)) & only(*call->caller)) == 0)
      score_[*call->caller] -= kReportersCredit;
    whim_.reset();
    int count = 0;
    for (Color color = 0; color < kColorCount; ++color) {
      if (is_opponent(now, color) && now.random.below(++count) == 0) whim_ = color;
    }
  }
  const int age = now.beliefs.tick - meeting_;
  const std::optional<Color> choice = choose(now, self);
  const auto& seats = now.seen.vote.seats;
  const auto seat = std::ranges::find_if(
      seats, [&](const Seat& s) { return s.color == choice && is_candidate(now, s.color); });
  Ballot ballot{.final = age >= self.vote_tick, .why = {"skip", "its kind has nobody to vote for"}};
  if (age == self.speak_tick) ballot.say = line(now, self);
  if (seat != seats.end()) {
    ballot.seat = static_cast<int>(seat - seats.begin());
    ballot.why = {"vote", "that is how its kind votes"};
    return ballot;
  }
  // These hold out for someone to vote against. Those that would cast no vote skip late, which counts the
  // same.
  const bool is_crewborg_imposter =
      self.kind == SparringKind::kCrewborg && now.beliefs.role == Role::kImposter;
  if (is_crewborg_imposter) ballot.final = age >= 192;
  if (self.kind == SparringKind::kNotsus || self.kind == SparringKind::kIdler) ballot.final = age >= 280;
  return ballot;
}

}  // namespace crewpilot::among_them
