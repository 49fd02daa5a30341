#include "net/event_loop.h"

#include <boost/asio/executor_work_guard.hpp>
#include <boost/asio/io_context.hpp>
#include <boost/asio/signal_set.hpp>
#include <boost/asio/steady_timer.hpp>
#include <utility>

namespace crewpilot::net {
namespace asio = boost::asio;

EventLoop::EventLoop() : context_(std::make_unique<asio::io_context>(1)) {}
EventLoop::~EventLoop() = default;

void EventLoop::run() {
  context_->restart();
  context_->run();
}

void EventLoop::run_ready() {
  context_->restart();
  context_->poll();
}

void EventLoop::run_one(Clock::time_point deadline) {
  context_->restart();
  const auto keep_waiting = asio::make_work_guard(*context_);
  context_->run_one_until(deadline);
}

struct Timer::Impl {
  explicit Impl(EventLoop& loop) : timer(loop.context()) {}
  asio::steady_timer timer;
  // Asio cannot recall a handler that is already due, so each one checks that it is still the latest.
  unsigned generation = 0;
};

Timer::Timer(EventLoop& loop) : impl_(std::make_shared<Impl>(loop)) {}
Timer::~Timer() { cancel(); }

void Timer::at(Clock::time_point time, std::function<void()> callback) {
  impl_->timer.expires_at(time);
  impl_->timer.async_wait([impl = impl_, mine = ++impl_->generation, call = std::move(callback)](auto) {
    if (impl->generation == mine) call();
  });
}

void Timer::after(Clock::duration delay, std::function<void()> callback) {
  at(Clock::now() + delay, std::move(callback));
}

void Timer::cancel() {
  ++impl_->generation;
  impl_->timer.cancel();
}

struct StopSignals::Impl {
  explicit Impl(EventLoop& loop) : signals(loop.context(), SIGINT, SIGTERM) {}
  asio::signal_set signals;
  bool cancelled = false;
};

StopSignals::StopSignals(EventLoop& loop, std::function<void()> callback)
    : impl_(std::make_shared<Impl>(loop)) {
  impl_->signals.async_wait([impl = impl_, call = std::move(callback)](auto, int) {
    if (impl->cancelled) return;
    impl->signals.clear();
    call();
  });
}

StopSignals::~StopSignals() { cancel(); }

void StopSignals::cancel() {
  impl_->cancelled = true;
  impl_->signals.cancel();
}

}  // namespace crewpilot::net
