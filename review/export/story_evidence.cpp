#include "review/export/story_evidence.h"

#include "review/evidence.h"
#include "review/export/story_charts.h"
#include "review/html.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {

constexpr std::size_t kItemsInSight = 4;         // The rest are folded away.
constexpr std::size_t kMostLinkedMoments = 500;  // Each has a picture.

}  // namespace

constexpr std::string_view kEvidenceStyle = R"(
.meeting > .suspects { flex-basis: 100%; border-top: 1px solid #273042; padding-top: .6rem; }
.suspects { display: grid; grid-template-columns: repeat(auto-fill, minmax(min(100%, 290px), 1fr)); gap: .7rem 1.6rem; }
.suspects > .note { grid-column: 1 / -1; }
.suspect > p { display: flex; gap: .4rem; padding: 0 .5rem; border-radius: 4px;
               background: linear-gradient(90deg, #ff5c6e33 var(--part), #27304266 var(--part)); }
.suspect > p b { margin-left: auto; }
.suspect summary { margin: 0 .5rem; font-size: .88rem; }
.item { display: flex; gap: .5rem; padding: .05rem .5rem; border-radius: 4px; color: inherit; font-size: .88rem;
        text-decoration: none; }
a.item:hover, a.item:focus { background: #273042; }
.item time { color: #5cc8ff; flex: none; }
.item b { margin-left: auto; flex: none; font-weight: 400; font-variant-numeric: tabular-nums; }
.clears { color: #50d28c; }
.clue { display: none; }
.clue:target { display: flex; flex-wrap: wrap; gap: 14px; position: fixed; inset: auto 1rem 1rem; max-width: 720px;
               max-height: 80vh; overflow: auto; margin: auto; outline: 2px solid #5cc8ff; box-shadow: 0 0 60px 20px #000; }
.clue img { width: 256px; align-self: flex-start; border-radius: 4px; }
.clue > div { flex: 1 1 240px; }
.close { float: right; color: #5cc8ff; }
)";

std::string StoryEvidence::player(const std::string& who) const {
  const auto role = log_.roles.find(who);
  return player_chip(game_, who, role != log_.roles.end() ? role->second : "");
}

std::string StoryEvidence::item(const record::Evidence& evidence) {
  const std::string row = fmt::format(R"(<time>{}</time><span>{}</span><b class="{}">{}</b>)",
                                      clock_text(evidence.frame), escaped(evidence.text),
                                      evidence.weight < 0 ? "clears" : "alarm", weight_text(evidence.weight));
  if (linked_.size() == kMostLinkedMoments && !linked_.contains(evidence.frame))
    return R"(<div class="item">)" + row + "</div>";
  std::vector<record::Evidence>& learnt = linked_[evidence.frame];
  const auto is_same = [&](const record::Evidence& other) {
    return other.who == evidence.who && other.text == evidence.text;
  };
  if (std::ranges::none_of(learnt, is_same)) learnt.push_back(evidence);
  return fmt::format(R"(<a class="item" href="#frame-{}">{}</a>)", evidence.frame, row);
}

std::string StoryEvidence::suspects_at(int frame) {
  const record::Tick* tick = track_.at(frame);
  if (tick == nullptr || !tick->mind.alive) return {};
  std::string html;
  const std::vector<record::Score> suspects = suspects_in(tick->mind);
  for (const record::Score& suspect : suspects) {
    html += fmt::format(R"(<div class="suspect"><p style="--part:{:.0f}%">{}<b>{}</b></p>)",
                        100 * suspect.value / std::max(1.0, suspects.front().value), player(suspect.name),
                        number_text(suspect.value));
    const std::vector<record::Evidence> items = evidence_on(tick->mind, suspect.name);
    for (std::size_t i = 0; i < items.size(); ++i) {
      if (i == kItemsInSight) html += fmt::format("<details><summary>{} more</summary>", items.size() - i);
      html += item(items[i]);
    }
    html += items.size() > kItemsInSight ? "</details></div>\n" : "</div>\n";
  }
  if (html.empty()) return {};
  return fmt::format(
      R"(<div class="suspects"><p class="note">Suspicions at {}{}</p>{}</div>)", clock_text(frame),
      tick->mind.evidence.empty() ? "" : ", with each item's weight. Click one to see its moment.", html);
}

std::string StoryEvidence::moments() {
  std::string html;
  for (const auto& [frame, learnt] : linked_) {
    // A link to a name that the page lacks closes the card, and does not scroll.
    html += fmt::format(
        R"(<aside class="card clue" id="frame-{}">{}<div><a class="close" href="#closed">Close</a>)"
        R"(<p class="note">{}, frame {}</p>)",
        frame, frame_image(game_, track_, frame), clock_text(frame), frame);
    for (const record::Evidence& evidence : learnt)
      html += fmt::format("<p>{}: {}</p>", player(evidence.who), escaped(evidence.text));
    for (const record::Event& event : track_.events_in({frame - kTicksPerSecond, frame})) {
      html += fmt::format(R"(<p class="note">{} {}{}</p>)", clock_text(event.frame),
                          escaped(sentence(game_, event)), event.truth ? " (truth)" : "");
    }
    html += "</div></aside>\n";
  }
  return html;
}

}  // namespace crewpilot::review
