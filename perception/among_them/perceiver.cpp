#include "perception/among_them/perceiver.h"

#include "perception/among_them/mapper.h"
#include "perception/among_them/menus.h"
#include "perception/among_them/stray_stations.h"

namespace crewpilot::among_them {
namespace {

bool shows_in_the_middle(const Picture& picture, const Sprite& sprite) {
  return read_tint(picture, sprite, play::kOwnCorner) ||
         read_tint(picture, sprite.mirrored(), play::kOwnCorner);
}

bool same_rows(const Frame& a, const Frame& b, ScreenRect area) {
  constexpr int kRowBytes = kScreenSize / 2;
  return std::equal(a.begin() + area.y * kRowBytes, a.begin() + area.bottom() * kRowBytes,
                    b.begin() + area.y * kRowBytes);
}

// Takes the commonest colour around the viewer's sprite for the floor.
std::array<int, 8> free_rays(const Picture& picture) {
  const ScreenRect own = play::sprite_box(play::kOwnCorner);
  std::array<int, kColorCount> counts{};
  own.grown(2).for_each([&](ScreenPos p) { counts[picture.at(p)] += own.contains(p) ? 0 : 1; });
  const auto floor = std::ranges::max_element(counts) - counts.begin();
  std::array<int, 8> rays{};
  for (int heading = 0; heading < 8; ++heading) {
    ScreenPos p = play::kViewer;
    while (own.contains(p)) p = p + kCompass[heading];
    for (; kScreen.contains(p) && picture.at(p) == floor; p = p + kCompass[heading]) ++rays[heading];
  }
  return rays;
}

}  // namespace

Perceiver::Perceiver(SharedMap map)
    : map_(std::move(map)),
      hud_reader_(map_->source.art),
      ghosts_{{{map_->source.art.ghost, true}, {map_->source.art.ghost.mirrored(), true}}},
      localizer_(*map_),
      tasks_(map_->source),
      strays_(std::make_unique<StrayStations>(map_->source)) {
  seen_.play.reserve();
  seen_.likely.reserve(kUsualPieces);
}

Perceiver::~Perceiver() = default;
Perceiver::Perceiver(Perceiver&&) noexcept = default;

void Perceiver::begin_survey() { mapper_ = std::make_unique<Mapper>(map_->source); }

void Perceiver::bumped(Bump bump) {
  if (mapper_) mapper_->bumped(bump);
}

void Perceiver::forget_game() {
  if (seen_.screen != Screen::kRoleReveal) seen_.role.reset();
  seen_.self.reset();
  seen_.play.tasks_left.reset();
  frames_in_the_middle_ = {};
  self_is_settled_ = false;
  tasks_.reset();
  strays_->reset();
}

const Observation& Perceiver::see(const Frame& frame, std::optional<WorldPos> expected) {
  const bool was_menu = seen_.screen != Screen::kPlaying && seen_.screen != Screen::kUnknown;
  if (was_menu && frame == last_menu_) return seen_;
  unpack(frame, picture_);
  seen_.ejected.reset();
  seen_.outcome.reset();
  seen_.listed.clear();
  if (read_other_screen(frame)) {
    last_menu_ = frame;
  } else {
    seen_.screen = read_play(expected) ? Screen::kPlaying : Screen::kUnknown;
  }
  if (seen_.screen != Screen::kPlaying) localizer_.forget();
  if (seen_.role == Role::kImposter) tasks_.rule_out_all();
  seen_.claims = tasks_.claims();
  seen_.likely = tasks_.likely();
  strays_->add_to(seen_);
  if (mapper_) {
    if (seen_.screen != Screen::kPlaying) mapper_->interrupt(seen_.screen);
    seen_.claims = mapper_->stations().claims();
  }
  return seen_;
}

bool Perceiver::read_other_screen(const Frame& frame) {
  const Art& art = map_->source.art;
  if (!may_be_menu(picture_, art)) return false;
  if (read_menu(picture_, art, seen_)) {
    if (seen_.screen != Screen::kVoteResult) forget_game();
    return true;
  }
  std::optional<VoteView> vote = read_vote(picture_, art, seen_.self);
  if (!vote) return false;
  const auto seats = static_cast<int>(vote->seats.size());
  const bool same_chat = seen_.screen == Screen::kVoting && seats == std::ssize(seen_.vote.seats) &&
                         same_rows(frame, last_menu_, vote::chat_panel(seats));
  vote->chat = same_chat ? std::move(seen_.vote.chat) : read_chat(picture_, art, seats);
  note_vote(*std::move(vote));
  return true;
}

void Perceiver::note_vote(VoteView vote) {
  // A new vote can move an earlier mark onto backdrop of its own colour. Votes are final, so keep the earlier
  // one.
  const std::vector<Seat>& before = seen_.vote.seats;
  if (seen_.screen == Screen::kVoting && vote.timer <= seen_.vote.timer &&
      std::ranges::equal(before, vote.seats, {}, &Seat::color, &Seat::color)) {
    for (std::size_t i = 0; i < before.size(); ++i) {
      if (vote.seats[i].vote == kNoVote) vote.seats[i].vote = before[i].vote;
    }
  }
  if (vote.own_seat) {
    seen_.self = vote.seats[*vote.own_seat].color;
    self_is_settled_ = true;
  }
  seen_.screen = Screen::kVoting;
  seen_.vote = std::move(vote);
}

bool Perceiver::read_play(std::optional<WorldPos> expected) {
  const Hud& hud = hud_reader_.read(picture_);
  PlayView& view = seen_.play;
  view.alive = hud.icon != StatusIcon::kGhost && !ghosts_[0].read(picture_, play::kOwnCorner) &&
               !ghosts_[1].read(picture_, play::kOwnCorner);
  view.kill_ready = hud.icon == StatusIcon::kKillReady;
  view.progress.reset();
  view.radar.clear();
  view.players.clear();
  view.bodies.clear();
  view.icons.clear();
  view.obscured.clear();

  if (!(mapper_ ? read_unmapped(hud, expected) : read_mapped(hud, expected))) return false;
  if (view.alive) seen_.role = hud.icon == StatusIcon::kNone ? Role::kCrew : Role::kImposter;
  if (!view.position) {
    view.free_rays = free_rays(picture_);
    return true;
  }

  read_pieces(mapper_ ? mapper_->scene() : localizer_.scene());
  if (hud.icon != StatusIcon::kNone) {
    const WorldPos icon = to_world(play::kStatusIcon, play::camera_for(*view.position));
    view.obscured.push_back({icon.x, icon.y, kSpriteSize, kSpriteSize});
  }
  if (mapper_) mapper_->find_stations(hud, seen_.role != Role::kImposter, view);
  if (!seen_.role && !(view.icons.empty() && view.radar.empty())) seen_.role = Role::kCrew;
  if (!mapper_ && seen_.role != Role::kImposter) {
    strays_->update(localizer_.scene(), hud.covers, view);
    tasks_.update(picture_, hud.covers, view, strays_->mapped_dots());
  }
  return true;
}

// Reads the progress bar, the radar and the task counter. White ground could pass for strokes of the counter.
template <class IsWhite>
void Perceiver::read_overlays(const Scene& scene, IsWhite is_white_ground) {
  PlayView& view = seen_.play;
  if (scene.progress) view.progress = {*scene.progress, play::kBarWidth};
  for (const ScreenPos dot : scene.radar) view.radar.push_back(play::bearing_of(dot));

  CounterRows unsure{};
  std::copy_n(scene.unexplained.rows.begin(), unsure.size(), unsure.begin());
  for (const Piece& piece : scene.pieces) {
    play::sprite_box(piece.corner).intersection(kCounterBox).for_each([&](ScreenPos p) {
      unsure[p.y] |= RowBits{1} << p.x;
    });
  }
  for (int y = 0; y < kCounterBox.h; ++y) {
    for_each_bit(matching(picture_.row(y), kInk) & kCounterColumns, [&](int x) {
      if (is_white_ground(ScreenPos{x, y})) unsure[y] |= RowBits{1} << x;
    });
  }
  view.tasks_left = read_counter(picture_, map_->source.art.font, unsure, view.tasks_left);
}

// Whether the HUD or the own sprite shows that this is a play frame, whatever the ground.
bool Perceiver::seems_play() const {
  const Art& art = map_->source.art;
  return !seen_.play.alive || read_counter(picture_, art.font, {}, {}) ||
         shows_in_the_middle(picture_, art.player);
}

bool Perceiver::read_mapped(const Hud& hud, std::optional<WorldPos> expected) {
  PlayView& view = seen_.play;
  const std::optional<Localizer::Fit> fit = localizer_.locate(picture_, hud, view.alive, expected);
  view.fits_map = fit.has_value();
  view.exact = fit && fit->unique;
  view.position = view.exact || (fit && expected) ? std::optional(fit->position) : std::nullopt;
  if (!fit) {
    view.tasks_left = read_counter(picture_, map_->source.art.font, {}, {});
    return seems_play();
  }
  const Looks looks = map_->scenery.looks(fit->position);
  read_overlays(localizer_.scene(), [&](ScreenPos p) {
    return looks.lit(p) == kInk && map_->scenery.shown(fit->position, view.alive, p) == kInk;
  });
  return true;
}

bool Perceiver::read_unmapped(const Hud& hud, std::optional<WorldPos> expected) {
  PlayView& view = seen_.play;
  const bool is_play = mapper_->see(picture_, hud, view.alive, expected, seems_play());
  view.position = is_play ? mapper_->position() : std::nullopt;
  view.exact = view.position && mapper_->is_exact();
  if (!is_play) return false;
  read_overlays(mapper_->scene(), [&](ScreenPos p) {
    const Spot spot =
        view.position ? mapper_->chart().at(to_world(p, play::camera_for(*view.position))) : Spot{};
    return spot.bright() == kInk;
  });
  return true;
}

void Perceiver::read_pieces(const Scene& scene) {
  PlayView& view = seen_.play;
  const WorldPos camera = play::camera_for(*view.position);
  for (const Piece& piece : scene.pieces) {
    const WorldPos corner = to_world(piece.corner, camera);
    const WorldPos position = corner - play::kSpriteOffset;
    view.obscured.push_back(kViewport.sprite_at(position));
    if (!piece.certain) continue;
    if (piece.kind == Piece::Kind::kIcon) {
      for (int station = 0; station < std::ssize(map_->source.stations); ++station) {
        if (play::is_icon_of(map_->source.stations[station].area, corner)) view.icons.push_back(station);
      }
    } else if (kScreen.contains(to_screen(position, camera))) {
      (piece.kind == Piece::Kind::kBody ? view.bodies : view.players)
          .push_back({*piece.color, position, piece.kind == Piece::Kind::kGhost});
    }
  }

  // Someone else may stand on the viewer's very pixel, but not for most of a game.
  const auto could_be_viewer = [&](const Figure& f) {
    return f.position == view.position && f.ghost != view.alive;
  };
  for (const Figure& figure : view.players)
    frames_in_the_middle_[figure.color] += could_be_viewer(figure) ? 1 : 0;
  const auto* commonest = std::ranges::max_element(frames_in_the_middle_);
  if (!self_is_settled_ && *commonest > 0)
    seen_.self = static_cast<Color>(commonest - frames_in_the_middle_.begin());
  const auto own = std::ranges::find_if(
      view.players, [&](const Figure& f) { return could_be_viewer(f) && f.color == seen_.self; });
  if (own != view.players.end()) view.players.erase(own);
}

}  // namespace crewpilot::among_them
