#include "bot/persephone/pixel_bot.h"

#include "bot/persephone/logging/mind.h"
#include "bot/recording/intent.h"

namespace crewpilot::persephone {
namespace {

constexpr int kMismatchFrames = 5 * kTicksPerSecond;

std::string activity_in(const Observation& seen, const Beliefs& beliefs) {
  constexpr std::string_view kOutcomes[] = {"game over: the Shades won", "game over: the Nymphs won",
                                            "game over: a draw"};
  if (beliefs.phase == Phase::kGameOver && seen.outcome)
    return std::string(kOutcomes[static_cast<int>(*seen.outcome)]);
  if (beliefs.phase == Phase::kLobby) return "waiting in the lobby";
  if (is_intro(beliefs.phase)) return "reading the intro";
  return is_over(beliefs.phase) ? "seeing the result" : fmt::format("playing round {}", beliefs.round);
}

}  // namespace

PixelBot::PixelBot(PolicyMaker make_policy, std::uint64_t seed, const BotSettings& settings)
    : settings_(settings),
      make_policy_(std::move(make_policy)),
      random_(seed),
      navigator_(std::make_shared<const Map>(), {kPlayerSize, kPlayerSize, true}, settings.nav),
      policy_(make_policy_()),
      controller_(settings) {
  navigator_.grow_graph();
}

void PixelBot::observe(Message message) {
  const Observation& seen = perceiver_.see(*as_frame(message));
  const std::tuple before{beliefs_.game, beliefs_.phase, beliefs_.round};
  beliefs_.update(seen);
  if (beliefs_.game != std::get<0>(before)) {
    policy_ = make_policy_();
    controller_ = Controller(settings_);
    page_turner_ = {};
  }
  look_around();
  controller_.observe(seen, beliefs_, navigator_.motion().delay());
  page_turner_.observe(seen);

  if (seen.view == View::kUnknown && status_.activity.empty()) {
    if (++unread_frames_ < kMismatchFrames) return;
    status_.error =
        bad_input("these frames are not from Persephone's Escape; check the URL, or drop --game").value();
  }
  if (seen.view == View::kWorld && is_active(beliefs_.phase))
    status_.locked = seen.world.position.has_value();
  if (status_.activity.empty() || before != std::tuple{beliefs_.game, beliefs_.phase, beliefs_.round})
    update_status();
  // The result is shown before the end, unless an info view that was left open covers it.
  status_.game_may_end =
      beliefs_.phase == Phase::kReveal ||
      (beliefs_.phase == Phase::kExchange && seen.view == View::kInfo && situation().may_be_last_round());
}

void PixelBot::look_around() {
  const Observation& seen = observation();
  const bool can_walk = seen.view == View::kWorld && is_active(beliefs_.phase);
  bodies_.clear();
  for (const Figure& figure : seen.world.players)
    bodies_.push_back({figure.who.player.value_or(kMaxPlayers + figure.who.color), box_at(figure.position)});
  navigator_.see_bodies(bodies_);
  navigator_.observe({can_walk ? seen.world.position : std::nullopt, seen.world.exact, false,
                      !can_walk && seen.view != View::kUnknown});
  if (grid_updater_.update(perceiver_, navigator_.overlay(), navigator_.terrain().tick)) {
    navigator_.reset();
    navigator_.grow_graph();
  }
}

Action PixelBot::act() {
  const Observation& seen = observation();
  Action action;
  if (is_intro(beliefs_.phase)) {
    why_ = {"intro", "everyone shares these pages"};
    const std::optional<Buttons> hurried = page_turner_.hurry(seen);
    action.buttons = hurried ? controller_.hold(*hurried)
                             : controller_.tap(page_turner_.due(seen, settings_.page_ticks, random_));
  } else if (is_active(beliefs_.phase) && seen.view != View::kUnknown) {
    action = play();
  } else {
    why_ = {"wait", "this screen takes no input"};
    // An info view outlasts the exchange, and has no clock to show that the next round has begun.
    if (seen.view == View::kInfo) why_ = {"look", "the info view is hiding the game"};
    action.buttons = seen.view == View::kInfo ? controller_.tap(kSelect) : controller_.hold({});
  }
  const Progress progress = controller_.control().progress;
  status_.stuck = progress == Progress::kRecovering || progress > Progress::kArrived;
  navigator_.press(seen.view == View::kWorld ? action.buttons.direction() : Offset{});
  perceiver_.press(action.buttons, controller_.control().delay);
  return action;
}

Situation PixelBot::situation() {
  return {settings_, observation(), beliefs_, navigator_, controller_.control(), random_};
}

Action PixelBot::play() {
  const Observation& seen = observation();
  // The top bar has the role, and the info view's first row the sprite.
  Intent intent{beliefs_.self < 0 ? Intent::Act::kReadInfo : Intent::Act::kWalk,
                {"look", "it has yet to see who it is"}};
  if (beliefs_.is_ready()) intent = policy_->decide(situation());
  Buttons buttons = controller_.act(intent, seen, beliefs_, navigator_);
  why_ = std::move(intent.why);
  if (seen.world.area && !seen.world.position && intent.act == Intent::Act::kWalk && buttons.none()) {
    // It hides only under the strip or the minimap.
    why_ = {"probe", "its own sprite is hidden"};
    const int middle = seen.room_size.value_or(kMinRoomSize) / 2;
    buttons = controller_.hold(Buttons::toward(WorldPos{middle, middle} - seen.world.area->center()));
  }
  if ((beliefs_.company || seen.view == View::kSummit) && !controller_.control().may_whisper)
    intent.say.clear();
  return {buttons, std::move(intent.say)};
}

void PixelBot::describe(record::Entry& entry) {
  entry.tick.mind = mind_of(observation(), beliefs_, entry.tick.number);
  const auto name = [](int player) { return log_name(std::clamp(player, 0, kMaxPlayers - 1)); };
  add_intent(why_, navigator_, name, entry.tick.mind);
  events_.note(observation(), *navigator_.terrain().overlay, entry);
  if (status_.stuck) entry.place = room_name(observation().room);
}

void PixelBot::update_status() {
  const Phase phase = beliefs_.phase;
  const bool was_in_game =
      std::exchange(status_.in_game, phase != Phase::kLobby && phase != Phase::kGameOver);
  // A view that was left open can hide the result, and then the lobby is the first sign of the end.
  if (was_in_game && (phase == Phase::kGameOver || (phase == Phase::kLobby && status_.game_may_end)))
    ++status_.games_finished;
  status_.activity = activity_in(observation(), beliefs_);
}

}  // namespace crewpilot::persephone
