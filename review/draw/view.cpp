#include "review/draw/view.h"

#include "review/colors.h"
#include "review/draw/belief_panels.h"
#include "review/draw/grid_view.h"
#include "review/draw/panels.h"
#include "review/draw/rows.h"
#include "review/draw/theme.h"
#include "review/evidence.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

using namespace theme;

constexpr int kHeaderHeight = 46;
constexpr int kTimelineHeight = 70;
constexpr int kKeysHeight = 32;
constexpr int kTransportWidth = 296;

// A bot forgets its game on the screens that end it. This is its last mind from before them, if `frame` is
// one.
std::optional<record::Mind> mind_before_the_end(record::Track& track, int frame) {
  std::optional<int> end;
  for (const record::Event& event : track.events_in({0, frame})) {
    if (event.kind == "start") end = frame;  // A restart ends a game with no event.
    if (event.kind == "game_over") end = event.frame;
  }
  for (int back = 0; end && back <= kTicksPerSecond; ++back) {
    const record::Tick* tick = track.at(*end - back);
    if (tick != nullptr && !tick->mind.role.empty() && !tick->mind.self.empty()) return tick->mind;
  }
  return std::nullopt;
}

// Returns a copy, because the track's own tick is valid only until its next call.
record::Tick tick_at(const SeatLog& seat_log, int frame) {
  const record::Tick* stored = seat_log.track->at(frame);
  if (stored == nullptr) return {.number = frame, .mind = {.screen = "damaged"}};
  record::Tick tick = *stored;
  record::Mind& mind = tick.mind;
  if (!mind.role.empty() && !mind.self.empty()) return tick;
  const std::optional<record::Mind> before = mind_before_the_end(*seat_log.track, frame);
  if (!before) return tick;
  const auto remembered = [](auto& of) {
    return std::tie(of.self, of.role, of.team, of.alive, of.dead, of.suspicions, of.evidence, of.cast);
  };
  remembered(mind) = remembered(*before);
  // The kill that ends a game is on no frame.
  for (const record::Actor& actor : tick.truth) {
    if (actor.who == mind.self && actor.kind == "ghost") mind.alive = false;
  }
  return tick;
}

bool has_own_origin(const SeatLog& seat_log) {
  return seat_log.presentation().unmapped_is_relative && !has_ground(seat_log.track->map());
}

// Shifts the true positions into the bot's own coordinates, or drops them if the bot has no position.
void align_with_own(std::vector<record::Actor>& truth, const record::Mind& mind) {
  const auto own = std::ranges::find_if(
      truth, [&](const record::Actor& actor) { return actor.who == mind.self && actor.kind != "body"; });
  if (own == truth.end() || !mind.position) return truth.clear();
  const Offset shift = *mind.position - own->at;
  for (record::Actor& actor : truth) actor.at = actor.at + shift;
}

void draw_keys(Canvas& canvas, Area area) {
  constexpr std::pair<std::string_view, std::string_view> kKeys[] = {
      {"Space", "play"}, {"← →", "step"},     {"Shift", "a second"}, {"↑ ↓", "speed"},
      {"N P", "event"},  {"D S", "decision"}, {"Home End", "ends"},  {"Tab", "next bot"},
      {"1–8", "layers"}, {"E", "evidence"},   {"Wheel", "zoom"},     {"Q", "quit"}};
  constexpr TextStyle kFont{kDim, 11};
  const int gap = std::min(20, (area.w - 960) / 12 + 4);
  CanvasPos at{area.x, area.center().y};
  for (const auto& [key, meaning] : kKeys) {
    at.x += keycap(canvas, at, key, kRaised) + 5;
    at.x += canvas.text(at, meaning, kFont) + gap;
  }
}

}  // namespace

SharedMap View::map_for(const SeatLog& seat_log) {
  if (const SharedMap stored = seat_log.track->map(); stored != stored_) {
    stored_ = stored;
    baked_ = stored ? baked_maps_.baked(stored).value_or(nullptr) : nullptr;
    picture_ = map_picture(seat_log.presentation(), *seat_log.track);
  }
  return baked_;
}

