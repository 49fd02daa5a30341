// Compares what the server carries out for each bot with what its policy chose.
#pragma once

#include <deque>
#include <map>

#include "bot/persephone/pixel_bot.h"
#include "tests/support/match.h"

namespace crewpilot::persephone {

class PressAudit {
 public:
  struct Count {
    int all = 0, stray = 0;
  };

  explicit PressAudit(const selfplay::LinkSettings& link) : window_(link.latency + link.jitter + 2) {}

  // A bot whose choices are noted. It must not outlive the audit.
  std::unique_ptr<Bot> bot(int player, const PolicyMaker& make, std::uint64_t seed,
                           const BotSettings& settings = {}) {
    seats_[player];
    return std::make_unique<PixelBot>([=, this] { return std::make_unique<Spy>(make(), *this, player); },
                                      seed, settings);
  }

  void step(test::PersephoneMatch& match) {
    const State before = match.game().state();
    match.step();
    ++tick_;
    const State& after = match.game().state();
    for (const auto& [id, whisper] : after.whispers) {
      const std::size_t old = before.whispers.contains(id) ? before.whispers.at(id).messages.size() : 0;
      for (std::size_t k = old; k < whisper.messages.size(); ++k) judge_whispered(whisper.messages[k]);
    }
    if (after.phase < Phase::kPlaying) return;
    for (const int room : {0, 1}) {
      const std::vector<ChatMessage>& messages = after.rooms[room].messages;
      for (std::size_t k = before.rooms[room].messages.size(); k < messages.size(); ++k)
        judge_shouted(messages[k]);
      if (before.phase == Phase::kSelect) judge_selection(before, after, room);
    }
    judge_swaps(before, after);
  }

  // By kind of action.
  [[nodiscard]] const std::map<std::string, Count>& counts() const { return counts_; }

 private:
  using Act = Intent::Act;
  struct Choice {
    int tick = 0;
    Intent intent;
    bool in_whisper = false;
    std::optional<Who> asker;
  };
  struct Seat {
    std::deque<Choice> choices;         // Those that may still be on their way.
    std::array<Players, 2> offered_to;  // By Swap.
  };
  struct Spy final : Policy {
    Spy(std::unique_ptr<Policy> inner, PressAudit& owner, int seat)
        : policy(std::move(inner)), audit(owner), player(seat) {}
    Intent decide(const Situation& now) override {
      Intent intent = policy->decide(now);
      Seat& seat = audit.seats_[player];
      seat.choices.push_back(
          {audit.tick_, intent, now.beliefs.company.has_value(), now.seen.whisper.wants_in});
      while (seat.choices.front().tick < audit.tick_ - audit.window_) seat.choices.pop_front();
      if (intent.act == Act::kUse && (intent.item == Item::kRoleOffer || intent.item == Item::kRoleAccept))
        seat.offered_to[1] = intent.players;
      if (intent.act == Act::kUse && (intent.item == Item::kColorOffer || intent.item == Item::kColorAccept))
        seat.offered_to[0] = intent.players;
      return intent;
    }
    std::unique_ptr<Policy> policy;
    PressAudit& audit;
    int player;
  };

  void count(const std::string& kind, int player, bool was_chosen) {
    if (!seats_.contains(player)) return;
    ++counts_[kind].all;
    counts_[kind].stray += was_chosen ? 0 : 1;
  }
  [[nodiscard]] bool chose(int player, const std::function<bool(const Choice&)>& is_it) const {
    return seats_.contains(player) &&
           std::ranges::any_of(seats_.at(player).choices, [&](const Choice& choice) {
             return choice.tick >= tick_ - window_ - 1 && is_it(choice);
           });
  }

  void judge_whispered(const ChatMessage& message) {
    const std::pair<std::string_view, Item> control[] = {{says::kOffered[0], Item::kColorOffer},
                                                         {says::kOffered[1], Item::kRoleOffer},
                                                         {says::kWithdrew[1], Item::kRoleWithdraw},
                                                         {says::kShowedRole, Item::kShowRole},
                                                         {says::kOfferedLead, Item::kPass},
                                                         {says::kTookLead, Item::kTake},
                                                         {says::kGranted, Item::kGrant}};
    for (const auto& deed : control) {
      if (message.from != kNobody || message.text != deed.first) continue;
      const Item item = deed.second;
      count(std::string(kItemTitles[static_cast<int>(item)]), message.sprites[0],
            chose(message.sprites[0], [&](const Choice& c) {
              return c.intent.act == Act::kUse && c.intent.item == item &&
                     (item != Item::kGrant || (c.asker && c.asker->player == message.sprites[1]));
            }));
    }
  }

  void judge_shouted(const ChatMessage& message) {
    if (message.from != kNobody) {
      count("shout", message.from, !chose(message.from, [&](const Choice& c) {
              return c.in_whisper && c.intent.say.starts_with(message.text);
            }));
    } else if (message.text == says::kVoted) {
      count("vote", message.sprites[0], chose(message.sprites[0], [&](const Choice& c) {
              return c.intent.act == Act::kVote && c.intent.players[message.sprites[1]];
            }));
    }
  }

  void judge_selection(const State& before, const State& after, int room) {
    const int leader = after.leader_of(room);
    if (after.rooms[room].committed && !before.rooms[room].committed)
      count("commit", leader,
            chose(leader, [](const Choice& c) { return c.intent.act == Act::kSend && c.intent.commit; }));
    if (after.phase != Phase::kSelect) return;  // The game has filled the gaps.
    for (const int hostage : after.rooms[room].chosen) {
      if (!before.players[hostage].chosen)
        count("hostage", leader, chose(leader, [&](const Choice& c) {
                return c.intent.act == Act::kSend && c.intent.players[hostage];
              }));
    }
  }

  void judge_swaps(const State& before, const State& after) {
    for (const auto& [player, seat] : seats_) {
      for (int other = 0; other < after.count(); ++other) {
        const auto is_new = [&, own = player](Swap swap) {
          return after.players[own].knows[other].has_swapped(swap) &&
                 !before.players[own].knows[other].has_swapped(swap);
        };
        if (is_new(Swap::kColor)) count("colour swap", player, seat.offered_to[0][other]);
        if (is_new(Swap::kRole)) count("role swap", player, seat.offered_to[1][other]);
      }
    }
  }

  int window_;
  int tick_ = 0;
  std::map<int, Seat> seats_;
  std::map<std::string, Count> counts_;
};

}  // namespace crewpilot::persephone
