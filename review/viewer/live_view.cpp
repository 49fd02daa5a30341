#include "review/viewer/live_view.h"

#include "record/memory_track.h"
#include "review/viewer/window.h"

namespace crewpilot::review {

Result<std::unique_ptr<LiveView>> LiveView::open(std::vector<std::string> names) {
  names.resize(std::min<std::size_t>(names.size(), kMostShown));
  std::unique_ptr<LiveView> view(new LiveView());
  auto thread = start_window_thread(Window::kUseExport, [self = view.get(), names = std::move(names)](
                                                            Window& window, const std::stop_token&) {
    self->run(window, names);
    self->close();
  });
  if (!thread) return error_of(thread);
  view->thread_ = *std::move(thread);
  return view;
}

LiveView::~LiveView() { close(); }

void LiveView::close() {
  const std::lock_guard lock(mutex_);
  closed_ = true;
  inbox_.clear();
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
