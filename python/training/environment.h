// Many games at once, in which agents take some seats and our policies the rest.
#pragma once

#include "engine/batches/batch_run.h"
#include "python/training/agent.h"

namespace crewpilot::among_them {

struct EnvironmentOptions {
  engine::BatchOptions batch;
  std::map<int, std::string> policies;  // By seat.
  AgentSettings agent;
  int games = 1;
  bool restarts = true;  // A game that ends is replaced by a new one in the same step.
};

class Environment {
 public:
  // The caller's memory. All but `done` are by game and then by agent.
  struct Buffers {
    std::uint8_t* observations = nullptr;
    float* rewards = nullptr;
    bool* done = nullptr;
    bool* imposter = nullptr;
  };

  static Result<std::unique_ptr<Environment>> open(const engine::Context& context,
                                                   EnvironmentOptions options);
  ~Environment();

  [[nodiscard]] const GameDefinition& game() const { return setup_.game(); }
  [[nodiscard]] const EnvironmentOptions& options() const { return options_; }
  [[nodiscard]] const std::vector<int>& agent_seats() const { return agent_seats_; }
  [[nodiscard]] std::size_t observation_bytes() const { return observation_bytes_; }

  // Starts every game, and plays it to its first frame of play. Game g has the seeds `seed` + g, then that
  // plus the number of games, and so on. With no seed, each goes on to its next.
  Result<void> reset(std::optional<std::uint64_t> seed, const Buffers& out);
  Result<void> step(std::span<const std::int64_t> actions, const Buffers& out);
  // The results line of the last game to end in that place. Empty if none has.
  [[nodiscard]] std::string result_line(int game) const;

 private:
  struct Table;
  Environment(EnvironmentOptions options, selfplay::Setup setup);
  Result<void> for_each_table(const std::function<Result<void>(int)>& work);
  Result<void> begin(Table& table);
  Result<void> step_table(int index, std::span<const std::int64_t> actions, const Buffers& out);
  void show(int index, const Buffers& out);

  EnvironmentOptions options_;
  selfplay::Setup setup_;
  LoadedPolicy default_policy_;
  std::vector<int> agent_seats_;
  std::size_t observation_bytes_ = 0;
  std::vector<Table> tables_;
  bool can_step_ = false;
};

}  // namespace crewpilot::among_them
