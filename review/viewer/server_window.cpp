#include "review/viewer/server_window.h"

#include "base/files.h"
#include "review/draw/panels.h"
#include "review/draw/theme.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

using namespace theme;

constexpr int kLineHeight = 19;

void draw_roster(Canvas& canvas, Area area, const Presentation& game,
                 const std::vector<arena::Overview::Player>& players) {
  constexpr int kSeatHeight = 36;
  const Area inside = card(canvas, area, fmt::format("PLAYERS: {}", players.size()));
  // A crowd gets one line each.
  const bool is_crowded = std::ssize(players) * kSeatHeight > inside.h;
  int y = inside.y + kLineHeight / 2;
  for (const auto& [name, actor, note] : players) {
    if (y > inside.bottom()) return;
    const bool alive = actor.kind == "player";
    const bool is_hostile = role_style(game, actor.role).emphasis == RoleStyle::kHostile;
    const Rgb color = player_style(game, actor.who).color;
    dot(canvas, subpixel(inside.x + 6, y), 4.5, {color, alive ? 1 : 0.4});
    canvas.text_right({inside.right(), y}, note, {kDim, 11});
    canvas.text({inside.x + 18, y}, printable(name),
                {is_hostile ? kAlarm
                 : alive    ? kText
                            : kFaint,
                 12, true},
                inside.w - 24 - canvas.width_of(note, {kDim, 11}));
    if (!is_crowded) {
      canvas.text({inside.x + 18, y + 15},
                  fmt::format("{}{}{}{}", actor.who, actor.role.empty() ? "" : ", ", spaced(actor.role),
                              alive ? "" : ", dead"),
                  {kDim, 11}, inside.w - 18);
    }
    y += is_crowded ? kLineHeight : kSeatHeight;
  }
}

// As many of the last lines as fit.
template <class Lines>
void draw_last_lines(Canvas& canvas, Area area, std::string_view title, const Lines& lines) {
  const Area inside = card(canvas, area, title);
  int y = inside.y + kLineHeight / 2;
  for (auto line = lines.end() - std::min<std::ptrdiff_t>(std::ssize(lines), inside.h / kLineHeight);
       line != lines.end(); ++line) {
    canvas.text({inside.x, y}, *line, {kDim, 12}, inside.w);
    y += kLineHeight;
  }
}

}  // namespace

Result<std::unique_ptr<ServerWindow>> ServerWindow::open(const GameDefinition& game) {
  auto view = std::make_unique<ServerWindow>(game);
  auto thread = start_window_thread(
      "without --gui, the game is told in words",
      [self = view.get()](Window& window, const std::stop_token& stop) { run_page(window, *self, stop); });
  if (!thread) return error_of(thread);
  view->thread_ = *std::move(thread);
  return view;
}

void ServerWindow::show(arena::Overview overview) {
  const std::lock_guard lock(mutex_);
  newest_.overview = std::move(overview);
  has_news_ = true;
}

void ServerWindow::tell(const std::string& line) {
  constexpr std::size_t kMostKept = 16;
  const std::lock_guard lock(mutex_);
  newest_.news.push_back(line);
  if (newest_.news.size() > kMostKept) newest_.news.pop_front();
  has_news_ = true;
}

bool ServerWindow::refresh() {
  const std::lock_guard lock(mutex_);
  if (has_news_) shown_ = newest_;
  return std::exchange(has_news_, false);
}

void ServerWindow::draw(Canvas& canvas) {
  constexpr int kRosterWidth = 260, kNewsHeight = 152;
  const arena::Overview& overview = shown_.overview;
  const SeatLog plain{.game = &game_};
  const Presentation& game = plain.presentation();
  const Area page = canvas.bounds().grown(-kGap);
  canvas.fill(canvas.bounds(), kPage);
  draw_roster(canvas, {page.right() - kRosterWidth, page.y, kRosterWidth, page.h}, game, overview.players);

  const Area ship{page.x, page.y, page.w - kRosterWidth - kGap, page.h - kNewsHeight - kGap};
  Area news{ship.x, ship.bottom() + kGap, ship.w, kNewsHeight};
  if (!overview.talk.empty()) {
    news.w = ship.w * 2 / 5;
    draw_last_lines(canvas, {news.right() + kGap, news.y, ship.w - news.w - kGap, news.h}, "CHAT",
                    overview.talk);
  }
  draw_last_lines(canvas, news, "NEWS", shown_.news);

  const Area inside =
      card(canvas, ship,
           fmt::format("{}   {}   {}", game_.title, clock_text(overview.clock), spaced(overview.phase)));
  if (!has_ground(overview.map)) return;
  record::Tick tick;
  std::vector<record::Actor> actors = overview.bodies;
  for (const arena::Overview::Player& player : overview.players) {
    actors.push_back(player.actor);
    tick.mind.sightings.push_back({player.actor.who, player.actor.kind, player.actor.at});
  }
  map_view_.draw(canvas, overview.map, {}, Camera::fitting(inside, floor_bounds(*overview.map)), {},
                 {game, tick, {}, actors});
}

std::string ServerWindow::title() const {
  return fmt::format("crewpilot: serving {}, {}, players {}", game_.title, spaced(shown_.overview.phase),
                     shown_.overview.players.size());
}

}  // namespace crewpilot::review
