#include "selfplay/outside/outside_pacer.h"

#include <algorithm>
#include <limits>
#include <thread>

namespace crewpilot::selfplay {
namespace {
using namespace std::chrono_literals;
using net::Clock;

constexpr Clock::duration kTick = std::chrono::nanoseconds(1s) / kTicksPerSecond;
constexpr int kStreakForProof = 8;
constexpr Clock::duration kFirstPause = 50us, kLongestPause = 2ms;  // Between checks of its threads.
constexpr Clock::duration kLongestNap = 1s;  // A thread that sleeps longer is not waited for.
// Looking into a bot's socket takes about 10 ms, so it is done only for the frames on which it may be
// starting.
constexpr int kStartingFrames = 8;
constexpr Clock::duration kPauseBetweenLooks = 100ms;

}  // namespace

void OutsidePacer::greet() {
  sent_at_ = Clock::now();
  before_.readies = std::numeric_limits<std::int64_t>::max();  // With no frame yet, "ready" answers nothing.
  ask_for_pongs();
  await_rest(sent_at_ + std::min(limits_.answer, limits_.patience));
  await_pongs(sent_at_ + limits_.probe);
}

void OutsidePacer::send(Message message) {
  ++frames_;
  sent_at_ = Clock::now();
  before_ = link_->heard();
  packets_due_ = (behind_ ? packets_due_ : before_.packets) + 1;
  link_->send(message);
  if (!will_say_done()) ask_for_pongs();
}

OutsidePacer::Answer OutsidePacer::await_answer() {
  const Answer answer = await_signs();
  if (link_->lost() || link_->abandoned()) return Answer::kInTime;
  if (answer == Answer::kHung) return answer;
  learn_order();
  if (habit_ == Habit::kUnknown) learn_habit(answer == Answer::kInTime);
  if (limits_.real_time) link_->wait(sent_at_ + kTick, [this] { return said_ready() || link_->lost(); });
  was_ready_ = said_ready();
  if (answer == Answer::kLate) {
    fall_behind();
    // A bot that never goes idle is played in real time, and is on time as long as it reads its frames.
    return ever_rested_ ? Answer::kLate : Answer::kInTime;
  }
  if (std::exchange(behind_, false) && habit_ == Habit::kEveryFrame) await_backlog();
  return Answer::kInTime;
}

// The "ready" of a bot that answers every frame follows its buttons, so it may belong to the frame before.
bool OutsidePacer::said_done() const { return habit_ == Habit::kEveryFrame ? sent_buttons() : said_ready(); }

OutsidePacer::Answer OutsidePacer::await_signs() {
  // The limits start now, since this bot gets no second ping while the arena waits for another seat.
  const Time now = Clock::now();
  const Time last = now + limits_.patience;
  const Time soon = behind_ ? sent_at_ + kTick : std::min(last, now + limits_.answer);
  if (will_say_done()) {
    const Time due = habit_ == Habit::kEveryFrame ? soon : sent_at_ + limits_.probe;
    if (wait(due, [] { return false; })) return Answer::kInTime;
    ask_for_pongs();
  }
  if (!await_reading(last)) return Answer::kHung;
  if (!await_rest(ever_rested_ && !behind_ ? last : soon)) return Answer::kLate;
  // A "ready" may follow buttons that come now, and must not be taken for the next frame's.
  if (habit_ == Habit::kUnknown && !sent_buttons() &&
      wait(sent_at_ + limits_.probe, [this] { return sent_buttons(); }))
    await_rest(Clock::now() + limits_.answer);
  return habit_ == Habit::kEveryFrame && !sent_buttons() ? Answer::kLate : Answer::kInTime;
}

bool OutsidePacer::wait(Time deadline, const std::function<bool()>& done) {
  return link_->wait(deadline, [&] { return said_done() || link_->lost() || done(); });
}

// Only one ping is ever unanswered, since a bot may answer just the last of several.
void OutsidePacer::ask_for_pongs() {
  const std::int64_t pongs = link_->heard().pongs;
  const bool unanswered = pongs == pongs_at_ping_;
  pongs_wanted_ = pongs + (unanswered ? 3 : 2);
  pongs_at_ping_ = pongs;
  if (!unanswered) link_->ping();
}

// A bot that is still starting has sent no pong, and may look idle. What it leaves unread tells it from one
// that never pongs.
bool OutsidePacer::await_reading(Time deadline) {
  const auto has_ponged = [this] { return link_->heard().pongs > 0; };
  while (frames_ <= kStartingFrames && !has_ponged() && link_->has_unread()) {
    if (Clock::now() >= deadline || link_->abandoned()) return false;
    if (wait(std::min(deadline, Clock::now() + kPauseBetweenLooks), has_ponged)) break;
  }
  if (has_ponged() && !await_pongs(deadline)) return false;
  return wait(deadline, [this] { return !link_->clogged(); });
}

bool OutsidePacer::await_pongs(Time deadline) {
  while (link_->heard().pongs < pongs_wanted_ && !said_done() && !link_->lost()) {
    if (std::exchange(pongs_at_ping_, link_->heard().pongs) != link_->heard().pongs) link_->ping();
    if (!wait(deadline, [this] { return link_->heard().pongs > pongs_at_ping_; })) return false;
  }
  return true;
}

// A late bot may answer each frame that it missed, or skip to the newest.
void OutsidePacer::await_backlog() {
  while (link_->heard().packets < packets_due_ && !link_->lost()) {
    before_ = link_->heard();
    if (!wait(Clock::now() + limits_.answer, [this] { return sent_buttons(); })) return;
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
    if (wait(now, [] { return false; })) return true;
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
  if (!sent_buttons() || heard.pongs == before_.pongs || will_say_done() || behind_ || in_order_ < 0) return;
  in_order_ = heard.pongs_at_packet == before_.pongs ? in_order_ + 1 : -1;
}

void OutsidePacer::fall_behind() {
  const Time now = Clock::now();
  if (!std::exchange(behind_, true) || sent_buttons()) last_packet_ = now;
  // It still reads its frames, so it must be a bot that sends no buttons on some screens.
  if (now > last_packet_ + limits_.patience) habit_ = Habit::kOnChange;
}

}  // namespace crewpilot::selfplay
