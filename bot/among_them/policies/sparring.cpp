// A cheap stranger to practise against: the kind that `sparring_kind` names, with numbers drawn for each
// game.
#include "bot/among_them/sparring/sparring_voter.h"
#include "bot/among_them/sparring/sparring_walker.h"

namespace crewpilot::among_them {
namespace {

class Sparring final : public Policy {
 public:
  Intent decide(const Situation& now) override {
    voter_.look(now, self(now));
    return walker_.decide(now, self(now));
  }
  Ballot vote(const Situation& now) override { return voter_.vote(now, self(now)); }

 private:
  const Temperament& self(const Situation& now) {
    if (!self_) self_ = draw_temperament(static_cast<SparringKind>(now.settings.sparring_kind), now.random);
    return *self_;
  }

  std::optional<Temperament> self_;
  SparringWalker walker_;
  SparringVoter voter_;
};

}  // namespace

std::unique_ptr<Policy> make_sparring_policy(Role /*role*/) { return std::make_unique<Sparring>(); }

}  // namespace crewpilot::among_them
