// What `crewpilot.Now` reads. Python may keep one for ever, so all that it hands out is a copy.
#pragma once

#include "python/bindings/choices.h"

namespace crewpilot::python {

// One call of decide() or vote(). It lasts only for that call.
class Turn {
 public:
  Turn(const among_them::Situation& now, among_them::Policy& usual, std::string_view settings)
      : now_(&now), usual_(&usual), settings_(settings) {}

  [[nodiscard]] const among_them::Situation& now() const { return *now_; }
  [[nodiscard]] std::string_view settings() const { return settings_; }
  // The default policy's. It keeps count of its calls, so it is asked only once.
  const among_them::Intent& usual_intent() {
    return intent_ ? *intent_ : intent_.emplace(usual_->decide(*now_));
  }
  const among_them::Ballot& usual_ballot() {
    return ballot_ ? *ballot_ : ballot_.emplace(usual_->vote(*now_));
  }

  // What the Python policy returned, unless it failed.
  std::optional<PythonIntent> chosen_intent;
  std::optional<PythonBallot> chosen_ballot;

 private:
  const among_them::Situation* now_;
  among_them::Policy* usual_;
  std::string_view settings_;
  std::optional<among_them::Intent> intent_;
  std::optional<among_them::Ballot> ballot_;
};

struct FrameView {
  Turn* turn = nullptr;  // Null once the call has returned.
};

}  // namespace crewpilot::python
