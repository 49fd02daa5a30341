#include "selfplay/outside/outside_pacer.h"

#include <algorithm>
#include <thread>

namespace crewpilot::selfplay {
namespace {
using namespace std::chrono_literals;
using net::Clock;

constexpr Clock::duration kTick = std::chrono::nanoseconds(1s) / kTicksPerSecond;
constexpr int kStreakForProof = 8;
constexpr Clock::duration kFirstPause = 50us, kLongestPause = 2ms;  // Between checks of its threads.
constexpr Clock::duration kLongestNap = 1s;  // A thread that sleeps longer is not waited for.

}  // namespace

void OutsidePacer::greet() {
  sent_at_ = Clock::now();
  ask_for_pongs();
  await_rest(sent_at_ + limits_.answer);
  await_pongs(sent_at_ + limits_.probe);
}

void OutsidePacer::send(Message message) {
  sent_at_ = Clock::now();
  before_ = link_->heard();
  packets_due_ = (behind_ ? packets_due_ : before_.packets) + 1;
  link_->send(message);
  if (habit_ != Habit::kEveryFrame || behind_) ask_for_pongs();
}

OutsidePacer::Answer OutsidePacer::await_answer() {
  // The limit starts now, since this bot's pongs are not read while the arena waits for another seat.
  const Time deadline = behind_ ? sent_at_ + kTick : Clock::now() + limits_.answer;
  const bool finished = await_signs(deadline);
  if (link_->lost() || link_->abandoned()) return Answer::kInTime;
  if (habit_ == Habit::kUnknown) learn_habit(finished);
  learn_order();
  if (!finished) return fall_behind();
  if (std::exchange(behind_, false) && habit_ == Habit::kEveryFrame) await_backlog();
  return Answer::kInTime;
}

bool OutsidePacer::await_signs(Time deadline) {
  if (habit_ == Habit::kEveryFrame) return await_packet(deadline);
  if (link_->heard().pongs > 0 && !await_pongs(deadline)) return false;
  if (!link_->wait(deadline, [this] { return !link_->clogged() || link_->lost(); })) return false;
  if (!await_rest(deadline)) return false;
  if (habit_ == Habit::kUnknown) await_packet(sent_at_ + limits_.probe);
  return true;
}

// Only one ping is ever unanswered, since a bot may answer just the last of several.
void OutsidePacer::ask_for_pongs() {
  const std::int64_t pongs = link_->heard().pongs;
  const bool unanswered = pongs == pongs_at_ping_;
  pongs_wanted_ = pongs + (unanswered ? 3 : 2);
  pongs_at_ping_ = pongs;
  if (!unanswered) link_->ping();
}

bool OutsidePacer::await_pongs(Time deadline) {
  while (link_->heard().pongs < pongs_wanted_ && !link_->lost()) {
    if (std::exchange(pongs_at_ping_, link_->heard().pongs) != link_->heard().pongs) link_->ping();
    if (!link_->wait(deadline, [this] { return link_->heard().pongs > pongs_at_ping_ || link_->lost(); }))
      return false;
  }
  return true;
}

bool OutsidePacer::await_packet(Time deadline) {
  return link_->wait(deadline, [this] { return link_->heard().packets > before_.packets || link_->lost(); });
}

// A late bot may answer each frame that it missed, or skip to the newest.
void OutsidePacer::await_backlog() {
  while (link_->heard().packets < packets_due_ && !link_->lost()) {
    before_ = link_->heard();
    if (!await_packet(Clock::now() + limits_.answer)) return;
  }
}

// Two checks must agree: one alone could miss work that passes to a thread that it has already read.
bool OutsidePacer::await_rest(Time deadline) {
  std::optional<std::vector<ThreadState>> earlier;
  Clock::duration pause = kFirstPause;
  while (true) {
    const Time now = Clock::now();
    std::vector<ThreadState> threads = threads_below(link_->keeper());
    // Receive whatever the bot sent before it went idle.
    if (link_->wait(now, [this] { return link_->lost(); })) return true;
    const auto busy = std::ranges::count_if(threads, [&](const ThreadState& t) { return is_busy(t, now); });
    if (busy == 0 && threads == earlier) break;
    if ((now >= deadline && (busy > 0 || earlier)) || link_->abandoned()) return false;
    earlier = busy == 0 ? std::optional(std::move(threads)) : std::nullopt;
    if (busy > 0) std::this_thread::sleep_for(std::exchange(pause, std::min(2 * pause, kLongestPause)));
  }
  ever_rested_ = true;
  return true;
}

// A bot that sleeps in its loop paces itself, so it gets one real tick, as on a live server. If it pongs only
// after answering, the sleeps are those of its runtime (as in Go), and are not waited for.
bool OutsidePacer::is_busy(const ThreadState& thread, Time now) {
  if (thread.doing != ThreadState::Doing::kNapping) return thread.doing == ThreadState::Doing::kWorking;
  if (in_order_ >= kStreakForProof) return false;
  auto& [cpu_time, since] = last_run_[thread.id];
  if (std::exchange(cpu_time, thread.cpu_time) != thread.cpu_time) since = now;
  return now < since + kLongestNap && now < sent_at_ + kTick;
}

// A bot that sends only on change can send on several frames in a row, but never repeats its buttons.
void OutsidePacer::learn_habit(bool finished) {
  const std::int64_t packets = link_->heard().packets - before_.packets;
  streak_ = packets == 1 ? streak_ + 1 : 0;
  if (packets == 0 && finished && !behind_) habit_ = Habit::kOnChange;
  if (streak_ >= kStreakForProof && link_->heard().repeats > before_.repeats) habit_ = Habit::kEveryFrame;
}

void OutsidePacer::learn_order() {
  const OutsideLink::Heard& heard = link_->heard();
  if (heard.packets == before_.packets || heard.pongs == before_.pongs || behind_ || in_order_ < 0) return;
  in_order_ = heard.pongs_at_packet == before_.pongs ? in_order_ + 1 : -1;
}

OutsidePacer::Answer OutsidePacer::fall_behind() {
  const Time now = Clock::now();
  const bool newly = !std::exchange(behind_, true);
  if (newly || link_->heard().packets > before_.packets) last_packet_ = now;
  if (newly || link_->heard().pongs > before_.pongs) last_pong_ = now;
  if (now > std::max(last_packet_, last_pong_) + limits_.hang) return Answer::kHung;
  // It still pongs, so it must be a bot that sends no buttons on some screens.
  if (now > last_packet_ + limits_.hang) habit_ = Habit::kOnChange;
  // A bot that never goes idle is played in real time, and is on time as long as it responds.
  const bool responsive = link_->heard().pongs >= pongs_wanted_ || link_->heard().packets > before_.packets;
  return !ever_rested_ && responsive ? Answer::kInTime : Answer::kLate;
}

}  // namespace crewpilot::selfplay
