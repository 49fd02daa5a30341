#include "bot/persephone/announcer.h"

namespace crewpilot::persephone {
namespace {

// The game may have cut the shout into lines.
bool is_line_of(const Claim& claim, std::string_view line) {
  const auto matches = [](char said, char read) { return read == said || read == kUnreadable; };
  const std::string said = phrase(claim);
  return understand(line) == claim || !std::ranges::search(said, line, matches).empty();
}

}  // namespace

std::optional<Claim> Announcer::news(const Situation& now, const Claim& own) const {
  if (own != said_) return own;
  for (int player = 0; player < kMaxPlayers; ++player) {
    const Person& person = now.beliefs.people[player];
    if (player != now.beliefs.self && !person.speaks && !named_[player] && now.beliefs.is_here(player) &&
        person.is_on(now.team()) && is_key(*person.role) && person.proof >= Person::Proof::kBadge)
      return Claim{.role = *person.role, .about = player};
  }
  return std::nullopt;
}

void Announcer::take_back_last() {
  if (const std::optional<int> about = unchecked_->claim.about) {
    named_.reset(*about);
  } else {
    said_.reset();
  }
  unchecked_.reset();
}

void Announcer::check_last(const Situation& now) {
  const Beliefs& beliefs = now.beliefs;
  const bool has_read_all =
      !beliefs.has_news && (now.seen.view == View::kWorld || now.seen.view == View::kShout);
  if (!has_read_all || !beliefs.own_shout || unchecked_->tick < beliefs.round_began) {
    if (unchecked_->is_early && cooldown_->should_be_over(beliefs.tick)) take_back_last();
  } else if (is_line_of(unchecked_->claim, *beliefs.own_shout)) {
    cooldown_->note_success(unchecked_->tick);
    unchecked_.reset();
  } else {
    cooldown_->note_failure(unchecked_->tick);
    take_back_last();
  }
}

std::string Announcer::shout(const Situation& now, const Claim& own) {
  const int tick = now.beliefs.tick;
  if (!cooldown_) cooldown_.emplace(now.settings.shout_cooldown + now.settings.nav.menu_margin);
  if (std::exchange(round_, now.beliefs.round) != round_) said_.reset();
  if (unchecked_ && tick - unchecked_->tick <= now.control.longest_delay) return {};
  if (unchecked_) check_last(now);

  const std::optional<Claim> claim = news(now, own);
  if (!claim || (claim->about && unchecked_ && unchecked_->is_early)) return {};
  if (unchecked_ && !unchecked_->is_early) cooldown_->start(unchecked_->tick);
  unchecked_.reset();
  if (!cooldown_->is_worth_a_try(tick)) return {};
  unchecked_ = {*claim, tick, !cooldown_->should_be_over(tick)};
  if (claim->about) {
    named_.set(*claim->about);
  } else {
    said_ = claim;
  }
  return phrase(*claim);
}

}  // namespace crewpilot::persephone
