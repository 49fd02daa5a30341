#include "bot/persephone/speech.h"

#include <algorithm>
#include <vector>

#include "perception/persephone/observation.h"

namespace crewpilot::persephone {
namespace {

using Words = std::vector<std::string_view>;

// A full stop inside a word stays, as it is part of a player's label.
Words words_of(std::string_view text) {
  Words words;
  while (!text.empty()) {
    std::string_view word = text.substr(0, text.find_first_of(" ,"));
    text.remove_prefix(std::min(text.size(), word.size() + 1));
    word = word.substr(0, word.find_last_not_of(".!:") + 1);
    if (!word.empty()) words.push_back(word);
  }
  return words;
}

// Allows unreadable letters if any other matches, one wrong letter in five, and an unreadable final mark.
bool reads_as(std::string_view word, std::string_view known) {
  if (word.size() == known.size() + 1 && word.back() == kUnreadable) word.remove_suffix(1);
  if (word.size() != known.size()) return false;
  std::size_t right = 0;
  std::size_t wrong = 0;
  for (std::size_t i = 0; i < word.size(); ++i) {
    if (word[i] != kUnreadable) ++(word[i] == known[i] ? right : wrong);
  }
  return wrong <= right / 4 && (right > 0 || word.size() <= 2);
}

std::optional<Role> role_named(std::string_view word) {
  for (const Role role :
       {Role::kHades, Role::kCerberus, Role::kPersephone, Role::kDemeter, Role::kShade, Role::kNymph}) {
    if (reads_as(word, title_of(role))) return role;
  }
  if (word == title_of(Team::kShades)) return Role::kShade;
  if (word == title_of(Team::kNymphs)) return Role::kNymph;
  return std::nullopt;
}

// Returns a player only if the word fits exactly one label.
std::optional<int> player_named(std::string_view word) {
  std::optional<int> found;
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (word == player_label(player)) return player;
  }
  for (int player = 0; player < kMaxPlayers; ++player) {
    if (!reads_as(word, player_label(player))) continue;
    if (found) return std::nullopt;
    found = player;
  }
  return found;
}

Claim::Plan plan_in(const Words& words) {
  const auto has = [&](std::string_view known) {
    return std::ranges::any_of(words, [&](std::string_view word) { return reads_as(word, known); });
  };
  if (has("DONE") && !has("NOT")) return Claim::Plan::kDone;
  if (has("MEET") && (has("WEST") || has("EAST"))) return Claim::Plan::kMeet;
  return has("SEND") ? Claim::Plan::kCross : Claim::Plan::kNone;
}

}  // namespace

std::string phrase(const Claim& claim) {
  std::string text = claim.about ? player_label(*claim.about) + " IS " : "I AM ";
  text.append(is_key(claim.role) ? "" : "A ").append(title_of(claim.role));
  if (claim.plan == Claim::Plan::kMeet)
    text += team_of(claim.role) == Team::kShades ? ". MEET WEST" : ". MEET EAST";
  if (claim.plan == Claim::Plan::kCross) text += ". SEND ME OVER";
  if (claim.plan == Claim::Plan::kDone) text += ". DONE";
  return text;
}

std::optional<Claim> understand(std::string_view text) {
  const Words words = words_of(text);
  for (std::size_t at = 0; at < words.size(); ++at) {
    const std::optional<Role> role = role_named(words[at]);
    if (!role) continue;
    std::size_t lead = at;  // The number of words before the role and its article.
    if (lead > 1 && (words[lead - 1] == "A" || words[lead - 1] == "~" || words[lead - 1] == "THE")) --lead;
    const std::string_view verb = lead > 0 ? words[lead - 1] : "";
    const std::string_view subject = lead > 1 ? words[lead - 2] : "";
    if (verb == "IM" || (verb.starts_with('I') && reads_as(verb, "I'M")) ||
        (subject == "I" && reads_as(verb, "AM")) || (at == 0 && words.size() > 1 && words[1] == "HERE")) {
      return Claim{*role, is_key(*role) ? plan_in(words) : Claim::Plan::kNone};
    }
    if (const auto about = verb == "IS" ? player_named(subject) : std::nullopt)
      return Claim{.role = *role, .about = about};
  }
  return std::nullopt;
}

}  // namespace crewpilot::persephone
