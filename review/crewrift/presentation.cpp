#include "review/crewrift/presentation.h"

#include "game/crewrift/stream_ids.h"
#include "game/crewrift/vocabulary.h"
#include "review/among_them/ending.h"
#include "review/among_them/presentation.h"
#include "review/crewrift/debug_drawing.h"
#include "review/sprite_v1/picture.h"

namespace crewpilot::crewrift {
namespace {

// A damaged message is drawn as far as it goes.
sprite_v1::Scene scene_in(Message message) {
  sprite_v1::Scene scene;
  static_cast<void>(scene.apply(message));
  return scene;
}

Presentation make_presentation() {
  Presentation game = among_them::presentation();
  game.draw = [](Message message, std::span<Rgb> pixels) {
    sprite_v1::draw_scene(scene_in(message), {kScreenSize, kScreenSize}, pixels);
  };
  game.draw_map = [](Message message, Offset size) {
    return sprite_v1::sprite_picture(scene_in(message), sprite::kMap, size);
  };
  game.draw_for_server = debug_drawing;
  game.explain_ending = [](record::Track& track, const record::Event& end) {
    return among_them::explain_ending(track, end, among_them::Outcome::kCrew);
  };
  for (int color = 0; color < kColorCount; ++color)
    game.players[color] = {std::string(kRoster.names[color]), kRoster.colors[color]};
  EventStyle& meeting = *std::ranges::find(game.events, game.meeting_event, &EventStyle::kind);
  meeting.sentence = "{who} reports {whom}'s body";
  meeting.if_nobody = "{who} calls a meeting";
  game.events.push_back({"reconnected", "It is back after a drop", tint::kAmber, 1});
  game.player_on_screen = kEye;
  game.unmapped_is_relative = false;
  return game;
}

}  // namespace

const Presentation& presentation() {
  static const Presentation kPresentation = make_presentation();
  return kPresentation;
}

}  // namespace crewpilot::crewrift
