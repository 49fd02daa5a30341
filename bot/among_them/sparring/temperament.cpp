#include "bot/among_them/sparring/temperament.h"

namespace crewpilot::among_them {

Temperament draw_temperament(SparringKind kind, Random& random) {
  using enum SparringKind;
  if (kind == kAny)
    kind = static_cast<SparringKind>(random.between(static_cast<int>(kNotsus), static_cast<int>(kPatient)));
  // The invented kinds differ only in how they talk and vote, so they share these ranges.
  Temperament drawn{.kind = kind,
                    .rest = random.between(0, 10),
                    .calls_with_proof = random.below(2) == 0,
                    .mark_range = random.between(30, 56),
                    .fake_ticks = random.between(60, 160),
                    .hunt_lead = random.between(0, 250),
                    .witness_range = random.between(30, 90),
                    .patience = random.between(120, 600),
                    .vents = random.below(3) == 0,
                    .times_fakes = random.below(3) == 0,
                    .bluffs = random.below(3) == 0,
                    .speak_tick = random.between(2, 60),
                    .vote_tick = random.between(70, 160),
                    .lies_as_crew = random.below(4) == 0};
  const auto imitate = [&](int rest, int hunt_lead, int witness_range, int vote_tick) {
    const auto about = [&](int value) { return random.between(3 * value / 4, 5 * value / 4); };
    drawn.rest = about(rest);
    drawn.hunt_lead = about(hunt_lead);
    drawn.witness_range = about(witness_range);
    drawn.vote_tick = about(vote_tick);
    drawn.speak_tick = random.between(1, 6);
    drawn.calls_with_proof = drawn.vents = drawn.times_fakes = drawn.bluffs = false;
  };
  if (kind == kNotsus) {
    imitate(3, 50, 0, 90);
    drawn.vote_tick = random.between(10, 120);
    drawn.mark_range = 64;
    drawn.is_skittish = true;
    drawn.fake_ticks = random.between(200, 280);
  } else if (kind == kCrewborg) {
    imitate(0, 100, 48, 12);
    drawn.patience = random.between(100, 240);
    drawn.calls_with_proof = true;
  } else if (kind == kAaln) {
    imitate(3, 400, 0, 240);
    drawn.calls_with_proof = true;
  } else if (kind == kLecun) {
    imitate(6, 0, 48, 12);
    drawn.patience = Temperament().patience;
  } else if (kind == kNottoodumb || kind == kIvotewell) {
    imitate(16, 0, 80, 100);
    drawn.patience = Temperament().patience;
  } else if (kind == kPatient) {
    drawn.witness_range = 1000;
    drawn.patience = Temperament().patience;
    drawn.fake_ticks = random.between(72, 90);
    drawn.vents = drawn.times_fakes = true;
  }
  return drawn;
}

}  // namespace crewpilot::among_them
