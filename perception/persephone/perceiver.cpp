#include "perception/persephone/perceiver.h"

#include <cstring>

#include "perception/persephone/screens.h"
#include "perception/persephone/world_reader.h"

namespace crewpilot::persephone {
namespace {

// The rule above the messages, which runs the whole width.
int rule_of(const Picture& picture) {
  for (int y = kTopBar.bottom(); y < kBottomBar.y; ++y) {
    if (picture.at({0, y}) == kDim) return y;
  }
  return shout::rule_y(false);
}

// The view shows one candidate at a time. They come in index order, between NONE and ME.
std::optional<int> cursor_after(const std::optional<Usurp>& before, const Usurp& now) {
  if (now.kind == Usurp::Kind::kNone) return 0;
  if (!before || !before->cursor) return {};
  if (before->kind == now.kind && before->candidate == now.candidate) return before->cursor;
  const bool is_next = now.kind > before->kind ||
                       (now.kind == before->kind && now.candidate.player > before->candidate.player);
  return is_next ? std::optional(*before->cursor + 1) : std::nullopt;
}

}  // namespace

class Perceiver::Impl {
 public:
  Impl() { start_game(); }

  const Observation& see(const Frame& frame);
  [[nodiscard]] int games_begun() const { return games_begun_; }
  [[nodiscard]] const Observation& observation() const { return seen_; }
  [[nodiscard]] WorldReader& world() { return world_; }

 private:
  [[nodiscard]] Reader reader() { return {picture_, font_, shapes_}; }
  // Whether these rows need reading again.
  [[nodiscard]] bool is_fresh(ScreenRect rows) const;
  void start_game();
  void enter(View view);
  std::optional<Phase> phase_shown(View view);
  void read_clock();
  void read_own_role();
  void read_lobby();
  void read_world();
  void read_page();
  void note_knowledge();

  Picture picture_;
  const Frame* frame_ = nullptr;  // During see().
  Frame last_frame_{};
  FontLearner font_;
  ShapeLearner shapes_;
  int font_revision_ = 0;
  bool read_all_ = true;
  bool in_lobby_ = false;

