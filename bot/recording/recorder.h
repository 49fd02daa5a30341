// A bot that keeps a record of another, and plays exactly as that one does.
#pragma once

#include <chrono>
#include <memory>
#include <vector>

#include "game/bot.h"
#include "record/tick.h"

namespace crewpilot {

class Recorder final : public Bot {
 public:
  // Called at the first frame, so that a log is dated from then, and a bot that got none leaves none.
  using OpenSinks = std::function<std::vector<std::unique_ptr<record::Sink>>()>;

  using Clock = std::chrono::steady_clock;

  // The bot must have seen no message yet. With `real_time`, a frame that
  // waits long for its answer is a stall.
  Recorder(std::unique_ptr<Bot> bot, OpenSinks open, bool real_time,
           std::function<Clock::time_point()> now = Clock::now);
  ~Recorder() override;

  // Makes each answer carry a drawing of the mind behind it.
  using Draw = std::string (*)(const record::Mind&);
  void draw_with(Draw draw) { draw_ = draw; }

  void observe(Message message) override;
  Action act() override;
  [[nodiscard]] const BotStatus& status() const override { return bot_->status(); }
  void describe_mind(record::Mind& mind) const override { bot_->describe_mind(mind); }

 private:
  void finish_entry(Action* answer = nullptr);
  void note_troubles(record::Entry& entry);

  std::unique_ptr<Bot> bot_;
  OpenSinks open_;
  bool real_time_;
  Draw draw_ = nullptr;
  std::function<Clock::time_point()> now_;
  std::vector<std::unique_ptr<record::Sink>> sinks_;

  std::optional<record::Entry> entry_;  // Of the newest frame, until it is answered or passed over.
  Clock::duration thinking_{};          // About that frame.
  Buttons held_;
  int frames_ = 0;
  Clock::time_point began_;
  std::int64_t last_answer_ms_ = 0;
  std::int64_t first_unanswered_ms_ = 0;  // When the oldest frame since then came.
  int unanswered_ = 0;
  bool stuck_ = false;
};

// Now, for LogInfo::started_ms.
std::int64_t unix_ms();

}  // namespace crewpilot
