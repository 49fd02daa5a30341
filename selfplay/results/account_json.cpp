#include "selfplay/results/account_json.h"

#include <nlohmann/json.hpp>

#include "base/bad_data.h"

namespace crewpilot::selfplay {
namespace {

using AccountJson = nlohmann::ordered_json;

AccountJson deed_json(const Account::Deed& deed) {
  return {deed.frame, deed.seat, deed.victim, deed.at.x, deed.at.y, deed.room, deed.witnesses};
}

AccountJson meeting_json(const Account::Meeting& meeting) {
  AccountJson json = {{"frame", meeting.frame},
                      {"end", meeting.end},
                      {"caller", meeting.caller},
                      {"body", meeting.body},
                      {"ejected", meeting.ejected}};
  for (const Account::Vote& vote : meeting.votes) {
    AccountJson row = {vote.frame, vote.seat,    vote.target, vote.evidence,
                       vote.stage, vote.suspect, vote.chance};
    if (vote.stage.empty()) row.erase(row.begin() + 4, row.end());
    json["votes"].push_back(std::move(row));
  }
  for (const Account::Remark& remark : meeting.chat)
    json["chat"].push_back(AccountJson::array({remark.frame, remark.seat, remark.text}));
  return json;
}

class AccountReader {
 public:
  explicit AccountReader(int seats) : seats_(seats) {}

  [[nodiscard]] Account read(const JsonField& object) const {
    if (const int version = count(object["version"]); version > kAccountVersion)
      throw BadData("its account is of version {}, which needs a newer crewpilot", version);
    Account account{object["ending"].text(), count(object["start"]), count(object["end"])};
    if (const auto cooldown = object.find("cooldown")) account.cooldown = cooldown->integer(0, INT_MAX);
    if (const auto players = object.find("players")) {
      for (const JsonField& name : row(*players, seats_)) account.players.push_back(name.text());
    }
    if (const auto left = object.find("tasks_left")) account.tasks_left = counts(*left);
    if (const auto time = object.find("time")) {
      for (const std::string& key : time->keys()) account.time[key] = counts((*time)[key]);
    }
    for (const JsonField& item : object.items_of("kills", kMostItems)) account.kills.push_back(deed(item));
    for (const JsonField& item : object.items_of("vents", kMostItems)) account.vents.push_back(deed(item));
    for (const JsonField& item : object.items_of("meetings", kMostItems))
      account.meetings.push_back(meeting(item));
    for (const JsonField& item : object.items_of("absences", kMostItems)) {
      const std::vector<JsonField> r = row(item, 3);
      account.absences.push_back({seat(r[0]), count(r[1]), count(r[2])});
    }
    return account;
  }

 private:
  static constexpr std::size_t kMostItems = 1 << 20;
  static constexpr int kLargest = 1 << 28;  // So that a few can be added.

  static int count(const JsonField& field) { return field.integer(0, kLargest); }
  [[nodiscard]] int seat(const JsonField& field, int least = 0) const {
    return field.integer(least, seats_ - 1);
  }

  static std::vector<JsonField> row(const JsonField& field, std::size_t least) {
    std::vector<JsonField> items = field.items(kMostItems);
    if (items.size() < least) field.refuse(fmt::format("a list of {} values", least));
    return items;
  }

  [[nodiscard]] std::vector<int> counts(const JsonField& field) const {
    std::vector<int> values;
    for (const JsonField& item : row(field, seats_)) values.push_back(count(item));
    return values;
  }

  [[nodiscard]] Account::Deed deed(const JsonField& field) const {
    const std::vector<JsonField> r = row(field, 7);
    Account::Deed deed{count(r[0]),
                       seat(r[1], Account::kNobody),
                       seat(r[2], Account::kNobody),
                       {r[3].integer(-kLargest, kLargest), r[4].integer(-kLargest, kLargest)},
                       r[5].text()};
    for (const JsonField& witness : r[6].items(seats_)) deed.witnesses.push_back(seat(witness));
    return deed;
  }

  [[nodiscard]] Account::Meeting meeting(const JsonField& object) const {
    Account::Meeting meeting{count(object["frame"]), count(object["end"]),
                             seat(object["caller"], Account::kNobody), seat(object["body"], Account::kNobody),
                             seat(object["ejected"], Account::kNobody)};
    for (const JsonField& item : object.items_of("votes", seats_)) {
      const std::vector<JsonField> r = row(item, 4);
      Account::Vote& vote = meeting.votes.emplace_back(
          Account::Vote{count(r[0]), seat(r[1]), seat(r[2], Account::kSkip), r[3].text()});
      if (r.size() < 7) continue;
      vote.stage = r[4].text();
      vote.suspect = seat(r[5], Account::kNobody);
      vote.chance = r[6].integer(0, 100);
    }
    for (const JsonField& item : object.items_of("chat", kMostItems)) {
      const std::vector<JsonField> r = row(item, 3);
      meeting.chat.push_back({count(r[0]), seat(r[1]), r[2].text()});
    }
    return meeting;
  }

  int seats_;
};

}  // namespace

nlohmann::ordered_json account_json(const Account& account) {
  AccountJson json = {{"version", kAccountVersion},
                      {"ending", account.ending},
                      {"start", account.start},
                      {"end", account.end}};
  if (account.cooldown > 0) json["cooldown"] = account.cooldown;
  if (!account.players.empty()) json["players"] = account.players;
  if (!account.tasks_left.empty()) json["tasks_left"] = account.tasks_left;
  for (const auto& [key, ticks] : account.time) json["time"][key] = ticks;
  for (const Account::Deed& kill : account.kills) json["kills"].push_back(deed_json(kill));
  for (const Account::Deed& vent : account.vents) json["vents"].push_back(deed_json(vent));
  for (const Account::Meeting& meeting : account.meetings) json["meetings"].push_back(meeting_json(meeting));
  for (const Account::Absence& gap : account.absences)
    json["absences"].push_back({gap.seat, gap.from, gap.to});
  return json;
}

Account read_account(const JsonField& object, int seats) { return AccountReader(seats).read(object); }

}  // namespace crewpilot::selfplay
