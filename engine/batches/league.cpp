#include "engine/batches/league.h"

#include <boost/nowide/utf/convert.hpp>
#include <set>

#include "base/secrets.h"
#include "engine/batches/results.h"
#include "selfplay/league/ranking.h"

namespace crewpilot::engine {
namespace {

constexpr std::size_t kLongestEntrantName = 64;

// Whether the text before an argument's first '=' belongs to a policy or a command that was given no name. A
// variable's value must not be taken for the start of a command, where it would no longer be hidden.
bool is_part_of_policy(const std::string& name, std::string_view policy) {
  const bool is_secret_variable = names_a_secret(name) && policy.find("{url}") != std::string_view::npos &&
                                  std::ranges::none_of(name, [](char c) { return c >= 'a' && c <= 'z'; });
  return is_secret_variable || name.starts_with('{') || name.find("{url}") != std::string::npos ||
         name.find(" -") != std::string::npos;
}

// From "NAME=P". Only the first '=' divides it.
Result<selfplay::Contestant> load_entrant(const selfplay::Setup& setup, const std::string& text) {
  const std::size_t mark = text.find('=');
  const std::string name = text.substr(0, mark);
  if (mark == std::string::npos || name.find_first_not_of(' ') == std::string::npos ||
      is_part_of_policy(name, text.substr(mark + 1)))
    return bad_input("the entrant '{}' has no name; give NAME=POLICY", printable(without_secrets(text)));
  if (mark + 1 == text.size())
    return bad_input("the entrant '{}' has no policy; give NAME=POLICY", printable(name));
  if (name == selfplay::kFillerName)
    return bad_input("the name '{}' is kept for the seats that --filler takes; choose another", name);
  // Results hold only UTF-8, so two names with other bytes could come out the same.
  if (name.size() > kLongestEntrantName ||
      boost::nowide::utf::convert_string<char>(name.data(), name.data() + name.size()) != name) {
    return bad_input("the name '{}' is not UTF-8 text of at most {} bytes; choose another", printable(name),
                     kLongestEntrantName);
  }
  Result<selfplay::Contestant> entrant = setup.load_contestant(text.substr(mark + 1));
  if (entrant) entrant->entrant = name;
  return entrant;
}

Result<void> add_entrants(selfplay::Setup& setup, const std::vector<std::string>& texts) {
  if (texts.size() < 2 || std::ssize(texts) > selfplay::kMostEntrants) {
    return bad_input("a league takes from 2 to {} entrants, not {}; give NAME=POLICY for each",
                     selfplay::kMostEntrants, texts.size());
  }
  std::set<std::string> shown_names;
  for (const std::string& text : texts) {
    const Result<selfplay::Contestant> entrant = load_entrant(setup, text);
    if (!entrant) return error_of(entrant);
    if (const std::string shown = printable(entrant->entrant); !shown_names.insert(shown).second)
      return bad_input("two entrants are named '{}'; rename one", shown);
    setup.entrants.push_back(*entrant);
  }
  // So the same entrants make the same league, in whatever order they are given.
  std::ranges::sort(setup.entrants, {}, &selfplay::Contestant::entrant);
  return {};
}

Result<void> set_up_league(const Context& context, const LeagueOptions& options, selfplay::Setup& setup) {
  if (Result<void> added = add_entrants(setup, options.entrants); !added) return added;
  Result<selfplay::Contestant> filler = setup.load_contestant(options.filler);
  if (!filler) return error_of(filler);
  filler->entrant = selfplay::kFillerName;
  setup.teams.fill(*filler);
  selfplay::tell_apart(setup.contestants());

  const Result<std::vector<Side>> roles = roles_named(setup.game(), options.role);
  if (!roles) return error_of(roles);
  if (roles->size() > 1) return {};
  setup.entrants_role = roles->front();
  const auto seats = std::ranges::count(setup.seat_teams(), roles->front());
  if (seats == 0) return bad_input("--role: this config deals nobody that role; change it, or drop the flag");
  if (std::ssize(setup.entrants) <= seats) {
    context.warn(fmt::format(
        "--role: the entrants all fit in its {} seats, so they win and lose together and differ at most "
        "in score; to rank them by wins, give more entrants than seats",
        seats));
  }
  return {};
}

// Before the games are played, which may take hours.
Result<void> check_league_page(const LeagueOptions& options) {
  if (!is_page_file(options.html)) return {};
  const std::string& results = options.batch.scenario.results;
  if (!results.empty() && is_same_file(options.html, results))
    return bad_input("{}: --results has that file; give --html another name", options.html);
  return check_page_replaceable(options.html).and_then([&] { return check_writable(options.html); });
}

}  // namespace

Result<SeriesPlan> plan_league(const Context& context, const LeagueOptions& options) {
  return check_league_page(options).and_then([&] {
    return plan_series(context, options,
                       [&](selfplay::Setup& setup) { return set_up_league(context, options, setup); });
  });
}

Result<void> run_league(
    const Context& context, const LeagueOptions& options,
    const std::function<Result<void>(const review::Report&, const std::string& page)>& on_result) {
  std::vector<SharedMap> maps;
  const auto set_up = [&](selfplay::Setup& setup) {
    if (setup.scenario.map) maps.push_back(setup.scenario.map);
    return set_up_league(context, options, setup);
  };
  const auto on_report = [&](const review::Report& report) {
    const std::string page = options.html.empty() ? "" : report_page(report, maps);
    const Result<void> told = on_result(report, page);
    return told && is_page_file(options.html) ? replace_file(options.html, page) : told;
  };
  return check_league_page(options).and_then([&] { return run_series(context, options, set_up, on_report); });
}

}  // namespace crewpilot::engine
