#include "bot/recording/recorder.h"

namespace crewpilot {
namespace {

using std::chrono::duration_cast;

// A stall is this many frames passed over, or this long from a frame to an answer. The time between frames is
// the server's.
constexpr int kStallFrames = kTicksPerSecond / 4;
constexpr std::int64_t kStallMs = 500;

}  // namespace

Recorder::Recorder(std::unique_ptr<Bot> bot, OpenSinks open, bool real_time,
                   std::function<Clock::time_point()> now)
    : bot_(std::move(bot)), open_(std::move(open)), real_time_(real_time), now_(std::move(now)) {}

Recorder::~Recorder() { finish_entry(); }

void Recorder::observe(Message message) {
  finish_entry();
  if (frames_ == 0) {
    // The log takes its start time as it opens, and opening may be slow.
    began_ = now_();
    sinks_ = open_();
  }
  // The entry comes first, so that a frame on which the bot throws is in the log.
  record::Tick& tick = entry_.emplace(record::Entry{}).tick;
  tick.number = frames_++;
  tick.message.assign(message.begin(), message.end());
  const Clock::time_point start = now_();
  tick.ms = duration_cast<std::chrono::milliseconds>(start - began_).count();
  bot_->observe(message);
  thinking_ = now_() - start;
}

Action Recorder::act() {
  if (entry_) entry_->tick.acted = true;
  const Clock::time_point start = now_();
  Action action = bot_->act();
  thinking_ += now_() - start;
  held_ = action.buttons;
  if (entry_) entry_->tick.chat = action.chat;
  finish_entry(&action);
  return action;
}

void Recorder::finish_entry(Action* answer) {
  if (!entry_) return;
  record::Entry& entry = *entry_;
  record::Tick& tick = entry.tick;
  tick.buttons = held_;
  tick.think_us = static_cast<int>(duration_cast<std::chrono::microseconds>(thinking_).count());
  bot_->describe(entry);
  if (answer != nullptr && draw_ != nullptr) answer->drawing = draw_(tick.mind);
  if (!tick.chat.empty()) entry.events.push_back({tick.number, "said", tick.mind.self, {}, {}, tick.chat});
  note_troubles(entry);

  for (std::size_t i = 1; i < sinks_.size(); ++i) sinks_[i]->add(entry);
  if (!sinks_.empty()) sinks_.front()->add(std::move(entry));
  entry_.reset();
}

void Recorder::note_troubles(record::Entry& entry) {
  const record::Tick& tick = entry.tick;
  const std::optional<WorldPos> here = tick.mind.position;
  if (status().stuck && !stuck_) {
    entry.events.push_back({tick.number, "stuck", {}, {}, here, here ? entry.place : ""});
  }
  stuck_ = status().stuck;
  if (unanswered_ == 0) first_unanswered_ms_ = tick.ms;
  if (!tick.acted) {
    ++unanswered_;
    return;
  }
  const int skipped = std::exchange(unanswered_, 0);
  const std::int64_t answered_ms = tick.ms + tick.think_us / 1000;
  const std::int64_t last_answer_ms = std::exchange(last_answer_ms_, answered_ms);
  // A process that was stopped gets its backlog all at once, so only its last answer dates the stall.
  const std::int64_t gap = answered_ms - (skipped >= kStallFrames ? last_answer_ms : first_unanswered_ms_);
  if (skipped >= kStallFrames || (real_time_ && gap >= kStallMs)) {
    const std::string text = fmt::format("{} ms with no answer, {} frames passed over", gap, skipped);
    entry.events.push_back({.frame = tick.number, .kind = "stall", .at = here, .text = text});
  }
}

std::int64_t unix_ms() {
  return duration_cast<std::chrono::milliseconds>(std::chrono::system_clock::now().time_since_epoch())
      .count();
}

}  // namespace crewpilot
