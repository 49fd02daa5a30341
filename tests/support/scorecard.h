// Counts how often each measure of perception is right.
#pragma once

#include <fmt/format.h>
#include <gtest/gtest.h>
#include <functional>
#include <map>
#include <span>

namespace crewpilot::test {

class Scorecard {
 public:
  struct Target {
    const char* measure;
    double least;
  };

  // `where` describes the frame in hand. It is called only for a measure's first miss.
  explicit Scorecard(std::function<std::string()> where) : where_(std::move(where)) {}

  bool count(std::string_view measure, bool right) {
    auto found = scores_.find(measure);
    if (found == scores_.end()) found = scores_.emplace(measure, Score{}).first;
    Score& score = found->second;
    ++score.all;
    score.right += static_cast<int>(right);
    if (!right && score.first_miss.empty()) score.first_miss = where_();
    return right;
  }

  // Prints a table in Markdown.
  void expect(std::span<const Target> targets) {
    for (const auto& [measure, least] : targets) {
      const Score& score = scores_[measure];
      ASSERT_GT(score.all, 0) << measure;
      const double share = 1.0 * score.right / score.all;
      fmt::print("| {} | {} | {} | {:.2f}% |\n", measure, score.right, score.all, 100 * share);
      EXPECT_GE(share, least) << measure << ", first missed at " << score.first_miss;
    }
  }

 private:
  struct Score {
    int right = 0, all = 0;
    std::string first_miss;
  };
  std::function<std::string()> where_;
  std::map<std::string, Score, std::less<>> scores_;
};

}  // namespace crewpilot::test
