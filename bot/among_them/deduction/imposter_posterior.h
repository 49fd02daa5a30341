// Turns evidence into a probability for each set of imposters.
#pragma once

#include <array>
#include <vector>

#include "bot/among_them/deduction/chat.h"

namespace crewpilot::among_them {

using ColorSet = unsigned;  // Bit c is colour c.
constexpr ColorSet only(Color color) { return 1U << color; }
using ByColor = std::array<double, kColorCount>;

// What is known for certain about the players.
struct Lineup {
  ColorSet seated = 0;
  ColorSet living = 0;
  ColorSet crew = 0;  // The bot itself, and those who were killed.
  int imposters = 0;  // How many the assumed rules deal. One more or one fewer is thought unlikely.
  friend bool operator==(const Lineup&, const Lineup&) = default;
};

struct Death {
  Color victim = 0;
  int round = 0;
  // How well what was seen of each player fits their being the killer; 1 for someone of whom nothing is
  // known.
  ByColor opportunity{};
};

class ImposterPosterior {
 public:
  // Adds evidence that is `ratio` times as likely if `suspect` is an imposter.
  void weigh(Color suspect, double ratio);
  // Adds a death, replacing any earlier one of the same victim.
  void add(const Death& death);
  // A speaker's words and votes about one subject count once, as the gravest of them.
  void hear(Color speaker, Statement statement);

  // The chance that each colour is an imposter, by Bayes' rule over every set. Without `hearsay`, it is from
  // the bot's own eyes alone.
  [[nodiscard]] ByColor solve(const Lineup& lineup, bool hearsay) const;
  // Goes up with each piece of evidence.
  [[nodiscard]] int revision() const { return revision_; }

 private:
  struct Heard {
    Color speaker = 0;
    Statement statement;
  };

  [[nodiscard]] double likelihood(ColorSet imposters, bool hearsay) const;

  ByColor log_ratios_{};
  std::vector<Death> deaths_;
  std::vector<Heard> heard_;
  ColorSet vouchers_ = 0;
  ColorSet accusers_ = 0;  // As witnesses, or with a reason.
  int revision_ = 0;
};

}  // namespace crewpilot::among_them
