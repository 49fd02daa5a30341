#include "net/stop_deadline.h"

#include <boost/asio/io_context.hpp>
#include <thread>

#include "net/event_loop.h"

namespace crewpilot::net {

struct StopDeadline::Impl {
  Impl(std::chrono::milliseconds limit, std::function<void()> overdue, From from)
      : timer(loop), signals(loop, [=, this] {
          if (from == From::kSignal) timer.after(limit, overdue);
        }) {
    if (from == From::kNow) timer.after(limit, std::move(overdue));
    thread = std::jthread([this] { loop.context().run(); });
  }

  EventLoop loop;
  Timer timer;
  StopSignals signals;
  std::jthread thread;
};

StopDeadline::StopDeadline(std::chrono::milliseconds limit, std::function<void()> overdue, From from)
    : impl_(std::make_unique<Impl>(limit, std::move(overdue), from)) {}

StopDeadline::~StopDeadline() { impl_->loop.context().stop(); }

}  // namespace crewpilot::net
