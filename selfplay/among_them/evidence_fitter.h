// Fits the weights of evidence for Among Them and its variants.
#pragma once

#include "game/weight_fitter.h"

namespace crewpilot::among_them {

std::unique_ptr<WeightFitter> make_evidence_fitter();

}  // namespace crewpilot::among_them
