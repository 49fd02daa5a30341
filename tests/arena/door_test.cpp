#include "arena/among_them/door.h"

#include <gtest/gtest.h>

namespace crewpilot::among_them {
namespace {

Config roster(bool closed) {
  return {.closed_roster = closed, .slots = {{.name = "al", .token = "t0"}, {.name = "bo", .token = "t1"}}};
}

// Each guest in order of arrival: "name:slot", "name?" if it is waiting, or "(name)" if it is watching.
std::string places(const Door& door) {
  std::string text;
  for (const auto& [id, guest] : door.guests()) {
    text += text.empty() ? "" : " ";
    if (guest.place == Guest::Place::kSeated)
      text += fmt::format("{}:{}", guest.name, guest.slot.value_or(-1));
    if (guest.place == Guest::Place::kWaiting) text += guest.name + "?";
    if (guest.place == Guest::Place::kWatching) text += "(" + guest.name + ")";
  }
  return text;
}

// Each comes on a tick of its own.
void arrive(Door& door, const std::vector<Knock>& knocks, bool lobby_open = true) {
  for (const Knock& knock : knocks) {
    ASSERT_TRUE(door.admit(door.guests().empty() ? 0 : door.guests().rbegin()->first + 1, knock));
    door.seat(lobby_open);
  }
}

TEST(Door, RefusesWhatTheConfigForbids) {
  const struct {
    bool closed;
    Knock knock;
    std::string_view outcome;
  } cases[] = {
      {false, {}, "Player1?"},
      {false, {.name = " a b\t"}, "a_b?"},
      {false, {.token = "unknown"}, "Player1?"},
      {false, {.token = "t1"}, "bo?"},
      {false, {.slot = " 1 ", .token = "t1 "}, "bo?"},
      {false, {.slot = "15"}, "Player1?"},
      {false, {.slot = "16"}, "The slot must be from 0 to 15."},
      {false, {.slot = "-1"}, "The slot must be from 0 to 15."},
      {false, {.slot = "1x"}, "The slot must be from 0 to 15."},
      {false, {.slot = "99999999999"}, "The slot must be from 0 to 15."},
      {false, {.slot = "0"}, "Wrong token for slot 0."},
      {false, {.slot = "0", .token = "t1"}, "Wrong token for slot 0."},
      {false, {.name = "bo"}, "Wrong token for slot 1."},
      {false, {.name = "cy", .slot = "0", .token = "t0"}, "Wrong name for slot 0."},
      {false, {.name = "cy", .token = "t0"}, "Wrong name for slot 0."},
      {true, {.token = "t0"}, "al?"},
      {true, {}, "The roster is closed, and has no such name or token."},
      {true, {.slot = "2"}, "The roster is closed, and has no slot 2."},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.knock.name + "/" + c.knock.slot + "/" + c.knock.token);
    Door door(roster(c.closed));
    const Result<void> admitted = door.admit(1, c.knock);
    EXPECT_EQ(admitted ? places(door) : admitted.error().message, c.outcome);
  }
}

TEST(Door, SeatsInSlotOrder) {
  const struct {
    std::string_view name;
    Config config;
    std::vector<Knock> knocks;
    std::string_view places;
  } cases[] = {
      {"first come", {}, {{"z"}, {"a"}, {}}, "z:0 a:1 Player1:2"},
      {"a gap holds up later slots", {}, {{"c", "2"}, {"a", "0"}}, "c? a:0"},
      {"until it is filled", {}, {{"c", "2"}, {"a", "0"}, {"b"}}, "c:2 a:0 b:1"},
      {"a name is taken", {}, {{"a"}, {"a"}, {"b"}}, "a:0 b:1"},
      {"a slot is taken", {}, {{"a"}, {"b", "0"}}, "a:0"},
      {"a made-up name is free", {}, {{"Player1"}, {}}, "Player1:0 Player2:1"},
      {"a stranger waits behind the roster", roster(false), {{"z"}, {.token = "t0"}}, "z? al:0"},
      {"and sits after it", roster(false), {{"z"}, {.token = "t1"}, {.token = "t0"}}, "z:2 bo:1 al:0"},
      {"a token is in use", roster(true), {{.token = "t0"}, {.token = "t0"}}, "al:0"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.name);
    Door door(c.config);
    arrive(door, c.knocks);
    EXPECT_EQ(places(door), c.places);
  }
}

TEST(Door, OrdersOneTicksArrivalsByNameAndSaysWhoWasTurnedAway) {
  Door door({});
  GuestId id = 0;
  for (const char* name : {"b", "a", "a"}) ASSERT_TRUE(door.admit(++id, {name}));
  const Door::Seating seating = door.seat(true);
  EXPECT_EQ(seating.seated, (std::vector<GuestId>{2, 1}));
  ASSERT_EQ(seating.turned_away.size(), 1);
  EXPECT_EQ(seating.turned_away[0].id, 3);
  EXPECT_EQ(seating.turned_away[0].reason, "the name is taken");
}

TEST(Door, MakesASpectatorOfTheSeventeenth) {
  Door door({});
  arrive(door, std::vector<Knock>(17));
  EXPECT_TRUE(places(door).ends_with("Player16:15 (Player17)")) << places(door);
}

TEST(Door, KeepsSlotsForTheNextGameAndSeatsSpectatorsThen) {
  Door door({});
  arrive(door, {{"c"}, {"b"}, {"a"}, {"far", "9"}});
  arrive(door, {{"late"}}, false);
  EXPECT_EQ(places(door), "c:0 b:1 a:2 (far) (late)");
  door.remove(1);
  door.clear_seats();
  door.seat(true);
  EXPECT_EQ(places(door), "c:0 a:2 far? late:1");
}

TEST(Door, RefillsASlotLeftInTheLobby) {
  Door door({});
  arrive(door, {{"a"}, {"b"}, {"c"}});
  door.remove(1);
  arrive(door, {{"d"}, {"e"}});
  EXPECT_EQ(places(door), "a:0 c:2 d:1 e:3");
}

}  // namespace
}  // namespace crewpilot::among_them
