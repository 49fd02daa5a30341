#include "review/export/story.h"

#include "review/colors.h"
#include "review/draw/map_view.h"
#include "review/export/story_charts.h"
#include "review/export/story_evidence.h"
#include "review/html.h"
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
.alarm { color: #ff5c6e; }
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

std::string scores_text(const std::vector<record::Score>& scores) {
  std::string text;
  for (const record::Score& score : scores)
    text += fmt::format("{}{} {}", text.empty() ? "" : ", ", escaped(score.name), number_text(score.value));
  return text;
}

// Self-play names a game "seed N of run R", and an import "seed N of replay R". A live server keeps its seed
// to itself.
std::string seeds_text(const record::LogInfo& info) {
  constexpr std::string_view kLead = "seed ";
  if (!info.match.starts_with(kLead))
    return fmt::format("The bot's seed was {}; the log does not have the game's.", info.seed);
  const std::string rest = info.match.substr(kLead.size());
  const std::string seed = escaped(rest.substr(0, rest.find(' ')));
  if (origin_of(info) == Origin::kReplay) return fmt::format("The game's seed was {}.", seed);
  return fmt::format("The game's seed was {}, and the bot's {}.", seed, info.seed);
}

std::string origin_text(const record::LogInfo& info) {
  switch (origin_of(info)) {
    case Origin::kReplay:
      return "from a replay. The suspicions are what our bot makes of this seat's frames.";
    case Origin::kFrameDump:
      return "from a frame dump";
    default:
      return "with the policy " + escaped(info.policy);
  }
}

class Story {
 public:
  Story(record::Track& track, const Presentation& game, record::FrameRange range)
      : track_(track),
        game_(game),
        range_(range),
        events_(track.events_in(range)),
        log_(summarize(track, game, range)),
        stage_colors_(game, track.decisions()) {
    for (const Event& event : events_) {
      const bool is_moment =
          style_of(game_, event).weight == 2 && event.kind != game.verdict_event && !is_duplicate(event);
      if (is_moment && moments_.size() < kMostMoments) moments_.push_back(event);
    }
    // The kill that ends a game is logged after the end, on the same frame.
    std::ranges::stable_sort(moments_, {},
                             [](const Event& e) { return std::pair(e.frame, e.kind == "game_over"); });
  }

  std::string page() {
    const SharedMap map = track_.map();
    const bool has_ground = map && !map->source.bounds().empty();
    std::string body = summary(has_ground ? map->source.name : "");
    if (has_ground && !log_.walks.empty())
      body += route_chart(game_, Backdrop::of(map->source, map_picture(game_, track_)), log_.walks, events_,
                          moments_);
    for (const auto& [room, grid] : log_.grids) {
      if (!has_ground) body += route_in(room, Backdrop::of(grid, log_.player_size));
    }
    body += timeline_chart(game_, track_, range_, moments_);
    body += R"(<h2>What happened</h2><div class="moments">)";
    for (std::size_t i = 0; i < moments_.size(); ++i)
      body += opens_meeting(moments_[i]) ? meeting(i) : moment(i);
    body += moments_.empty() ? R"(<p class="note">Nothing that turns a game.</p></div>)" : "</div>";
    if (log_.last_suspicion)
      body += R"(<h2>Its last suspicions</h2><div class="card">)" +
              evidence_.suspects_at(*log_.last_suspicion) + "</div>";
    body += appendix();
    body += evidence_.moments();
    return html_page(title(), body, fmt::format("{}{}", kStoryStyle, kEvidenceStyle));
  }

 private:
  [[nodiscard]] std::string route_in(const std::string& room, Backdrop ground) const {
    std::vector<Walk> walks = log_.walks;
    std::erase_if(walks, [&](const Walk& walk) { return walk.room != room; });
    if (walks.empty()) return {};
    const auto placed_here = [&](std::span<const Event> all) {
      std::vector<Event> events(all.begin(), all.end());
      for (Event& event : events) {
        const auto after = log_.rooms.upper_bound(event.frame);
        const bool is_elsewhere = after == log_.rooms.begin() || std::prev(after)->second != room;
        // The true state is in the map's coordinates, which may not be the bot's.
        if (is_elsewhere || (event.truth && game_.unmapped_is_relative)) event.at.reset();
      }
      return events;
    };
    if (!room.empty()) ground.title += " in " + room;
    return route_chart(game_, ground, walks, placed_here(events_), placed_here(moments_));
  }

  [[nodiscard]] bool opens_meeting(const Event& event) const {
    return event.kind == game_.meeting_event || event.kind == game_.call_event;
  }

  [[nodiscard]] bool is_duplicate(const Event& event) const {
    if (event.kind == game_.meeting_event)
      return std::ranges::count(track_.events_in({event.frame, event.frame}), game_.call_event,
                                &Event::kind) > 0;
    const std::string& victim = event.whom.empty() ? event.who : event.whom;
    return std::ranges::any_of(track_.events_in({event.frame - 2, event.frame + 2}), [&](const Event& other) {
      return other.whom == victim && std::ranges::count(style_of(game_, event).duplicates, other.kind) > 0;
    });
  }

  [[nodiscard]] std::string chip(std::string_view who) const { return player_chip(game_, who); }

  [[nodiscard]] int count(std::string_view kind) const {
    return static_cast<int>(std::ranges::count(events_, kind, &Event::kind));
  }

  [[nodiscard]] std::string title() const {
    const std::string& name = track_.info().name;
    const auto end = std::ranges::find(events_, "game_over", &Event::kind);
    const std::string_view phrase = role_style(game_, log_.role).phrase;
    const std::string part = phrase.empty() ? spaced(log_.role) : std::string(phrase);
    if (part.empty()) return name;
    if (end == events_.end()) return fmt::format("{} played as {}", name, part);
    const bool won = end->text.starts_with(log_.team.empty() ? log_.role : log_.team);
    return fmt::format("{} {} as {}", name, end->text == "draw" ? "drew" : won ? "won" : "lost", part);
  }

  std::string why_it_ended(const Event& end) {
    return game_.explain_ending != nullptr ? escaped(game_.explain_ending(track_, end)) : "";
  }

  std::string summary(const std::string& map) {
    const record::LogInfo& info = track_.info();
    std::string html = R"(<p class="note">)" + (log_.self.empty() ? "" : chip(log_.self) + " ");
    if (!map.empty()) html += fmt::format("on {}, ", escaped(map));
    html += origin_text(info) + "</p>";
    if (const auto end = std::ranges::find(events_, "game_over", &Event::kind); end != events_.end())
      html += fmt::format("<p><b>{}.</b> {}</p>", escaped(sentence(game_, *end)), why_it_ended(*end));
    html += R"(<div class="tiles">)";
    const auto tile = [&](const auto& value, std::string_view label) {
      html += fmt::format(R"(<div class="card"><b>{}</b><span class="note">{}</span></div>)", value, label);
    };
    tile(clock_text(log_.frames), fmt::format("{} frames", log_.frames));
    for (const EventCounter& counter : game_.counters) {
      if (!counter.only_role.empty() && counter.only_role != log_.role) continue;
      if (!counter.except_role.empty() && counter.except_role == log_.role) continue;
      tile(count(counter.kind), count(counter.kind) == 1 ? counter.singular : counter.plural);
    }
    const bool is_replay = origin_of(info) == Origin::kReplay;
    if (!is_replay) tile(count("lost_lock") + count("stuck"), "lost or stuck");
    if (const std::vector<int>& times = log_.think_us; !times.empty() && !is_replay) {
      tile(fmt::format("{} µs", times[times.size() / 2]), "median thought");
      tile(log_.frames - std::ssize(times), "unanswered");
    }
    html += "</div>";
    if (!track_.damage().empty()) html += R"(<p class="alarm">The log is damaged, so parts are missing.</p>)";
    if (log_.roles.empty()) return html;
    html += R"(<div class="card cast">)";
    for (const auto& [who, role] : log_.roles) html += "<span>" + player_chip(game_, who, role) + "</span>";
    return html + "</div>\n";
  }

  // The start of a card, with its picture and heading. The caller closes its <div> and <section>.
  std::string open_card(std::size_t index, std::string_view kind, int shown_frame) {
    const Event& event = moments_[index];
    std::string html = fmt::format(R"(<section class="card {}" id="moment-{}">)", kind, index + 1);
    html += frame_image(game_, track_, shown_frame);
    return html + fmt::format(R"(<div><p><span class="badge" style="background:{}">{}</span> <b>{}</b></p>)"
                              R"(<p class="note">{}, frame {}{}</p>)",
                              css_color(style_of(game_, event).color), index + 1,
                              escaped(sentence(game_, event)), clock_text(event.frame), event.frame,
                              event.truth ? ", from the true state" : "");
  }

  std::string intent_at(int frame, std::string_view lead = "Its") {
    const Tick* tick = track_.at(frame);
    if (tick == nullptr || tick->mind.stage.empty() || tick->mind.stage == "wait") return "";
    return fmt::format(R"(<p>{} intent was <b style="color:{}">{}</b>: {}.</p>)", lead,
                       css_color(stage_colors_.of(tick->mind.stage)), escaped(tick->mind.stage),
                       escaped(tick->mind.reason));
  }

  std::string moment(std::size_t index) {
    const Event& event = moments_[index];
    const int decided = event.frame - style_of(game_, event).decided_before;
    const std::string why = event.kind == "game_over" ? "<p>" + why_it_ended(event) + "</p>" : "";
    return open_card(index, "moment", event.frame) + why + intent_at(decided) + "</div></section>\n";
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
      if (event.kind == game_.verdict_event) {
        const auto role = log_.roles.find(event.who);
        verdict =
            sentence(game_, event) + (role == log_.roles.end() ? "" : fmt::format(" ({})", role->second));
      }
      if (event.kind == game_.verdict_event || event.kind == "round" || event.kind == "game_over") {
        last = event.frame - 1;
        break;
      }
    }
    std::string html = open_card(index, "moment meeting", last);
    if (moments_[index].who.empty()) {
      html += R"(<p class="note">No frame shows who called it.</p>)";
      html += intent_at(moments_[index].frame - 1, "Just before, its own");
    }
    html += talk.empty() ? R"(<p class="note">Nobody spoke.</p>)" : talk;
    html += fmt::format(R"(</div><div><p><b>{}</b></p>{}{})", escaped(verdict), votes, intent_at(last));
    return html + "</div>" + evidence_.suspects_at(last) + "</section>\n";
  }

  std::string appendix() {
    std::string rows;
    for (const record::Decision& d : track_.decisions()) {
      if (d.frame < range_.from || d.frame > range_.to) continue;
      rows += fmt::format("<tr><td>{}<td>{}<td>{}<td>{}<td>{}\n", clock_text(d.frame), d.frame,
                          escaped(d.stage), escaped(d.reason), scores_text(d.scores));
    }
    std::string html = "<h2>In full</h2>";
    if (!rows.empty()) {
      html +=
          "<details><summary>Every decision</summary><table>"
          "<tr><th>Time<th>Frame<th>Stage<th>Reason<th>Options weighed" +
          rows + "</table></details>";
    }
    html += "<details><summary>Every event</summary><table><tr><th>Time<th>Frame<th>Event";
    for (const Event& event : events_)
      html += fmt::format("<tr><td>{}<td>{}<td>{}\n", clock_text(event.frame), event.frame,
                          escaped(sentence(game_, event)));
    html += "</table></details>";
    const record::LogInfo& info = track_.info();
    if (info.build.empty()) return html;
    return html + fmt::format(R"(<p class="note">Recorded by crewpilot {}. {}</p>)", escaped(info.build),
                              seeds_text(info));
  }

  record::Track& track_;
  const Presentation& game_;
  record::FrameRange range_;
  std::span<const Event> events_;
  LogSummary log_;
  StageColors stage_colors_;
  StoryEvidence evidence_{track_, game_, log_};
  std::vector<Event> moments_;
};

}  // namespace

std::string story_of(record::Track& track, const Presentation& game, record::FrameRange range) {
  return Story(track, game, range).page();
}

}  // namespace crewpilot::review
