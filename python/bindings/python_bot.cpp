#include "python/bindings/python_bot.h"

#include <nlohmann/json.hpp>

#include "base/json_line.h"
#include "python/bindings/frame.h"
#include "python/bindings/interpreter.h"
#include "python/bindings/training.h"
#include "python/training/intents.h"

namespace crewpilot::python {
namespace {

using among_them::PolicyBot;
using among_them::Situation;

// A policy's file, once it has been run.
struct Script {
  const GameDefinition* game = nullptr;
  LoadedPolicy plain;  // Its bots have the settings, and no policy yet.
  Held loaded;         // A crewpilot._scripts.Script.
  bool decides = false, votes = false;
  std::optional<among_them::AgentSettings> agent;
};

// What both kinds of bot share: a crewpilot._seat.Seat, and the error that it may end the run with.
class SeatedBot : public ScriptedBot {
 public:
  [[nodiscard]] const BotStatus& status() const final { return failed_ ? *failed_ : usual_status(); }

 protected:
  explicit SeatedBot(std::shared_ptr<const Script> script) : script_(std::move(script)) {}
  [[nodiscard]] virtual const BotStatus& usual_status() const = 0;
  [[nodiscard]] const Script& script() const { return *script_; }

  // Calls use(seat) with the GIL.
  template <class Use>
  void with_seat(const Use& use) {
    if (failed_) return;
    const nb::gil_scoped_acquire gil;
    try {
      if (!seat_) seat_ = hold(script_->loaded->attr("new_seat")(script_->game->name));
      use(*seat_);
    } catch (nb::python_error& exception) {
      failed_ = {.error = error_in(exception)};
    }
  }

 private:
  std::shared_ptr<const Script> script_;
  Held seat_;
  std::optional<BotStatus> failed_;
};

// For a subclass of DefaultPolicy.
class PythonBot final : public SeatedBot {
 public:
  PythonBot(std::shared_ptr<const Script> script, std::unique_ptr<PolicyBot> body)
      : SeatedBot(std::move(script)), body_(std::move(body)) {
    body_->play_by([this](among_them::Role role) { return std::make_unique<Strategy>(*this, role); });
  }

  Bot& body() override { return *body_; }
  [[nodiscard]] bool needs_whole_view() const override { return body_->needs_whole_view(); }

  void recall(const std::vector<record::Event>& answers) override {
    with_seat([&](nb::handle seat) {
      // Beliefs count ticks from 1.
      for (const record::Event& answer : answers)
        seat.attr("calls").attr("recall")(answer.frame + 1, text_of(answer.text));
    });
  }

  void observe(Message message) override {
    answers_.clear();
    body_->observe(message);
  }

  Action act() override {
    why_ = {};
    if (is_waiting_) {
      with_seat([&](nb::handle seat) {
        answers_ =
            nb::cast<std::vector<std::string>>(seat.attr("calls").attr("deliver")(body_->beliefs().tick));
        note_waiting(seat.attr("calls").attr("pending"));
      });
    }
    return body_->act();
  }

  void describe_mind(record::Mind& mind) const override {
    body_->describe_mind(mind);
    add_own_why(mind);
  }

  void describe(record::Entry& entry) override {
    body_->describe(entry);
    record::Mind& mind = entry.tick.mind;
    add_own_why(mind);
    for (const std::string& answer : answers_)
      entry.events.push_back(
          {.frame = entry.tick.number, .kind = std::string(kAnswerEvent), .who = mind.self, .text = answer});
  }

 private:
  // A method that the class leaves alone is the default policy's, and never waits for the GIL.
  class Strategy final : public among_them::Policy {
   public:
    Strategy(PythonBot& bot, among_them::Role role) : bot_(&bot), usual_(make_default_policy(role)) {}

    among_them::Intent decide(const Situation& now) override {
      if (!bot_->script().decides) return usual_->decide(now);
      Turn turn(now, *usual_, bot_->script().plain.json);
      bot_->take(turn, "decide");
      return turn.chosen_intent ? adopt(*turn.chosen_intent) : turn.usual_intent();
    }

    among_them::Ballot vote(const Situation& now) override {
      if (!bot_->script().votes) return usual_->vote(now);
      Turn turn(now, *usual_, bot_->script().plain.json);
      bot_->take(turn, "vote");
      return turn.chosen_ballot ? adopt(*turn.chosen_ballot) : turn.usual_ballot();
    }

   private:
    template <class Choice>
    decltype(Choice::plain) adopt(Choice& choice) {
      bot_->why_ = std::move(choice.own);
      return std::move(choice.plain);
    }

    PythonBot* bot_;
    std::unique_ptr<among_them::Policy> usual_;
  };

