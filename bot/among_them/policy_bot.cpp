#include "bot/among_them/policy_bot.h"

#include "bot/among_them/deduction/endgame.h"
#include "bot/among_them/logging/describer.h"
#include "bot/among_them/unmapped/partial_map.h"
#include "nav/baking/bake.h"
#include "perception/among_them/map_recognizer.h"

namespace crewpilot::among_them {
namespace {

std::string_view activity_in(const Observation& seen, const Beliefs& beliefs) {
  constexpr std::string_view kOutcomes[] = {"game over: the crew won", "game over: the imposters won",
                                            "game over: a draw"};
  if (seen.outcome) return kOutcomes[static_cast<int>(*seen.outcome)];
  if (seen.screen == Screen::kLobby) return "waiting in the lobby";
  if (seen.screen == Screen::kSpectator) return "waiting for the game in progress to end";
  if (!beliefs.alive) return "dead";
  if (beliefs.meeting) return "in a meeting";
  return beliefs.role == Role::kImposter ? "playing as an imposter" : "playing as crew";
}

}  // namespace

PolicyBot::PolicyBot(std::vector<SharedMap> maps, PolicyMaker make_policy, std::uint64_t seed,
                     const BotSettings& settings)
    : PolicyBot(std::make_unique<MapRecognizer>(std::move(maps), true), std::move(make_policy), seed,
                settings) {}

PolicyBot::PolicyBot(std::unique_ptr<Perception> perception, PolicyMaker make_policy, std::uint64_t seed,
                     const BotSettings& settings)
    : settings_(settings),
      make_policy_(std::move(make_policy)),
      random_(seed),
      perception_(std::move(perception)),
      navigator_(nullptr) {
  beliefs_.weights = settings.weights;
  perception_->before_change([this] { hand_over(); });
  take_up_map();
}

PolicyBot::~PolicyBot() { hand_over(); }

void PolicyBot::take_up_map() {
  map_ = perception_->map();
  partial_map_ =
      perception_->mapper() != nullptr ? std::make_unique<PartialMap>(*perception_->mapper()) : nullptr;
  ship_ = partial_map_ ? partial_map_->map() : map_;
  found_stations_.clear();
  bump_sensor_.reset();
  navigator_ = Navigator(ship_, {.slide = settings_.assumed.slide}, settings_.nav);
  if (partial_map_)
    navigator_.use_planner(std::make_unique<UnmappedPlanner>(partial_map_->cell_costs(), settings_.nav));
  policy_.reset();
}

void PolicyBot::hand_over() {
  if (std::exchange(has_news_, false) && learner_ && mapper() != nullptr)
    learner_(map_->source.art, *mapper());
}

void PolicyBot::note_found_stations(const std::vector<Rect>& found) {
  if (found == found_stations_) return;
  found_stations_ = found;
  ship_ = found.empty() ? map_ : with_added_stations(*ship_, map_->source.stations.size(), found);
}

void PolicyBot::update_partial_map(const Observation& seen) {
  int bumps = 0;
  if (seen.screen == Screen::kPlaying && seen.play.position && seen.play.alive) {
    for (const std::optional<Bump>& bump : bump_sensor_.feel(navigator_.motion())) {
      if (bump) perception_->bumped(*bump);
      bumps += bump ? 1 : 0;
    }
  } else {
    bump_sensor_.reset();
  }
  if (partial_map_->update(seen, bumps, beliefs_.tick, navigator_)) policy_.reset();
  ship_ = partial_map_->map();
}

void PolicyBot::take_up_told_rules(const Observation& seen) {
  Rules& rules = settings_.assumed;
  if (seen.screen == Screen::kGameInfo) {
    seen.told.apply_to(rules);
    if (seen.told.kill_cooldown_ticks) settings_.cooldown_percent = 100;  // There is no doubt to allow for.
    can_count_players_ = seen.told.imposters && seen.told.tasks_per_player > 0;
  }
  // An imposter is not shown the crew, but the first reading of the task counter gives their number.
  if (seen.screen == Screen::kPlaying && seen.play.tasks_left && std::exchange(can_count_players_, false)) {
    const int crew = (*seen.play.tasks_left + rules.tasks_per_player - 1) / rules.tasks_per_player;
    rules.min_players = std::clamp(crew + rules.imposter_count, 1, kMaxPlayers);
  }
}

void PolicyBot::observe(Message message) {
  const Observation& seen = perception_->see(message, navigator_.motion().expected(navigator_.terrain()));
  if (map_ != perception_->map()) take_up_map();
  note_found_stations(seen.found_stations);
  take_up_told_rules(seen);
  if (seen.is_first) {
    // To the server, a button that it went on holding would be a new press, and might cast a vote.
    sent_.note({}, beliefs_.tick);
    navigator_.press({});
    voter_.reset();
  }
  const int game = beliefs_.game;
  beliefs_.update(seen, *ship_, settings_.assumed);
  if (beliefs_.game != game) {
    policy_.reset();
    navigator_.reset();
  }

  const bool playing = seen.screen == Screen::kPlaying;
  const bool parked = !playing && seen.screen != Screen::kUnknown;
  navigator_.observe({playing ? seen.play.position : std::nullopt, seen.play.exact, !beliefs_.alive, parked});
  if (partial_map_) update_partial_map(seen);
  has_news_ = has_news_ || (partial_map_ && playing);
  if (seen.outcome) hand_over();
  if (parked) controller_ = {};
  // A map that was recognised, not named, has yet to make its fields, and only these screens can spare the
  // time.
  if (parked) warm_field(*map_, beliefs_.tick);
  if (seen.screen != Screen::kVoting && seen.screen != Screen::kUnknown) voter_.reset();
  update_status();
}

Action PolicyBot::act() {
  // Crew press A before play begins, where it is harmless, and keep it held: see Controller.
  const bool is_revealed = observation().screen == Screen::kRoleReveal;
  Action action;
  if (beliefs_.role == Role::kCrew) action.buttons = is_revealed ? kA : sent_.held_of(kA);
  why_ = {"wait", "this screen takes no input"};
  if (observation().screen == Screen::kPlaying) action = play();
  if (observation().screen == Screen::kVoting && beliefs_.alive && !observation().lost_seat) action = vote();
  return send(std::move(action));
}

Action PolicyBot::press(Buttons buttons) {
  why_ = {"buttons", "a model chose them"};
  return send({buttons});
}

Action PolicyBot::send(Action action) {
  sent_.note(action.buttons, beliefs_.tick);
  // In the lobby, a faster clock would use up the time that the others have to connect.
  action.ready = has_left_lobby_ && !awaits_answer_;
  status_.stuck =
      controller_.progress() == Progress::kRecovering || controller_.progress() > Progress::kArrived;
  navigator_.press(observation().screen == Screen::kPlaying ? action.buttons.direction() : Offset{});
  return action;
}

Situation PolicyBot::situation() {
  return {*ship_, settings_, observation(), beliefs_, navigator_, controller_.progress(), random_, used_at_};
}

// Only a ghost can be in doubt of its role, and then only crew have anything to do.
Policy& PolicyBot::policy() {
  if (!policy_) policy_ = make_policy_(beliefs_.role.value_or(Role::kCrew));
  return *policy_;
}

Action PolicyBot::play() {
  const PlayView& view = observation().play;
  if (!view.position) {
    why_ = {"probe", view.fits_map ? "several places look like this" : "no place on the map looks like this"};
    if (partial_map_) why_.reason = "it has no map, and the picture has yet to move";
    return {Buttons::toward(prober_.step(view.free_rays, random_)) | sent_.held_of(kA)};
  }
  prober_.reset();
  const Situation now = situation();
  Intent intent = policy().decide(now);
  // The navigator has distance fields for the map's own stations only.
  if (!found_stations_.empty() && intent.goal) {
    for (int* station : {&intent.goal->station, &intent.goal->next_station}) {
      if (*station >= std::ssize(map_->source.stations)) *station = -1;
    }
  }
  const Buttons buttons = controller_.buttons_for(intent, now, navigator_, sent_);
  used_at_ = controller_.used_at();
  why_ = std::move(intent.why);
  return {buttons};
}

Action PolicyBot::vote() {
  // The role is not known yet if the first frame of the game that it saw is a meeting.
  Ballot ballot = beliefs_.role ? policy().vote(situation())
                                : Ballot{.final = true, .why = {"skip", "it has seen nothing"}};
  if (!voter_) voter_.emplace(settings_);
  voter_->be_patient(awaits_answer_);
  Action action = voter_->act(ballot, {observation().vote, sent_, navigator_.motion(), beliefs_.tick});
  why_ = std::move(ballot.why);
  return action;
}

void PolicyBot::update_status() {
  const Observation& seen = observation();
  if (!status_.error) status_.error = perception_->error();
  if (status_.warning.empty()) status_.warning = perception_->warning();
  if (seen.screen == Screen::kUnknown) return;
  has_left_lobby_ = seen.screen != Screen::kLobby;
  status_.lost_seat = seen.lost_seat;
  if (seen.lost_seat) return;
  status_.must_stay = seen.outcome && settings_.assumed.results_need_players;
  if (seen.screen == Screen::kPlaying) status_.locked = seen.play.position.has_value();
  const bool was_in_game = status_.in_game;
  status_.in_game = seen.screen != Screen::kLobby && seen.screen != Screen::kSpectator && !seen.outcome;
  status_.game_may_end = status_.in_game && game_may_end(beliefs_, seen, settings_.assumed);
  const std::string_view activity = activity_in(seen, beliefs_);
  if (seen.outcome && (was_in_game || activity != status_.activity)) ++status_.games_finished;
  status_.activity = activity;
}

void PolicyBot::describe_mind(record::Mind& mind) const {
  mind = mind_of(*this, beliefs_.tick);
  mind.evidence = ShownEvidence().update(beliefs_, beliefs_.tick);
}

void PolicyBot::describe(record::Entry& entry) {
  if (!describer_) describer_ = std::make_unique<Describer>();
  describer_->describe(*this, entry);
}

}  // namespace crewpilot::among_them
