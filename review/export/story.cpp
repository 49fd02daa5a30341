#include "review/export/story.h"

#include <map>

#include "review/export/story_charts.h"
#include "review/html.h"
#include "review/png.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

using record::Event;
using record::Tick;

constexpr std::string_view kStoryStyle = R"(
:root { color-scheme: dark; }
body { background: #0d1118; color: #e8ecf4; overflow-wrap: anywhere; }
h1 { font-size: 2rem; line-height: 1.2; margin-bottom: .3rem; }
h2 { font-size: 1.15rem; margin-bottom: .6rem; }
h2 small, figcaption, .note, th { color: #8e99af; font-weight: 400; }
th, td { border-color: #273042; vertical-align: top; }
td:nth-child(-n+3):not(:last-child), th { white-space: nowrap; }
p { margin: .3rem 0; }
.card { background: #171d29; border-radius: 10px; padding: 14px; margin: 0 0 12px; }
.tiles { display: grid; grid-template-columns: repeat(auto-fit, minmax(140px, 1fr)); gap: 0 12px; margin-top: 1.2rem; }
.tiles b { display: block; font-size: 1.45rem; }
.chip, .key { white-space: nowrap; }
.key { margin-right: .8rem; }
.chip i, .key i { display: inline-block; width: .7em; height: .7em; margin-right: .35em; border-radius: 50%; }
.chip i { box-shadow: 0 0 0 1px #e8ecf4aa; }
.cast { display: flex; flex-wrap: wrap; gap: .4rem 1.4rem; }
.imposter { color: #ff5c6e; }
svg { display: block; width: 100%; max-height: 80vh; margin-bottom: .5rem; }
svg text { text-anchor: middle; font-size: 11px; fill: #8e99af; }
.deck { opacity: .42; filter: saturate(.55); }
.grid { image-rendering: pixelated; }
svg:has(.grid) { max-height: 520px; }
svg .room { fill: #c6cddb; font-size: 10px; paint-order: stroke; stroke: #171d29; stroke-width: 3px; }
svg .number { fill: #0d1118; font-weight: 700; font-size: 10px; }
.pin { stroke: #0d1118; stroke-width: 1.5; }
.walk { fill: none; stroke-width: 2.2; stroke-linejoin: round; stroke-linecap: round; }
.ghost { stroke-dasharray: 0 5; }
.stage { opacity: .75; shape-rendering: crispEdges; }
.moments { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 420px), 1fr)); gap: 0 12px; }
.moment { display: flex; gap: 14px; align-items: flex-start; }
.moment img { width: 128px; flex: none; border-radius: 4px; }
.moment:target { outline: 2px solid #5cc8ff; }
.moment > div { flex: 1; min-width: 0; }
.meeting { flex-wrap: wrap; grid-column: 1 / -1; }
.meeting img { width: 256px; }
.meeting > div { flex-basis: 260px; }
.badge { display: inline-block; min-width: 1.5em; border-radius: 1em; color: #0d1118; text-align: center;
         font-size: .85em; font-weight: 700; margin-right: .3em; }
.line { background: #273042; border-radius: 4px 12px 12px; padding: .3rem .7rem; width: fit-content; }
.line .chip { color: #b4bdd0; margin-right: .3em; }
summary { cursor: pointer; color: #8e99af; margin-bottom: .6rem; }
)";

constexpr std::size_t kMostMoments = 200;

std::string chip(std::string_view who) {
  return fmt::format(R"(<span class="chip"><i style="background:{}"></i>{}</span>)",
                     css_color(player_color(who)), escaped(who));
}

std::string scores_text(const std::vector<record::Score>& scores) {
  std::string text;
  for (const record::Score& score : scores)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", escaped(score.name), number_text(score.value));
  return text;
}

// What takes a pass over every frame.
struct RoomMapper {
  std::string self, role, team;
  std::map<std::string, std::string> roles;  // By colour. Empty where it is not known.
  std::vector<Leg> legs;
  std::map<std::string, Backdrop> learnt;  // The last grid of each room.
  std::map<int, std::string> rooms;        // By the frame on which it came there.
  std::vector<int> think_us;
  int frames = 0;
};

void extend(std::vector<Leg>& legs, bool continues, int round, const record::Mind& mind) {
  if (!continues || legs.back().alive != mind.alive || legs.back().room != mind.room)
    legs.push_back({round, mind.alive, {}, mind.room});
  std::vector<WorldPos>& points = legs.back().points;
  // The last point is moved along until it is a few pixels from the one before.
  if (points.size() > 1 && chebyshev(points.back() - points[points.size() - 2]) < 5) points.pop_back();
  points.push_back(*mind.position);
}

RoomMapper survey(record::Track& track, record::FrameRange range) {
  constexpr int kLongestStep = 12;
  RoomMapper found;
  std::optional<WorldPos> before;
  std::map<std::string, std::pair<record::GridSnapshot, int>> grids;
  const std::string_view turn = track.info().game == "persephone" ? "round" : "meeting";
  int round = static_cast<int>(std::ranges::count(track.events_in({0, range.from - 1}), turn, &Event::kind));
  static_cast<void>(track.for_each(range, 1, [&](const Tick& tick) {
    const record::Mind& mind = tick.mind;
    ++found.frames;
    if (tick.acted) found.think_us.push_back(tick.think_us);
    if (!mind.self.empty()) found.self = mind.self;
    if (!mind.role.empty()) found.role = mind.role;
    if (!mind.team.empty()) found.team = mind.team;
    if (!mind.grid.empty()) grids[mind.room] = {mind.grid, mind.size.value_or(0)};
    if (found.rooms.empty() || found.rooms.rbegin()->second != mind.room)
      found.rooms[tick.number] = mind.room;
    for (const record::RoleBelief& casting : mind.cast) {
      if (tick.truth.empty()) found.roles[casting.who] = casting.role;
    }
    for (const record::Actor& actor : tick.truth) {
      if (!actor.role.empty()) found.roles[actor.who] = actor.role;
    }
    for (const Event& event : track.events_in({tick.number, tick.number})) {
      if (event.kind == turn) ++round;
      if (event.kind == "role") found.roles[event.who] = event.text;
    }
    if (mind.position)
      extend(found.legs, before && chebyshev(*mind.position - *before) <= kLongestStep, round, mind);
    before = mind.position;
    return Result<void>();
  }));
  std::ranges::sort(found.think_us);
  for (const auto& [room, grid] : grids) found.learnt[room] = Backdrop::of(grid.first, grid.second);
  return found;
}

class Story {
 public:
  Story(record::Track& track, record::FrameRange range)
      : track_(track), range_(range), events_(track.events_in(range)), survey_(survey(track, range)) {
    for (const Event& event : events_) {
      const bool is_moment =
          mark_of(event).weight == 2 && event.kind != "ejection" && !is_told_already(event);
      if (is_moment && moments_.size() < kMostMoments) moments_.push_back(event);
    }
  }

  std::string page() {
    const SharedMap map = track_.map();
    const bool has_ground = map && !map->source.bounds().empty();
    std::string body = summary(has_ground ? map->source.name : "");
    if (has_ground && !survey_.legs.empty())
      body += route_chart(Backdrop::of(map->source), survey_.legs, events_, moments_);
    for (const auto& [room, ground] : survey_.learnt) {
      if (!has_ground) body += route_in(room, ground);
    }
    body += timeline_chart(track_, range_, moments_);
    body += R"(<h2>What happened</h2><div class="moments">)";
    for (std::size_t i = 0; i < moments_.size(); ++i)
      body += moments_[i].kind == "meeting" ? meeting(i) : moment(i);
    body += moments_.empty() ? R"(<p class="note">Nothing that turns a game.</p></div>)" : "</div>";
    return html_page(title(), body + appendix(), kStoryStyle);
  }

 private:
  [[nodiscard]] std::string route_in(const std::string& room, Backdrop ground) const {
    std::vector<Leg> legs = survey_.legs;
    std::erase_if(legs, [&](const Leg& leg) { return leg.room != room; });
    if (legs.empty()) return {};
    const auto placed_here = [&](std::span<const Event> all) {
      std::vector<Event> events(all.begin(), all.end());
      for (Event& event : events) {
        const auto after = survey_.rooms.upper_bound(event.frame);
        // A ship's chart has an origin of its own, which the arena does not share.
        const bool is_elsewhere = after == survey_.rooms.begin() || std::prev(after)->second != room;
        if (is_elsewhere || (event.truth && room.empty())) event.at.reset();
      }
      return events;
    };
    if (!room.empty()) ground.title += " in " + room;
    return route_chart(ground, legs, placed_here(events_), placed_here(moments_));
  }

  // A kill that the bot saw or had a part in needs no second telling from the arena.
  [[nodiscard]] bool is_told_already(const Event& event) const {
    const auto tells_it = [&](const Event& other) {
      const bool is_kill = other.kind == "killed" || other.kind == "kill_seen";
      if (event.kind == "died") return other.kind == "kill" && other.whom == event.who;
      if (event.kind == "body") return is_kill && other.whom == event.who;
      return event.kind == "kill" && is_kill && other.whom == event.whom;
    };
    return std::ranges::any_of(track_.events_in({event.frame - 2, event.frame + 2}), tells_it);
  }

  [[nodiscard]] int count(std::string_view kind) const {
    return static_cast<int>(std::ranges::count(events_, kind, &Event::kind));
  }

  [[nodiscard]] std::string title() const {
    const std::string& name = track_.info().name;
    const auto end = std::ranges::find(events_, "game_over", &Event::kind);
    const std::string part = survey_.role == "imposter" ? "an imposter" : spaced(survey_.role);
    if (part.empty()) return name;
    if (end == events_.end()) return fmt::format("{} played as {}", name, part);
    const bool won = end->text.starts_with(survey_.team.empty() ? survey_.role : survey_.team);
    return fmt::format("{} {} as {}", name, end->text == "draw" ? "drew" : won ? "won" : "lost", part);
  }

  std::string summary(const std::string& map) {
    const record::LogInfo& info = track_.info();
    std::string html = R"(<p class="note">)" + (survey_.self.empty() ? "" : chip(survey_.self) + " ");
    if (!map.empty()) html += fmt::format("on {}, ", escaped(map));
    html +=
        info.policy.empty() ? "from a frame dump" : fmt::format("with the policy {}", escaped(info.policy));
    html += R"(</p><div class="tiles">)";
    const auto tile = [&](const auto& value, std::string_view label) {
      html += fmt::format(R"(<div class="card"><b>{}</b><span class="note">{}</span></div>)", value, label);
    };
    tile(clock_text(survey_.frames), fmt::format("{} frames", survey_.frames));
    const auto tally = [&](int number, std::string_view one, std::string_view many) {
      tile(number, number == 1 ? one : many);
    };
    const bool is_persephone = info.game == "persephone";
    if (is_persephone) {
      tally(count("whisper"), "whisper", "whispers");
      tally(count("role_swap"), "role swap", "role swaps");
    } else {
      if (survey_.role == "imposter") tally(count("killed"), "kill", "kills");
      if (survey_.role != "imposter") tally(count("task"), "task done", "tasks done");
      tally(count("meeting"), "meeting", "meetings");
    }
    tile(count("lost_lock") + count("stuck"), "lost or stuck");
    if (const std::vector<int>& times = survey_.think_us; !times.empty()) {
      tile(fmt::format("{} µs", times[times.size() / 2]), "median thought");
      tile(survey_.frames - std::ssize(times), "unanswered");
    }
    html += "</div>";
    if (!track_.damage().empty())
      html += R"(<p class="imposter">The log is damaged, so parts are missing.</p>)";
    if (survey_.roles.empty()) return html;
    html += R"(<div class="card cast">)";
    for (const auto& [who, role] : survey_.roles) {
      const std::string shown = fmt::format(R"( <span class="{}">{}</span>)",
                                            is_persephone ? "note" : "imposter", escaped(spaced(role)));
      html += fmt::format("<span>{}{}</span>", chip(who), is_persephone || role == "imposter" ? shown : "");
    }
    return html + "</div>\n";
  }

  // A card's opening, its picture and its heading. Two elements are left open.
  std::string open_card(std::size_t index, std::string_view kind, int shown_frame) {
    const Event& event = moments_[index];
    std::string html = fmt::format(R"(<section class="card {}" id="moment-{}">)", kind, index + 1);
    if (const Tick* tick = track_.at(shown_frame)) {
      Picture picture;
      unpack(*as_frame(tick->message), picture);
      Image image(kScreenSize, kScreenSize, 0);
      std::ranges::copy(picture.pixels, image.pixels.begin());
      html += fmt::format(R"(<img alt="Frame {}" src="{}">)", shown_frame, png_url(encode_png(image)));
    }
    return html + fmt::format(R"(<div><p><span class="badge" style="background:{}">{}</span> <b>{}</b></p>)"
                              R"(<p class="note">{}, frame {}{}</p>)",
                              css_color(mark_of(event).color), index + 1, escaped(sentence(event)),
                              clock_text(event.frame), event.frame,
                              event.truth ? ", from the true state" : "");
  }

  std::string intent_at(int frame) {
    const Tick* tick = track_.at(frame);
    if (tick == nullptr || tick->mind.stage.empty() || tick->mind.stage == "wait") return "";
    return fmt::format(R"(<p>Its intent was <b style="color:{}">{}</b>: {}.</p>)",
                       css_color(stage_color(tick->mind.stage)), escaped(tick->mind.stage),
                       escaped(tick->mind.reason));
  }

  std::string moment(std::size_t index) {
    const Event& event = moments_[index];
    // A kill is decided on the frame before it shows.
    const int decided = event.kind == "killed" ? event.frame - 1 : event.frame;
    return open_card(index, "moment", event.frame) + intent_at(decided) + "</div></section>\n";
  }

  std::string meeting(std::size_t index) {
    std::string talk;
    std::string votes;
    std::string verdict;
    int last = range_.to;
    for (const Event& event : track_.events_in({moments_[index].frame, range_.to})) {
      if (event.kind == "chat")
        talk += fmt::format(R"(<p class="line">{} {}</p>)", chip(event.who), escaped(event.text));
      if (event.kind == "vote")
        votes +=
            fmt::format("<p>{} → {}</p>", chip(event.who), event.whom.empty() ? "skip" : chip(event.whom));
      if (event.kind == "ejection") {
        const auto role = survey_.roles.find(event.who);
        verdict = sentence(event) + (role == survey_.roles.end() ? "" : fmt::format(" ({})", role->second));
      }
      if (event.kind == "ejection" || event.kind == "round" || event.kind == "game_over") {
        last = event.frame - 1;
        break;
      }
    }
    std::string html = open_card(index, "moment meeting", last);
    html += talk.empty() ? R"(<p class="note">Nobody spoke.</p>)" : talk;
    html += fmt::format(R"(</div><div><p><b>{}</b></p>{}{})", escaped(verdict), votes, intent_at(last));
    if (const Tick* tick = track_.at(last); tick != nullptr && !tick->mind.suspicions.empty())
      html += fmt::format(R"(<p class="note">Suspicions: {}</p>)", scores_text(tick->mind.suspicions));
    return html + "</div></section>\n";
  }

  std::string appendix() {
    std::string html =
        "<h2>In full</h2><details><summary>Every decision</summary><table>"
        "<tr><th>Time<th>Frame<th>Stage<th>Reason<th>Options weighed";
    for (const record::Decision& d : track_.decisions()) {
      if (d.frame < range_.from || d.frame > range_.to) continue;
      html += fmt::format("<tr><td>{}<td>{}<td>{}<td>{}<td>{}\n", clock_text(d.frame), d.frame,
                          escaped(d.stage), escaped(d.reason), scores_text(d.scores));
    }
    html += "</table></details><details><summary>Every event</summary><table><tr><th>Time<th>Frame<th>Event";
    for (const Event& event : events_)
      html += fmt::format("<tr><td>{}<td>{}<td>{}\n", clock_text(event.frame), event.frame,
                          escaped(sentence(event)));
    html += "</table></details>";
    const record::LogInfo& info = track_.info();
    if (info.build.empty()) return html;
    return html + fmt::format(R"(<p class="note">Recorded by crewpilot {}, with the seed {}.</p>)",
                              escaped(info.build), info.seed);
  }

  record::Track& track_;
  record::FrameRange range_;
  std::span<const Event> events_;
  RoomMapper survey_;
  std::vector<Event> moments_;
};

}  // namespace

std::string story_of(record::Track& track, record::FrameRange range) { return Story(track, range).page(); }

}  // namespace crewpilot::review
