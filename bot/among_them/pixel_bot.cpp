#include "bot/among_them/pixel_bot.h"

#include "bot/among_them/endgame.h"
#include "bot/among_them/scout.h"
#include "nav/added_stations.h"

namespace crewpilot::among_them {
namespace {

constexpr int kMismatchFrames = 2 * kTicksPerSecond;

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

PixelBot::PixelBot(std::vector<SharedMap> maps, PolicyMaker make_policy, std::uint64_t seed,
                   const BotSettings& settings)
    : settings_(settings),
      make_policy_(std::move(make_policy)),
      random_(seed),
      eyes_(std::move(maps), true),
      navigator_(nullptr) {
  eyes_.before_change([this] { hand_over(); });
  take_up_map();
}

PixelBot::~PixelBot() { hand_over(); }

void PixelBot::take_up_map() {
  map_ = eyes_.map();
  scout_ = eyes_.surveyor() != nullptr ? std::make_unique<Scout>(*eyes_.surveyor()) : nullptr;
  ship_ = scout_ ? scout_->sketch() : map_;
  amended_.reset();
  found_stations_.clear();
  navigator_ = Navigator(ship_, {}, settings_.nav);
  if (scout_) scout_->guide(navigator_);
  policy_.reset();
}

void PixelBot::hand_over() {
  if (std::exchange(has_news_, false) && learner_ && surveyor() != nullptr)
    learner_(map_->source.art, *surveyor());
}

void PixelBot::note_found_stations(const std::vector<Rect>& found) {
  if (found == found_stations_) return;
  found_stations_ = found;
  if (found.empty()) {
    amended_.reset();
    ship_ = map_;
    return;
  }
  if (!amended_) ship_ = amended_ = std::make_shared<Map>(*map_);
  set_added_stations(*amended_, map_->source.stations.size(), found);
}

void PixelBot::observe(const Frame& frame) {
  const Observation& seen = eyes_.see(frame, navigator_.motion().expected(navigator_.terrain()));
  if (map_ != eyes_.map()) take_up_map();
  note_found_stations(seen.found_stations);
  const int game = beliefs_.game;
  beliefs_.update(seen, *ship_, settings_.assumed);
  if (beliefs_.game != game) {
    policy_.reset();
    navigator_.reset();
  }

  const bool playing = seen.screen == Screen::kPlaying;
  const bool parked = !playing && seen.screen != Screen::kUnknown;
  navigator_.observe({playing ? seen.play.position : std::nullopt, seen.play.exact, !beliefs_.alive, parked});
  if (scout_ && scout_->update(seen, beliefs_.tick, navigator_)) policy_.reset();
  has_news_ = has_news_ || (scout_ && playing);
  if (seen.outcome) hand_over();
  if (parked) pilot_ = {};
  // A map that was recognised, not named, has yet to make its fields, and only these screens can spare the
  // time.
  if (parked) warm_field(*map_, beliefs_.tick);
  if (seen.screen != Screen::kVoting && seen.screen != Screen::kUnknown) voter_.reset();
  update_status();
}

Action PixelBot::act() {
  // Crew press A before play begins, where it is harmless, and keep it held: see Pilot.
  const bool is_revealed = observation().screen == Screen::kRoleReveal;
  Action action;
  if (beliefs_.role == Role::kCrew) action.buttons = is_revealed ? kA : sent_.held_of(kA);
  why_ = {"wait", "this screen takes no input"};
  if (observation().screen == Screen::kPlaying) action = play();
  if (observation().screen == Screen::kVoting && beliefs_.alive) action = vote();
  sent_.note(action.buttons, beliefs_.tick);
  status_.stuck = pilot_.progress() == Progress::kRecovering || pilot_.progress() > Progress::kArrived;
  navigator_.press(observation().screen == Screen::kPlaying ? action.buttons.direction() : Offset{});
  return action;
}

Situation PixelBot::situation() {
  return {*ship_, settings_, observation(), beliefs_, navigator_, pilot_.progress(), random_, used_at_};
}

// Only a ghost can be in doubt of its role, and then only crew have anything to do.
Policy& PixelBot::policy() {
  if (!policy_) policy_ = make_policy_(beliefs_.role.value_or(Role::kCrew));
  return *policy_;
}

Action PixelBot::play() {
  const PlayView& view = observation().play;
  if (!view.position) {
    why_ = {"probe", view.fits_map ? "several places look like this" : "no place on the map looks like this"};
    if (scout_) why_.reason = "it has no map, and the picture has yet to move";
    return {Buttons::toward(prober_.step(view.free_rays, random_)) | sent_.held_of(kA)};
  }
  prober_.reset();
  const Situation now = situation();
  Intent intent = policy().decide(now);
  // The navigator has racing lines to the map's own stations only.
  if (amended_ && intent.goal) {
    for (int* station : {&intent.goal->station, &intent.goal->next_station}) {
      if (*station >= std::ssize(map_->source.stations)) *station = -1;
    }
  }
  const Buttons buttons = pilot_.fly(intent, now, navigator_, sent_);
  used_at_ = pilot_.used_at();
  why_ = std::move(intent.why);
  return {buttons};
}

Action PixelBot::vote() {
  // The role is not known yet if the first frame of the game that it saw is a meeting.
  Ballot ballot = beliefs_.role ? policy().vote(situation())
                                : Ballot{.final = true, .why = {"skip", "it has seen nothing"}};
  if (!voter_) voter_.emplace(settings_);
  Action action = voter_->act(ballot, {observation().vote, sent_, navigator_.motion(), beliefs_.tick});
  why_ = std::move(ballot.why);
  return action;
}

void PixelBot::update_status() {
  const Observation& seen = observation();
  if (const auto mismatch = eyes_.mismatch(kMismatchFrames); mismatch == MapRecognizer::Mismatch::kArt) {
    status_.error = Error{Error::Kind::kBadInput, eyes_.describe(mismatch)};
  } else if (scout_ && status_.warning.empty()) {
    status_.warning = eyes_.why_unmapped();
  }
  if (seen.screen == Screen::kUnknown) return;
  if (seen.screen == Screen::kPlaying) status_.locked = seen.play.position.has_value();
  const bool was_in_game = status_.in_game;
  status_.in_game = seen.screen != Screen::kLobby && seen.screen != Screen::kSpectator && !seen.outcome;
  status_.game_may_end = status_.in_game && game_may_end(beliefs_, seen, settings_.assumed);
  const std::string_view activity = activity_in(seen, beliefs_);
  if (seen.outcome && (was_in_game || activity != status_.activity)) ++status_.games_finished;
  status_.activity = activity;
}

BotFactory pixel_bots(std::vector<SharedMap> maps, PolicyMaker make_policy) {
  return [maps = std::move(maps), make_policy = std::move(make_policy)](std::uint64_t seed) {
    return std::make_unique<PixelBot>(maps, make_policy, seed);
  };
}

}  // namespace crewpilot::among_them