MapScene View::scene_for(const ViewState& state, const record::Tick& tick) {
  constexpr int kTrailFrames = 2 * kTicksPerSecond;
  const SeatLog& seat_log = seat_logs_[state.seat_log];
  MapScene scene{seat_log.presentation(), tick, {}, tick.truth, grid_at(*seat_log.track, tick.number)};
  for (int frame = tick.number - kTrailFrames; frame <= tick.number && tick.mind.position; ++frame) {
    const record::Tick* earlier = seat_log.track->at(frame);
    if (earlier != nullptr && earlier->mind.position && earlier->mind.room == tick.mind.room)
      scene.trail.push_back(*earlier->mind.position);
  }
  if (has_own_origin(seat_log)) {
    align_with_own(scene.others, tick.mind);
    return scene;
  }
  for (const SeatLog& other : seat_logs_) {
    if (!tick.truth.empty() || &other == &seat_log || has_own_origin(other)) continue;
    const record::Tick* theirs = other.track->at(seat_log.frame_in(other, tick.number));
    if (theirs == nullptr || !theirs->mind.position || theirs->mind.room != tick.mind.room) continue;
    const record::Mind& mind = theirs->mind;
    scene.others.push_back({mind.self, mind.alive ? "player" : "ghost", *mind.position, mind.role});
  }
  return scene;
}

void View::draw_header(Canvas& canvas, Area area, const ViewState& state) {
  const SeatLog& shown = seat_logs_[state.seat_log];
  const int middle = area.center().y;
  const record::LogInfo& info = shown.track->info();
  const Origin origin = origin_of(info);
  const std::string about = origin == Origin::kOwnLog   ? "policy " + info.policy
                            : origin == Origin::kReplay ? "replay"
                                                        : "frame dump";
  constexpr int kAboutWidth = 150;
  canvas.text({area.right() - std::min(kAboutWidth, canvas.width_of(about, {kFaint, 12})), middle}, about,
              {kFaint, 12}, kAboutWidth);

  const int room = area.w - kAboutWidth;
  const int most = room / static_cast<int>(seat_logs_.size());
  int x = area.x;
  for (int index = 0; index < std::ssize(seat_logs_); ++index) {
    const SeatLog& seat_log = seat_logs_[index];
    const int frame =
        std::clamp(shown.frame_in(seat_log, state.frame), 0, std::max(0, seat_log.track->frames() - 1));
    const record::Mind mind = tick_at(seat_log, frame).mind;
    const bool is_shown = index == state.seat_log;
    const Presentation& game = seat_log.presentation();
    const bool is_hostile = role_style(game, mind.role).emphasis == RoleStyle::kHostile;
    const TextStyle font{is_hostile ? kAlarm : is_shown ? kText : mind.alive ? kDim : kFaint, 12, is_shown};
    // Bots of one process differ only at the ends of their names, so a crowded header gives their colours.
    const std::string& name = seat_log.track->info().name;
    const bool fits = canvas.width_of(name, {kText, 12, true}) + 40 <= most;
    const std::string own = short_name(game, mind.self);
    const std::string& label = fits || own.empty() ? name : own;
    const int width = fits ? canvas.width_of(name, {kText, 12, true}) + 40 : most;
    const Area tab{x, middle - 14, width - 4, 28};
    canvas.fill(tab, is_shown ? kRaised : kCard, 6);
    if (mind.alive) dot(canvas, subpixel(x + 13, middle), 4.5, player_style(game, mind.self).color);
    if (!mind.alive) canvas.cross(subpixel(x + 13, middle), 3.5, 2.4, player_style(game, mind.self).color);
    canvas.text({x + 25, middle}, label, font, tab.w - 28);
    controls_.push_back({tab, Command::kSelectSeat, index});
    x += width;
  }
}

