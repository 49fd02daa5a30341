#include "python/bindings/training.h"

#include <mutex>

#include "python/training/environment.h"
#include "python/training/goal_policy.h"

namespace crewpilot::python {
namespace {

using among_them::Environment;
template <class T>
using Flat = nb::ndarray<nb::numpy, T, nb::ndim<1>, nb::c_contig, nb::device::cpu>;

// It writes straight into NumPy's arrays, with the GIL let go.
class BoundEnvironment {
 public:
  explicit BoundEnvironment(nb::dict values) {
    const Options given(std::move(values));
    among_them::EnvironmentOptions options{.agent = agent_settings(given)};
    given.get(options.batch);
    given.get("policies", options.policies);
    given.get("games", options.games);
    given.get("restarts", options.restarts);
    environment_ = value_or_raise(Environment::open(python_context(), std::move(options)));
  }

  [[nodiscard]] const Environment& plain() const { return *environment_; }

  void write_into(const Flat<std::uint8_t>& observations, const Flat<float>& rewards, const Flat<bool>& done,
                  const Flat<bool>& imposter) {
    const std::size_t games = plain().options().games;
    if (arrays_.rewards.is_valid() || observations.size() != agents() * plain().observation_bytes() ||
        rewards.size() != agents() || imposter.size() != agents() || done.size() != games)
      throw nb::value_error("the arrays are set once, and must fit the games");
    arrays_ = {observations, rewards, done, imposter};
  }

  void reset(std::optional<std::uint64_t> seed) {
    run([&](const Environment::Buffers& out) { return environment_->reset(seed, out); });
  }

  void step(const Flat<const std::int64_t>& actions) {
    if (actions.size() != agents()) throw nb::value_error("there must be one action for each agent");
    run([&](const Environment::Buffers& out) {
      return environment_->step({actions.data(), actions.size()}, out);
    });
  }

  std::string result_line(int game) {
    const std::unique_lock lock = sole_use();
    return environment_->result_line(game);
  }

 private:
  [[nodiscard]] std::size_t agents() const { return plain().options().games * plain().agent_seats().size(); }

  std::unique_lock<std::mutex> sole_use() {
    std::unique_lock lock(mutex_, std::try_to_lock);
    if (!lock) throw std::runtime_error("another thread is stepping this environment");
    return lock;
  }

  void run(const std::function<Result<void>(const Environment::Buffers&)>& work) {
    if (!arrays_.rewards.is_valid()) throw nb::value_error("the arrays are not set");
    const std::unique_lock lock = sole_use();
    value_or_raise([&] {
      const nb::gil_scoped_release released;
      return work({arrays_.observations.data(), arrays_.rewards.data(), arrays_.done.data(),
                   arrays_.imposter.data()});
    }());
  }

  std::unique_ptr<Environment> environment_;
  struct {
    Flat<std::uint8_t> observations;
    Flat<float> rewards;
    Flat<bool> done, imposter;
  } arrays_;
  std::mutex mutex_;
};

const among_them::Roster& roster_named(std::string_view name) {
  const GameDefinition& game = *value_or_raise(python_context().game(name));
  if (const among_them::Roster* roster = among_them::roster_of(game)) return *roster;
  raise(bad_input("{} has no training environment; use among-them or crewrift", game.title).value());
}

}  // namespace

among_them::AgentSettings agent_settings(const Options& options) {
  among_them::AgentSettings settings;
  options.get("pixels", settings.pixels);
  options.get("goals", settings.goals);
  options.get("auto_vote", settings.auto_vote);
  options.get("repeat", settings.repeat);
  return settings;
}

void bind_training(nb::module_& module) {
  using Bound = BoundEnvironment;
  nb::class_<Bound>(module, "Environment")
      .def(nb::init<nb::dict>(), nb::sig("def __init__(self, options: dict[str, object]) -> None"))
      .def("seats", [](const Bound& e) { return e.plain().agent_seats(); })
      .def("shape", [](const Bound& e) { return e.plain().options().agent.shape(e.plain().game()); })
      .def("action_count", [](const Bound& e) { return e.plain().options().agent.action_count(); })
      .def("write_into", &Bound::write_into, "observations"_a.noconvert(), "rewards"_a.noconvert(),
           "done"_a.noconvert(), "imposter"_a.noconvert())
      .def("reset", &Bound::reset, "seed"_a.none())
      .def("step", &Bound::step, "actions"_a)
      .def("result_line", &Bound::result_line, "game"_a);
  module.def(
      "feature_names", [](std::string_view game) { return among_them::feature_names(roster_named(game)); },
      "game"_a);
  module.def(
      "goal_names", [](std::string_view game) { return among_them::goal_names(roster_named(game)); },
      "game"_a);
}

}  // namespace crewpilot::python