  void add_own_why(record::Mind& mind) const {
    if (why_.stage) mind.stage = *why_.stage;
    if (why_.reason) mind.reason = *why_.reason;
    if (why_.scores) mind.scores = *why_.scores;
  }

  void take(Turn& turn, const char* method) {
    with_seat([&](nb::handle seat) {
      const nb::object frame = nb::cast(FrameView{&turn});
      const std::unique_ptr<FrameView, void (*)(FrameView*)> expiry(
          nb::inst_ptr<FrameView>(frame), [](FrameView* view) { view->turn = nullptr; });
      note_waiting(seat.attr(method)(frame));
    });
  }

  void note_waiting(nb::handle truth) {
    is_waiting_ = static_cast<bool>(nb::bool_(truth));
    body_->await_answer(is_waiting_);
  }

  [[nodiscard]] const BotStatus& usual_status() const override { return body_->status(); }

  std::unique_ptr<PolicyBot> body_;
  OwnWhy why_;
  bool is_waiting_ = false;           // For a slow call.
  std::vector<std::string> answers_;  // Those that came on this frame.
};

// For a subclass of AgentPolicy.
class AgentBot final : public SeatedBot {
 public:
  AgentBot(const std::shared_ptr<const Script>& loaded, std::unique_ptr<PolicyBot> body)
      : SeatedBot(loaded), agent_(*loaded->game, *loaded->agent, std::move(body)) {}

  Bot& body() override { return agent_.body(); }
  [[nodiscard]] bool needs_whole_view() const override { return agent_.needs_whole_view(); }
  void describe(record::Entry& entry) override { agent_.body().describe(entry); }

  void observe(Message message) override {
    agent_.observe(message);
    const bool has_begun = frames_ || agent_.body().observation().screen == among_them::Screen::kPlaying;
    frames_ = has_begun && agent_.status().in_game ? std::optional(frames_.value_or(-1) + 1) : std::nullopt;
  }

  // As in training, the model is asked on the first frame of play, and then once in every `repeat`.
  Action act() override {
    const among_them::AgentSettings& settings = *script().agent;
    if (!frames_) {
      agent_.choose(std::nullopt);
      next_choice_ = 0;
    } else if (*frames_ >= next_choice_) {
      next_choice_ = *frames_ + settings.repeat;
      const std::vector<std::size_t> shape = settings.shape(*script().game);
      observation_.resize(settings.observation_bytes(*script().game));
      agent_.write_observation(observation_.data());
      with_seat([&](nb::handle seat) {
        const nb::bytearray copy(observation_.data(), observation_.size());
        agent_.choose(nb::cast<std::optional<int>>(seat.attr("act")(copy, shape, settings.action_count())));
      });
    }
    return agent_.act();
  }

 private:
  [[nodiscard]] const BotStatus& usual_status() const override { return agent_.status(); }

  among_them::Agent agent_;
  std::optional<int> frames_;  // Since play began.
  int next_choice_ = 0;
  std::vector<std::uint8_t> observation_;
};

}  // namespace

Result<LoadedPolicy> load_python_policy(const GameDefinition& game, LoadedPolicy policy, Venue venue) {
  if (among_them::roster_of(game) == nullptr)
    return bad_input("{}: a Python policy plays Among Them or Crewrift, and not {}", printable(policy.name),
                     game.title);
  constexpr std::array kVenues = {"arena", "live", "replay"};
  const auto script = std::make_shared<Script>(Script{&game, policy});
  const nb::gil_scoped_acquire gil;
  try {
    const nb::object loaded =
        package("_scripts").attr("load")(policy.name, kVenues.at(static_cast<int>(venue)));
    script->loaded = hold(loaded);
    script->decides = nb::cast<bool>(loaded.attr("overrides")("decide"));
    script->votes = nb::cast<bool>(loaded.attr("overrides")("vote"));
    if (const nb::object agent = loaded.attr("agent"); !agent.is_none())
      script->agent = agent_settings(Options(nb::cast<nb::dict>(agent)));
    nlohmann::ordered_json json = nlohmann::ordered_json::parse(policy.json);
    json["code"] = nb::cast<std::string>(loaded.attr("digest"));
    policy.json = json_line(json);
  } catch (nb::python_error& exception) {
    return tl::unexpected(error_in(exception));
  }
  policy.make_bot = [script](const MapList& maps, std::uint64_t seed) -> std::unique_ptr<Bot> {
    std::unique_ptr<PolicyBot> body = among_them::make_body(script->plain, maps, seed);
    if (script->agent) return std::make_unique<AgentBot>(script, std::move(body));
    return std::make_unique<PythonBot>(script, std::move(body));
  };
  return policy;
}

}  // namespace crewpilot::python
