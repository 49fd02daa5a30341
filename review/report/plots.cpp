#include "review/report/plots.h"

#include <numeric>

#include "base/files.h"
#include "review/html.h"

namespace crewpilot::review {
namespace {

constexpr int kWidth = 480;
constexpr int kMostBars = 32;
// By Side. They stay apart for the colour-blind.
constexpr std::array<std::string_view, 3> kColors = {"#5cb4ff", "#ff8f4d", "#8e99af"};

std::string svg(int height, std::string_view title, std::string_view content) {
  return fmt::format(R"(<svg viewBox="0 0 {} {}" font-size="12" role="img" aria-label="{}">{}</svg>)", kWidth,
                     height, title, content);
}

std::string label(double x, double y, std::string_view anchor, std::string_view text) {
  return fmt::format(R"(<text x="{:.1f}" y="{:.1f}" text-anchor="{}">{}</text>)", x, y, anchor,
                     escaped(text));
}

std::string line(double x1, double y1, double x2, double y2, std::string_view color = "#273042",
                 int width = 1) {
  return fmt::format(R"(<path d="M{:.1f} {:.1f}L{:.1f} {:.1f}" stroke="{}" stroke-width="{}"/>)", x1, y1, x2,
                     y2, color, width);
}

std::string box(double x, double y, double width, double height, std::string_view color) {
  return fmt::format(R"(<rect x="{:.1f}" y="{:.1f}" width="{:.1f}" height="{:.1f}" fill="{}"/>)", x, y, width,
                     height, color);
}

// The least of 1, 2, 5, 10, 20... that covers `span` in `most` steps.
std::int64_t round_step(std::int64_t span, int most) {
  for (std::int64_t power = 1;; power *= 10) {
    for (const int digit : {1, 2, 5}) {
      if (digit * power * most >= span) return digit * power;
    }
  }
}

}  // namespace

std::string win_rate_plot(const GameDefinition& game, const std::vector<PlottedRate>& rates) {
  constexpr int kRow = 44;
  const auto x_of = [](double rate) { return 16 + rate * (kWidth - 40); };
  const int bottom = kRow * static_cast<int>(rates.size()) + 4;
  std::string content;
  for (int percent = 0; percent <= 100; percent += 25) {
    const double x = x_of(percent / 100.0);
    content += line(x, 0, x, bottom) + label(x, bottom + 15, "middle", fmt::format("{}%", percent));
  }
  int y = 30;
  for (const auto& [role, player, rate] : rates) {
    const std::string_view color = kColors[role.index];
    content +=
        label(x_of(0) + 4, y - 13, "start",
              fmt::format("{}{}{}", game.role(role), player.empty() ? "" : ": ", printable(player, 56)));
    if (rate.mean && rate.interval) {
      content += line(x_of(rate.interval->low), y, x_of(rate.interval->high), y, color, 3);
      content += fmt::format(R"(<circle cx="{:.1f}" cy="{}" r="5" fill="{}"/>)", x_of(*rate.mean), y, color);
    }
    y += kRow;
  }
  return svg(bottom + 20, "Win rates", content);
}

std::string length_plot(const selfplay::Summary& summary) {
  constexpr int kLeft = 44;
  constexpr int kTop = 26;
  constexpr int kBottom = 150;
  const std::int64_t per_bar = round_step(summary.lengths.rbegin()->first + 1, kMostBars);
  std::vector<selfplay::Summary::ByOutcome> bars(summary.lengths.rbegin()->first / per_bar + 1);
  std::int64_t tallest = 0;
  for (const auto& [length, counts] : summary.lengths) {
    auto& bar = bars[length / per_bar];
    std::ranges::transform(bar, counts, bar.begin(), std::plus());
    tallest = std::max(tallest, std::accumulate(bar.begin(), bar.end(), std::int64_t{0}));
  }
  const double width = (kWidth - kLeft - 16) / static_cast<double>(bars.size());
  const auto x_of = [&](std::int64_t bar) { return kLeft + static_cast<double>(bar) * width; };
  const auto y_of = [&](std::int64_t games) {
    return kBottom - static_cast<double>(games * (kBottom - kTop)) / static_cast<double>(tallest);
  };

  std::string content;
  for (std::int64_t games = 0; games <= tallest; games += round_step(tallest, 4)) {
    content += line(kLeft, y_of(games), x_of(std::ssize(bars)), y_of(games));
    content += label(kLeft - 6, y_of(games) + 4, "end", std::to_string(games));
  }
  for (std::int64_t bar = 0; bar <= std::ssize(bars); bar += round_step(std::ssize(bars), 8))
    content += label(x_of(bar), kBottom + 15, "middle", std::to_string(bar * per_bar));
  std::vector<std::int64_t> stacked(bars.size());
  for (int outcome = 0; outcome < std::ssize(kColors); ++outcome) {
    content += box(kLeft + outcome * 90, 4, 10, 10, kColors[outcome]);
    content += label(kLeft + outcome * 90 + 15, 13, "start", summary.game->outcome(Side(outcome)));
    for (int bar = 0; bar < std::ssize(bars); ++bar) {
      const double foot = y_of(stacked[bar]);
      const double head = y_of(stacked[bar] += bars[bar][outcome]);
      if (head < foot) content += box(x_of(bar) + 0.5, head, width - 1, foot - head, kColors[outcome]);
    }
  }
  return svg(kBottom + 20, "Game lengths", content);
}

}  // namespace crewpilot::review
