#include "net/stop_deadline.h"

#include <boost/asio/io_context.hpp>
#include <thread>

#include "net/event_loop.h"

namespace crewpilot::net {

struct StopDeadline::Impl {
  Impl(std::chrono::milliseconds limit, std::function<void()> overdue)
      : timer(loop),
        signals(loop, [this, limit, call = std::move(overdue)] { timer.after(limit, call); }),
        thread([this] { loop.context().run(); }) {}

  EventLoop loop;
  Timer timer;
  StopSignals signals;
  std::jthread thread;
};

StopDeadline::StopDeadline(std::chrono::milliseconds limit, std::function<void()> overdue)
    : impl_(std::make_unique<Impl>(limit, std::move(overdue))) {}

StopDeadline::~StopDeadline() { impl_->loop.context().stop(); }

}  // namespace crewpilot::net
