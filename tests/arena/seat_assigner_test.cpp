#include "arena/among_them/seat_assigner.h"

#include <gtest/gtest.h>

namespace crewpilot::among_them {
namespace {

Config roster(bool closed) {
  return {.closed_roster = closed, .slots = {{.name = "al", .token = "t0"}, {.name = "bo", .token = "t1"}}};
}

// Each guest in order of arrival: "name:slot", "name?" if it is waiting, or "(name)" if it is watching.
std::string places(const SeatAssigner& assigner) {
  std::string text;
  for (const auto& [id, client] : assigner.clients()) {
    text += text.empty() ? "" : " ";
    if (client.place == Client::Place::kSeated)
      text += fmt::format("{}:{}", client.name, client.slot.value_or(-1));
    if (client.place == Client::Place::kWaiting) text += client.name + "?";
    if (client.place == Client::Place::kWatching) text += "(" + client.name + ")";
  }
  return text;
}

// Each comes on a tick of its own.
void arrive(SeatAssigner& assigner, const std::vector<JoinRequest>& requests, bool lobby_open = true) {
  for (const JoinRequest& request : requests) {
    ASSERT_TRUE(
        assigner.admit(assigner.clients().empty() ? 0 : assigner.clients().rbegin()->first + 1, request));
    assigner.seat(lobby_open);
  }
}

TEST(SeatAssigner, RefusesWhatTheConfigForbids) {
  const struct {
    bool closed;
    JoinRequest request;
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
    SCOPED_TRACE(c.request.name + "/" + c.request.slot + "/" + c.request.token);
    SeatAssigner assigner(roster(c.closed));
    const Result<void> admitted = assigner.admit(1, c.request);
    EXPECT_EQ(admitted ? places(assigner) : admitted.error().message, c.outcome);
  }
}

TEST(SeatAssigner, SeatsInSlotOrder) {
  const struct {
    std::string_view name;
    Config config;
    std::vector<JoinRequest> requests;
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
    SeatAssigner assigner(c.config);
    arrive(assigner, c.requests);
    EXPECT_EQ(places(assigner), c.places);
  }
}

TEST(SeatAssigner, OrdersOneTicksArrivalsByNameAndSaysWhoWasTurnedAway) {
  SeatAssigner assigner({});
  ClientId id = 0;
  for (const char* name : {"b", "a", "a"}) ASSERT_TRUE(assigner.admit(++id, {name}));
  const SeatAssigner::Seating seating = assigner.seat(true);
  EXPECT_EQ(seating.seated, (std::vector<ClientId>{2, 1}));
  ASSERT_EQ(seating.turned_away.size(), 1);
  EXPECT_EQ(seating.turned_away[0].id, 3);
  EXPECT_EQ(seating.turned_away[0].reason, "the name is taken");
}

TEST(SeatAssigner, MakesASpectatorOfTheSeventeenth) {
  SeatAssigner assigner({});
  arrive(assigner, std::vector<JoinRequest>(17));
  EXPECT_TRUE(places(assigner).ends_with("Player16:15 (Player17)")) << places(assigner);
}

TEST(SeatAssigner, KeepsSlotsForTheNextGameAndSeatsSpectatorsThen) {
  SeatAssigner assigner({});
  arrive(assigner, {{"c"}, {"b"}, {"a"}, {"far", "9"}});
  arrive(assigner, {{"late"}}, false);
  EXPECT_EQ(places(assigner), "c:0 b:1 a:2 (far) (late)");
  assigner.remove(1);
  assigner.clear_seats();
  assigner.seat(true);
  EXPECT_EQ(places(assigner), "c:0 a:2 far? late:1");
}

TEST(SeatAssigner, RefillsASlotLeftInTheLobby) {
  SeatAssigner assigner({});
  arrive(assigner, {{"a"}, {"b"}, {"c"}});
  assigner.remove(1);
  arrive(assigner, {{"d"}, {"e"}});
  EXPECT_EQ(places(assigner), "a:0 c:2 d:1 e:3");
}

}  // namespace
}  // namespace crewpilot::among_them