void View::draw_map(Canvas& canvas, Area area, const ViewState& state, const MapScene& scene) {
  canvas.fill(area, kCard, kRadius);
  const int bar = state.interactive ? 34 : 6;
  const Area inside{area.x + 6, area.y + bar, area.w - 12, area.h - bar - 6};
  CanvasPos at{area.x + kGap, area.y + 18};
  const auto chip = [&](std::string_view key, std::string_view name, bool on, Command command, int amount) {
    const int left = at.x;
    at.x += keycap(canvas, at, key, on ? Rgb{30, 104, 150} : kRaised) + 4;
    at.x += canvas.text(at, name, {on ? kText : kFaint, 12});
    controls_.push_back({{left, at.y - 12, at.x - left, 24}, command, amount});
    at.x += std::min(16, (area.w - 560) / 9);
  };
  for (int i = 0; state.interactive && i < std::ssize(kLayerNames); ++i)
    chip(std::to_string(i + 1), kLayerNames[i], state.layers.has(static_cast<Layer>(i)), Command::kLayer, i);
  if (state.interactive) chip("F", "follow", state.follow, Command::kFollow, 0);

  const SharedMap map = map_for(seat_logs_[state.seat_log]);
  if (!has_ground(map) && scene.grid.empty()) {
    canvas.text_centered(inside.center(), "No map, and nothing learnt of the ground yet", {kFaint, 14});
    return;
  }
  const bool has_key = !has_ground(map) || state.layers.has(Layer::kGrid);
  const Area above_key{inside.x, inside.y, inside.w, inside.h - (has_ground(map) ? 0 : 22)};
  Camera camera = whole_ =
      Camera::fitting(above_key, has_ground(map) ? floor_bounds(*map) : floor_bounds(scene.grid));
  camera.scale *= state.zoom;
  camera.x += state.pan_x;
  camera.y += state.pan_y;
  if (const std::optional<WorldPos> here = scene.tick.mind.position; state.follow && here) {
    std::tie(camera.x, camera.y) = std::pair{here->x, here->y};
  } else if (state.follow && !camera_.area.empty()) {
    std::tie(camera.x, camera.y) = std::pair{camera_.x, camera_.y};
  }
  camera_ = camera;
  map_view_.draw(canvas, map, picture_, camera, state.layers, scene);
  if (has_key) draw_grid_key(canvas, inside, scene.grid, has_ground(map));
  controls_.push_back({inside, Command::kPan});
}

void View::draw_lists(Canvas& canvas, Area area, const ViewState& state, const MapScene& scene) {
  const record::Mind& mind = scene.tick.mind;
  int x = area.x;
  const auto next_card = [&](int percent) {
    const int width = area.w * percent / 100;
    return Area{std::exchange(x, x + width + kGap), area.y, width, area.h};
  };
  const auto add_moments = [&](const std::vector<std::pair<Area, int>>& rows) {
    for (const auto& [row, frame] : rows) controls_.push_back({row, Command::kGoTo, frame});
  };
  suspects_ = suspects_in(mind);
  if (scene.game.shows_role_beliefs) {
    draw_scores(canvas, next_card(27), scene);
    draw_role_beliefs(canvas, next_card(27), scene);
  } else {
    // The evidence shares a card with the options, which in a vote only repeat the suspicions.
    const bool is_free = mind.scores.empty() || mind.screen == scene.game.vote_screen;
    std::string who = state.suspect;
    const auto first_living = std::ranges::find_if(
        suspects_, [&](const record::Score& one) { return std::ranges::count(mind.dead, one.name) == 0; });
    if (who.empty() && is_free && !mind.evidence.empty() && first_living != suspects_.end())
      who = first_living->name;
    const std::vector<Area> rows = draw_suspicions(canvas, next_card(26), scene, suspects_, who);
    for (int i = 0; i < std::ssize(rows); ++i) controls_.push_back({rows[i], Command::kSuspect, i});
    const Area why = next_card(37);
    if (who.empty()) {
      draw_scores(canvas, why, scene);
    } else {
      const std::vector<record::Evidence> items = evidence_on(mind, who);
      const int most_skipped = std::max(0, static_cast<int>(items.size()) - inside_card(why).h / kRow);
      add_moments(draw_evidence(canvas, why, who, items, std::min(state.evidence_skipped, most_skipped)));
      controls_.push_back({why, Command::kScroll, most_skipped});
    }
  }
  add_moments(
      draw_events(canvas, {x, area.y, area.right() - x, area.h}, seat_logs_[state.seat_log], state.frame));
}

