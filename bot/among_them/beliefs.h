// What the bot remembers of the game that it is in.
#pragma once

#include <string>

#include "bot/among_them/deduction/chat.h"
#include "bot/among_them/deduction/clues.h"
#include "bot/among_them/deduction/company_watcher.h"
#include "bot/among_them/deduction/fake_task_detector.h"
#include "bot/among_them/deduction/sightings.h"
#include "maps/map.h"

namespace crewpilot::among_them {

struct Contact {
  WorldPos position;
  Offset step;  // Since the frame before; none if they were not on it.
  int tick = 0;
};

// How a player's ballots have gone, in the meetings that are over.
struct VotingRecord {
  int abstained = 0;  // Skipped, or cast no vote.
  int led = 0;        // Voted against someone whom nobody else had named.
  int followed = 0;
};

// What is known of whoever has one colour.
struct Person {
  bool dead = false;
  bool teammate = false;           // A fellow imposter.
  std::optional<Contact> contact;  // Lasts until their place is looked at and they are not there.
  VotingRecord ballots;
};

struct Meeting {
  int began = 0;
  Transcript transcript;
  std::size_t lines_heard = 0;
  std::array<int, kColorCount> accused{};        // How many times, by others.
  ColorSet reasoners = 0;                        // Those who have done more than name a suspect.
  std::array<ColorSet, kColorCount> named_by{};  // Who has accused each, or voted against them.
  ColorSet voters = 0;                           // The living.
  ColorSet voted = 0, led = 0, followed = 0;
  int last_news = 0;  // Ticks after it began that the newest vote or line of chat came.
};

struct Beliefs {
  int tick = 0;  // Frames since the bot was made.
  Weights weights = Weights::fitted();
  int game = 0;  // Counts games. The fields below are reset for each.

  const Roster* roster = &kRoster;  // As the last observation gave it.
  std::optional<Role> role;
  std::optional<Color> self;
  bool alive = true;
  std::array<Person, kColorCount> people;
  std::vector<Clue> clues;
  Lineup lineup;
  ImposterPosterior posterior;
  FakeTaskDetector fake_task_detector;
  ByColor guilt{};       // The chance that each is an imposter.
  Lineup solved_lineup;  // The one behind `guilt`. A dead bot stops deducing.

  // What it takes the rules to be: the settings' `assumed`, corrected by what it has seen.
  Rules rules;
  RuleLearner rule_learner;
  bool knows_teammates = false;  // An imposter was shown who they are.
  ColorSet killed = 0;           // Known to be dead, and not by ejection.
  ColorSet gone = 0;             // They have left the game.

  // The kill cooldown in ticks. An imposter times it. For crew it is an upper bound: the soonest after a
  // reset that they have learned of a death.
  std::optional<int> cooldown;
  int cooldowns_reset_at = 0;  // By the clock.
  int cooling_for = 0;         // Play frames since an imposter's cooldown last began.
  std::optional<int> tasks_left;
  int tasks_done = 0;  // By the whole crew.
  int longest_meeting = 0;

  int play_ticks = 0;  // Frames of the play screen.
  int clock = 0;       // Frames that count toward the time limit.
  std::optional<int> seated;
  int dead_at_meeting = 0;  // How many were dead when the last meeting ended.

  // These last from one meeting to the end of the next.
  int round = 0;
  int round_ticks = 0;    // Frames of the play screen.
  int carried_ticks = 0;  // Of earlier rounds, if the meetings since have not reset the kill cooldowns.
  std::vector<Figure> bodies;
  Sightings sightings;
  CompanyWatcher company;
  std::vector<std::string_view> rooms_visited;  // The last few, the newest last.
  std::optional<MeetingCall> call;              // Only if a screen showed it.
  std::optional<Meeting> meeting;

  void update(const Observation& seen, const Map& map, const Rules& assumed);

  [[nodiscard]] std::string name(Color color) const { return std::string(roster->names[color]); }
  // Play frames since the game's start or a meeting reset the kill cooldowns.
  [[nodiscard]] int ticks_since_reset() const { return carried_ticks + round_ticks; }
  // During a meeting. With no new death there was no body to report, so the button called it.
  [[nodiscard]] bool meeting_resets_cooldowns() const {
    return rules.button_resets_cooldowns || (call ? call->body.has_value() : killed != killed_before_round_);
  }
  // Tasks a tick, over the game so far.
  [[nodiscard]] double task_rate() const { return static_cast<double>(tasks_done) / std::max(1, play_ticks); }
  [[nodiscard]] bool sees(Color color) const {
    return people[color].contact && people[color].contact->tick == tick;
  }

 private:
  void forget_game();
  void begin_round();
  void pass_missed_ticks(int ticks);
  void update_play(const Observation& seen, const Map& map);
  void update_timers(const PlayView& view);
  void update_contacts(const PlayView& view, const Map& map);
  void gather_evidence(const PlayView& view, const Map& map);
  void note_death(Color victim, std::optional<WorldPos> where, const Map& map, const PlayView* view);
  void note_call(const MeetingCall& shown);
  void update_vote(const VoteView& view, const Map& map);
  [[nodiscard]] bool is_impossible(const Statement& statement, const Map& map) const;
  void hear_accusation(EvidenceKind kind, Color speaker, Color subject);
  void hear(const ChatLine& line, const Map& map);
  void hear_votes(const VoteView& view);
  void update_guilt();

  Screen last_screen_ = Screen::kUnknown;
  PlayView last_view_;
  ColorSet killed_before_round_ = 0;
  int solved_revision_ = -1;
};

}  // namespace crewpilot::among_them
