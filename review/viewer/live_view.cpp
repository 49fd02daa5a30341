#include "review/viewer/live_view.h"

#include <csignal>
#include <future>

#include "record/memory_track.h"
#include "review/viewer/window.h"

namespace crewpilot::review {

Result<std::unique_ptr<LiveView>> LiveView::open(std::vector<std::string> names) {
  names.resize(std::min<std::size_t>(names.size(), kMostShown));
  std::unique_ptr<LiveView> view(new LiveView());
  std::promise<Result<void>> opening;
  std::future<Result<void>> opened = opening.get_future();
  view->thread_ =
      std::thread([self = view.get(), names = std::move(names), opening = std::move(opening)]() mutable {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, nullptr);
        const Result<std::unique_ptr<Window>> window = Window::open();
        opening.set_value(window ? Result<void>() : error_of(window));
        if (window) self->run(**window, names);
        const std::lock_guard lock(self->mutex_);
        self->closed_ = true;
        self->inbox_.clear();
      });
  if (const Result<void> result = opened.get(); !result) return error_of(result);
  return view;
}

LiveView::~LiveView() {
  {
    const std::lock_guard lock(mutex_);
    closed_ = true;
  }
  thread_.join();
}

std::unique_ptr<record::Sink> LiveView::begin(int bot, record::LogInfo info) {
  if (bot >= kMostShown) return nullptr;
  post({bot, std::move(info), {}});
  return std::make_unique<record::CallbackSink>([this, bot](record::Entry entry) {
    post({bot, std::nullopt, std::move(entry)});
  });
}

void LiveView::post(Update update) {
  constexpr std::size_t kMostWaiting = 24'000;  // A window that falls this far behind is closed.
  const std::lock_guard lock(mutex_);
  closed_ = closed_ || inbox_.size() >= kMostWaiting;
  if (!closed_) inbox_.push_back(std::move(update));
}

void LiveView::run(Window& window, const std::vector<std::string>& names) {
  std::vector<SeatLog> seat_logs;
  std::vector<std::shared_ptr<record::MemoryTrack>> tracks;
  for (const std::string& name : names) {
    tracks.push_back(std::make_shared<record::MemoryTrack>(record::LogInfo{.name = name}));
    seat_logs.push_back({name, tracks.back()});
  }
  Viewer viewer(seat_logs, {.playing = true, .live = true});
  run_viewer(window, viewer, [&] {
    std::deque<Update> updates;
    {
      const std::lock_guard lock(mutex_);
      if (closed_) return PollResult::kStop;
      updates.swap(inbox_);
    }
    for (Update& update : updates) {
      std::shared_ptr<record::MemoryTrack>& track = tracks[update.bot];
      if (update.info) {
        seat_logs[update.bot].game = update.info->definition;
        seat_logs[update.bot].track = track = std::make_shared<record::MemoryTrack>(*std::move(update.info));
      } else {
        track->add(std::move(update.entry));
      }
    }
    return updates.empty() ? PollResult::kNone : PollResult::kChanged;
  });
}

}  // namespace crewpilot::review
