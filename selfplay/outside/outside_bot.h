// Runs another program as a self-play seat, over its own websocket, and makes the arena wait for it.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <string_view>

#include "game/bot.h"
#include "selfplay/outside/outside_link.h"
#include "selfplay/outside/outside_pacer.h"

namespace crewpilot::selfplay {

// Whether this names a command line rather than one of our policies: it has {url} in it.
bool is_outside_command(std::string_view text);

struct OutsideSettings {
  PaceLimits pace;
  // The seats of a game must share one. Otherwise, while the arena waits for one bot, the others' handshakes
  // and pings go unanswered, and they give up on the server. Null gives this seat its own.
  std::shared_ptr<net::EventLoop> loop;
  // If set, this is polled during every wait. Returning true ends the wait, to abandon the game.
  std::function<bool()> abandoned;
  std::string label;  // For errors. By default it is the command, with its secrets hidden.
};

// Faults of the program itself, as opposed to bad play.
struct OutsideReport {
  std::int64_t frames = 0;       // Sent to it.
  std::int64_t late_frames = 0;  // The game went on without its answer.
  // One line with the cause and its last output, if it exited, disconnected or hung before the last frame.
  std::string crash;
};

// observe() sends and act() waits, so observing for every seat first lets their programs work side by side.
// A program that never connects sets status().error. After a crash the seat holds no buttons.
class OutsideBot : public Bot {
 public:
  // Starts `command` in /bin/sh, with {url} and {seed} filled in. It ends with this object.
  OutsideBot(std::string command, const Protocol& protocol, std::uint64_t seed,
             OutsideSettings settings = {});

  void observe(Message message) override;
  Action act() override;
  [[nodiscard]] const BotStatus& status() const override { return status_; }

  [[nodiscard]] const OutsideReport& report() const { return report_; }
  // The ancestor of all the program's processes, for measuring their CPU and memory.
  [[nodiscard]] pid_t keeper() const { return link_.keeper(); }

 private:
  void await_connection();
  void crash(const std::string& cause);
  [[nodiscard]] bool playing() const { return !status_.error && report_.crash.empty(); }
  [[nodiscard]] std::string with_output(const std::string& cause) const;
  [[nodiscard]] std::string label() const;

  std::string command_;
  OutsideSettings settings_;
  net::Clock::time_point started_ = net::Clock::now();
  OutsideLink link_;
  OutsidePacer pacer_;
  BotStatus status_;
  OutsideReport report_;
};

}  // namespace crewpilot::selfplay