  Observation seen_;
  WorldReader world_;
  PhaseTracker phase_tracker_;
  std::optional<Phase> last_shown_;
  int games_begun_ = 0;
};

bool Perceiver::Impl::is_fresh(ScreenRect rows) const {
  constexpr std::size_t kRowBytes = kScreenSize / 2;
  return read_all_ || std::memcmp(&(*frame_)[rows.y * kRowBytes], &last_frame_[rows.y * kRowBytes],
                                  rows.h * kRowBytes) != 0;
}

void Perceiver::Impl::start_game() {
  seen_ = {};
  seen_.world.players.reserve(kMaxPlayers);
  seen_.world.blips.reserve(kMaxPlayers);
  seen_.world.strip.text.reserve(TextLine::kLongest);
  seen_.obstacles.reserve(kMaxPlayers);
  const DeadReckoner buttons = world_.reckoner();
  world_ = {};
  world_.reckoner() = buttons;
  world_.reckoner().settle({});
  world_.reckoner().stop();
  shapes_.set_players(kMaxPlayers);
  phase_tracker_ = {};
  ++games_begun_;
}

// Empties what belonged to the view before.
void Perceiver::Impl::enter(View view) {
  if (seen_.view == View::kExchange) {
    seen_.leader.reset();
    world_.reckoner().settle({});
    if (seen_.exchange.viewer_departs) {
      world_.reckoner().stop();
      if (seen_.room) seen_.room = 1 - *seen_.room;
    }
  }
  seen_.view = view;
  seen_.world.notice = Notice::kNone;
  seen_.world.strip.sender.reset();
  seen_.world.strip.text.clear();
  seen_.whisper = {};
  seen_.usurp.reset();
  seen_.lines.clear();
  seen_.info.clear();
  seen_.select = {};
  seen_.exchange = {};
}

std::optional<Phase> Perceiver::Impl::phase_shown(View view) {
  switch (view) {
    case View::kWorld:
      return in_lobby_ ? Phase::kLobby : phase_in_bars(picture_);
    case View::kIntroRoster:
      return Phase::kRosterReveal;
    case View::kIntroRole:
    case View::kIntroRoles:
    case View::kIntroSchedule:
      return Phase::kRoleReveal;
    case View::kShout:
      if (spells(picture_, shout::kSelectHeading)) return Phase::kSelect;
      if (spells(picture_, shout::kUsurp)) return Phase::kPlaying;
      return seen_.phase == Phase::kSelect ? std::optional(Phase::kSummit) : std::nullopt;
    case View::kSelect:
      return Phase::kSelect;
    case View::kSummit:
      return Phase::kSummit;
    case View::kExchange:
      return Phase::kExchange;
    default:
      return {};
  }
}

// "R1 0:42"
void Perceiver::Impl::read_clock() {
  const TextLine clock(picture_, kClock, kInk, (kTitle.x - kClock.x) / Font::kAdvance);
  seen_.seconds.reset();
  if (clock.word(0).size() < 2 || !font_.reads(clock.first(1), "R")) return;
  seen_.round = font_.number(clock.word(0).subspan(1));
  seen_.seconds = font_.seconds(clock.word(1));
}

// It ends at a fixed place, with a star for a leader.
void Perceiver::Impl::read_own_role() {
  constexpr int kLongest = 19;
  for (const Team team : {Team::kShades, Team::kNymphs}) {
    const TextLine line(picture_, {world::kRoleRight - kLongest * Font::kAdvance, kClock.y}, color_of(team),
                        kLongest);
    Glyphs name = line.all();
    while (!name.empty() && name.front() == 0) name = name.subspan(1);
    if (name.empty()) continue;
    seen_.team = team;
    std::optional<Role> role = read_role(font_, name);
    const bool leader = !role;
    if (leader) role = read_role(font_, name.first(name.size() - 1));
    if (!role || (leader && !font_.reads(name.last(1), "*"))) continue;
    seen_.role = role;
    seen_.leader = leader;
  }
}

// "3/10 PLAYERS"
void Perceiver::Impl::read_lobby() {
  const TextLine line(picture_, kClock, kInk, TextLine::kLongest / 2);
  font_.teach(line.word(1), world::kLobbyCount.substr(1));
  const Glyphs count = line.word(0);
  const std::size_t slash = (count.size() - 1) / 2;
  font_.number(count.first(slash));
  font_.reads(count.subspan(slash, 1), "/");
  if (const std::optional<int> players = font_.number(count.subspan(slash + 1)))
    seen_.player_count = std::clamp(*players, 1, kMaxPlayers);
  note_knowledge();
  world_.read_lobby(reader(), seen_);
}

void Perceiver::Impl::read_world() {
  WorldView& view = seen_.world;
  const bool active = seen_.phase && is_active(*seen_.phase);
  const bool over = seen_.phase && is_over(*seen_.phase);
  if (active && is_fresh(kBottomBar)) {
    font_.teach(picture_, world::kKeys);
    view.notice = font_.reads(picture_, world::kWaiting)     ? Notice::kWaiting
                  : font_.reads(picture_, world::kOverheard) ? Notice::kOverheard
                                                             : Notice::kNone;
  }
  if (active && is_fresh(world::kStrip)) read_strip(reader(), view.strip);
  if (active && is_fresh(kTopBar)) read_own_role();
  // A leader would be on another screen.
  if (seen_.phase == Phase::kSelect || seen_.phase == Phase::kSummit) seen_.leader = false;
  view.unread = picture_.at(world::kUnread) == kGreen;
  for (int outcome = 0; over && !seen_.outcome && outcome < std::ssize(world::kVerdicts); ++outcome) {
    if (font_.shows_over_clutter(picture_, world::kVerdicts[outcome]))
      seen_.outcome = static_cast<Outcome>(outcome);
  }
  if (seen_.outcome) {
    // The verdict covers what is under it.
    const Label& verdict = world::kVerdicts[static_cast<int>(*seen_.outcome)];
    const int width = Font::kAdvance * static_cast<int>(verdict.text.size());
    ScreenRect{verdict.at.x, verdict.at.y, width, Font::kHeight}.for_each([&](ScreenPos p) {
      if (picture_.at(p) == verdict.ink) picture_.put(p, kClear);
    });
  }
  note_knowledge();
  world_.read_world(reader(), seen_);
  // The room has shown that the count was misread.
  if (seen_.player_count && seen_.room_size != room_size_for(*seen_.player_count)) {
    seen_.player_count.reset();
    shapes_.set_players(kMaxPlayers);
  }
}

// Any view but the world.
void Perceiver::Impl::read_page() {
  constexpr ScreenRect kBetweenBars{0, kTopBar.bottom(), kScreenSize, kBottomBar.y - kTopBar.bottom()};
  const View view = seen_.view;
  if (view == View::kWhisper || view == View::kSummit) {
    read_whisper(reader(), view == View::kSummit, seen_.whisper);
    const int newest = chat::kNewest.y - (seen_.whisper.wants_in ? chat::kLineHeight : 0);
    if (is_fresh(kBetweenBars)) read_lines(reader(), whisper::kTop, newest, seen_.lines);
    if (!seen_.lines.empty() && seen_.lines.back().kind == Line::Kind::kTookLead && seen_.self) {
      const std::vector<Who>& pair = seen_.lines.back().players;
      if (std::ranges::count(pair, seen_.self, &Who::player) != 0)
        seen_.leader = pair.front().player == seen_.self;
    }
    if (seen_.whisper.members.size() == 1 && !seen_.self) seen_.self = seen_.whisper.members[0].player;
  } else if (view == View::kShout) {
    font_.teach(picture_, shout::kKeys);
    std::optional<Usurp> usurp = read_usurp(reader());
    if (usurp) usurp->cursor = cursor_after(seen_.usurp, *usurp);
    seen_.usurp = usurp;
    if (usurp || seen_.phase == Phase::kPlaying) seen_.leader = !usurp;
  } else if (view == View::kSelect) {
    read_select(reader(), seen_.select);
  } else if (view == View::kInfo) {
    read_info(reader(), seen_.info);
    if (!seen_.self && !seen_.info.empty() && std::ssize(seen_.info) < info::kRows)
      seen_.self = seen_.info[0].who.player;
  } else if (view == View::kExchange) {
    world_.read_exchange(reader(), seen_);
  } else {
    read_intro(reader(), seen_);
  }
  if (view == View::kSelect || view == View::kSummit) seen_.leader = true;
  if ((view == View::kShout || view == View::kSelect) && is_fresh(kBetweenBars))
    read_lines(reader(), rule_of(picture_) + 1, chat::kNewest.y, seen_.lines);
}

void Perceiver::Impl::note_knowledge() {
  if (font_.is_builtin() && font_.revision() != font_revision_) shapes_.adopt(builtin_art());
  if (!seen_.player_count) return;
  shapes_.set_players(*seen_.player_count);
  if (seen_.room_size || in_lobby_) return;
  seen_.room_size = room_size_for(*seen_.player_count);
  world_.camera_finder().expect(*seen_.room_size);
}

const Observation& Perceiver::Impl::see(const Frame& frame) {
  for (const int room : {0, 1}) world_.mapper(room).forget_changes();
  frame_ = &frame;
  world_.reckoner().advance();
  // What was unreadable may be no longer.
  read_all_ = std::exchange(font_revision_, font_.revision()) != font_.revision();
  const bool changed = is_fresh(kScreen);
  if (changed) unpack(frame, picture_);
  const View view = changed ? view_of(picture_) : seen_.view;
  const bool was_in_lobby = std::exchange(in_lobby_, view == View::kWorld && !has_minimap(picture_));
  const std::optional<Phase> shown = phase_shown(view);
  if (shown && *shown < Phase::kPlaying && last_shown_ > shown &&
      !(is_intro(*shown) && is_intro(*last_shown_)))
    start_game();
  if (shown) last_shown_ = shown;
  if (view != seen_.view || was_in_lobby != in_lobby_ ||
      (shown && shown != seen_.phase && view == View::kWorld)) {
    enter(view);
    read_all_ = true;
  }

  const bool has_clock = (view == View::kWorld && !in_lobby_) || view == View::kWhisper ||
                         view == View::kSummit || view == View::kShout || view == View::kSelect;
  if (!has_clock) seen_.seconds.reset();
  if (has_clock && is_fresh(kTopBar)) read_clock();
  seen_.phase = phase_tracker_.see(shown, seen_.seconds);

  WorldView& world = seen_.world;
  world.position = world.camera = std::nullopt;
  world.area.reset();
  world.exact = world.chosen = world.unread = false;
  world.players.clear();
  world.blips.clear();
  if (in_lobby_) {
    read_lobby();
  } else if (view == View::kWorld) {
    read_world();
  } else if (view != View::kUnknown && is_fresh(kScreen)) {
    read_page();
  }
  if (view == View::kWhisper || view == View::kShout) world_.reckoner().stop();
  note_knowledge();
  if (seen_.room && !in_lobby_) seen_.obstacles = world_.mapper(*seen_.room).obstacles();
  last_frame_ = frame;
  return seen_;
}

Perceiver::Perceiver() : impl_(std::make_unique<Impl>()) {}
Perceiver::~Perceiver() = default;
Perceiver::Perceiver(Perceiver&&) noexcept = default;
Perceiver& Perceiver::operator=(Perceiver&&) noexcept = default;

const Observation& Perceiver::see(const Frame& frame) { return impl_->see(frame); }
const Observation& Perceiver::observation() const { return impl_->observation(); }
void Perceiver::press(Buttons buttons, int delay) { impl_->world().reckoner().press(buttons, delay); }
int Perceiver::games_begun() const { return impl_->games_begun(); }
const RoomMapper& Perceiver::room() const { return impl_->world().mapper(observation().room.value_or(0)); }

}  // namespace crewpilot::persephone