void View::draw_transport(Canvas& canvas, Area area, const ViewState& state) {
  const SeatLog& seat_log = seat_logs_[state.seat_log];
  canvas.fill(area, kCard, kRadius);
  const int middle = area.center().y;
  int x = area.x + kGap;
  const auto button = [&](std::string_view sign, int size, Command command, int amount) {
    const Area box{x, middle - size / 2, size, size};
    const bool is_main = command == Command::kPlayPause;
    canvas.fill(box, is_main ? kAccent : kRaised, size / 2);
    canvas.text_centered({box.center().x + (sign == "▶" ? 1 : 0), middle - 1}, sign,
                         {is_main ? kPage : kText, is_main ? 15 : 14, true});
    controls_.push_back({box, command, amount});
    x += size + 5;
  };
  if (state.interactive) {
    button("«", 26, Command::kEvent, -1);
    button("‹", 26, Command::kStep, -1);
    button(state.playing ? "❚❚" : "▶", 38, Command::kPlayPause, 0);
    button("›", 26, Command::kStep, 1);
    button("»", 26, Command::kEvent, 1);
    x += 6;
  }
  const int width = canvas.text({x, middle - 9}, clock_text(state.frame), {kText, 16, true});
  canvas.text({x, middle + 12}, fmt::format("frame {}", state.frame), {kDim, 11});
  const bool at_newest = state.live && state.playing && state.frame == seat_log.track->frames() - 1;
  if (state.interactive) {
    canvas.text({x + width + 8, middle - 8}, at_newest ? "LIVE" : fmt::format("{:g}×", state.speed),
                {at_newest ? kAlarm : kAccent, 11, true});
  }
  const int left = state.interactive ? kTransportWidth : 110;
  const Area line{area.x + left, area.y + 10, area.w - left - 18, area.h - 14};
  draw_timeline(canvas, line, seat_log, state.frame);
  controls_.push_back({line.grown(8), Command::kScrub, 8});
}

std::vector<Control> View::draw(Canvas& canvas, const ViewState& state) {
  const SeatLog& seat_log = seat_logs_[state.seat_log];
  const record::Tick tick = tick_at(seat_log, state.frame);
  const MapScene scene = scene_for(state, tick);
  const Area page{kGap, 0, canvas.bounds().w - 2 * kGap, canvas.bounds().h};
  canvas.fill(canvas.bounds(), kPage);
  draw_header(canvas, {page.x, 0, page.w, kHeaderHeight}, state);

  const int foot = page.bottom() - (state.interactive ? kKeysHeight : kGap);
  const Area body{page.x, kHeaderHeight, page.w, foot - kTimelineHeight - kGap - kHeaderHeight};
  const Offset size = fitted(scene.game.screen, std::min(body.h - 140, page.w * 37 / 100));
  const int side = std::max(size.x, size.y);
  canvas.paste(Canvas(scene.game, seat_log.track->whole_message(tick.number)),
               {body.x, body.y, size.x, size.y});
  if (tick.mind.screen == "damaged")
    canvas.text_centered({body.x + side / 2, body.y + side / 2}, "This frame is damaged", {kAlarm, 14});
  const SharedMap map = map_for(seat_log);
  draw_intent(canvas, {body.x, body.y + side + kGap, side, body.h - side - kGap}, scene,
              map ? &map->source : nullptr, origin_of(seat_log.track->info()),
              StageColors(scene.game, seat_log.track->decisions()).of(tick.mind.stage));

  const Area right{body.x + side + kGap, body.y, body.w - side - kGap, body.h};
  const int cards = std::clamp(body.h * 25 / 100, 132, 226);
  draw_map(canvas, {right.x, right.y, right.w, right.h - cards - kGap}, state, scene);
  draw_lists(canvas, {right.x, right.bottom() - cards, right.w, cards}, state, scene);

  draw_transport(canvas, {page.x, foot - kTimelineHeight, page.w, kTimelineHeight}, state);
  if (state.interactive) draw_keys(canvas, {page.x, foot, page.w, kKeysHeight});
  return std::exchange(controls_, {});
}

void View::draw_close_up(Canvas& canvas, Area area, const ViewState& state, double scale) {
  const record::Tick tick = tick_at(seat_logs_[state.seat_log], state.frame);
  const SharedMap map = map_for(seat_logs_[state.seat_log]);
  canvas.fill(area, kCard);
  if (!tick.mind.position) return;
  const Camera camera{area, 1.0 * tick.mind.position->x, 1.0 * tick.mind.position->y, scale};
  map_view_.draw(canvas, map, picture_, camera, state.layers, scene_for(state, tick));
}

}  // namespace crewpilot::review
