#include "review/export/export.h"

#include "record/tick_json.h"
#include "review/colors.h"
#include "review/draw/theme.h"
#include "review/draw/view.h"
#include "review/export/story.h"
#include "review/export/video.h"
#include "review/png.h"
#include "review/wording.h"

namespace crewpilot::review {
namespace {
namespace fs = std::filesystem;
using record::Tick;

constexpr int kUsualTiles = 40, kMostTiles = 400;

class Exporter {
 public:
  Exporter(const GameLogs& logs, const Export& job)
      : job_(job),
        track_(*logs.seat_logs[logs.chosen].track),
        game_(logs.seat_logs[logs.chosen].presentation()),
        view_(logs.seat_logs),
        seat_log_(logs.chosen),
        every_(std::max(1, job.every)) {}

  Result<void> write(Output& output) {
    const PictureSource video = [&](const PictureVisitor& visit) {
      return pictures(4, [&](int, const Canvas& picture) { return visit(picture); });
    };
    switch (job_.format) {
      case Format::kHtml:
        return output.write(story_of(track_, game_, job_.range));
      case Format::kPng:
        return pictures(1, [&](int, const Canvas& picture) { return output.write(encode_png(picture)); });
      case Format::kSheet:
        return sheet().and_then([&](const Canvas& canvas) { return output.write(encode_png(canvas)); });
      case Format::kGif:
        return write_gif(video, output);
      case Format::kMp4:
        return write_mp4(video, output);
      case Format::kJsonl:
        return track_.for_each(job_.range, every_, [&](const Tick& tick) {
          return output.write(to_json_line(tick, track_.events_in({tick.number, tick.number})) + '\n');
        });
      case Format::kRaw:
        return write_raw(output);
    }
    return {};
  }

  // It checks every name first, so that a clash leaves nothing half done.
  Result<void> write_folder() {
    const auto file_for = [&](int frame) { return job_.path / fmt::format("frame-{:06}.png", frame); };
    for (int frame = job_.range.from; frame <= job_.range.to && !job_.replace; frame += every_) {
      if (Result<void> vacant = check_vacant(file_for(frame)); !vacant) return vacant;
    }
    std::error_code error;
    fs::create_directories(job_.path, error);
    if (error)
      return bad_input("{}: {}; give -o a folder that can be written", job_.path.string(), error.message());
    return pictures(1, [&](int frame, const Canvas& picture) {
      return Output::open(file_for(frame), job_.replace).and_then([&](const std::unique_ptr<Output>& output) {
        return output->write(encode_png(picture)).and_then([&] { return output->finish(); });
      });
    });
  }

 private:
  // It is a dump that can be read back.
  Result<void> write_raw(Output& output) {
    const bool is_stream = record::StreamState(track_.info()).history != nullptr;
    return track_.for_each_message(job_.range, every_, [&](const Tick& tick, Message message) {
      if (is_stream) return output.write(stream_record(tick.mind.tick.value_or(tick.number), message));
      return output.write({reinterpret_cast<const char*>(message.data()), message.size()});
    });
  }

  Result<void> pictures(int usual_scale, const std::function<Result<void>(int frame, const Canvas&)>& visit) {
    constexpr int kViewHeight = 768;
    const int scale = job_.scale > 0 ? job_.scale : usual_scale;
    Canvas canvas = job_.overlays ? Canvas(View::kWidth, kViewHeight)
                                  : Canvas(game_.screen.x * scale, game_.screen.y * scale);
    return track_.for_each(job_.range, every_, [&](const Tick& tick) {
      const int frame = tick.number;
      if (job_.overlays) {
        view_.draw(canvas, {.seat_log = seat_log_, .frame = frame, .layers = *job_.overlays});
      } else {
        canvas.paste(Canvas(game_, track_.whole_message(frame)), canvas.bounds());
      }
      return visit(frame, canvas);
    });
  }

  Result<Canvas> sheet() {
    using namespace theme;
    const int span = job_.range.to - job_.range.from;
    const int every = job_.every > 0 ? job_.every : span / kUsualTiles + 1;
    const int tiles = span / every + 1;
    const int scale = std::max(1, job_.scale);
    if (tiles * scale * scale > kMostTiles * 4 || tiles > kMostTiles)
      return bad_input("a sheet of {} frames at scale {} is too large; raise --every, or narrow the range",
                       tiles, scale);
    const Offset screen = game_.screen * scale;
    const Offset size{job_.overlays ? 2 * screen.x + 2 : screen.x, screen.y + (job_.overlays ? 38 : 22)};
    const int columns = std::min(tiles, job_.overlays ? 5 : 8);
    const Offset pitch{size.x + kGap, size.y + kGap / 2};
    Canvas canvas(kGap + columns * pitch.x, kGap + (tiles + columns - 1) / columns * pitch.y, kPage);
    const StageColors colors(game_, track_.decisions());
    for (int tile = 0; tile < tiles; ++tile) {
      const int frame = job_.range.from + tile * every;
      const Tick* tick = track_.at(frame);
      if (tick == nullptr) continue;
      const CanvasPos corner{kGap + tile % columns * pitch.x, kGap + tile / columns * pitch.y};
      canvas.paste(Canvas(game_, track_.whole_message(frame)), {corner.x, corner.y, screen.x, screen.y});
      canvas.text(corner + Offset{0, screen.y + 11}, fmt::format("{}  frame {}", clock_text(frame), frame),
                  {kDim, 11});
      if (!job_.overlays) continue;
      const record::Mind& mind = tick->mind;
      canvas.text_right(corner + Offset{size.x, screen.y + 11}, mind.stage,
                        {colors.of(mind.stage), 11, true});
      canvas.text(corner + Offset{0, screen.y + 27}, mind.reason, {kText, 11}, size.x);
      view_.draw_close_up(canvas, {corner.x + screen.x + 2, corner.y, screen.x, screen.y},
                          {.seat_log = seat_log_, .frame = frame, .layers = *job_.overlays}, 0.75 * scale);
    }
    return canvas;
  }

  const Export& job_;
  record::Track& track_;
  const Presentation& game_;
  View view_;
  int seat_log_, every_;
};

}  // namespace

Result<void> export_game(const GameLogs& logs, const Export& job) {
  const SeatLog& seat_log = logs.seat_logs[logs.chosen];
  int first = job.range.from;
  while (first <= job.range.to && seat_log.track->at(first) == nullptr) first += std::max(1, job.every);
  if (first > job.range.to) return bad_input("{}: those frames are damaged; choose others", seat_log.name);

  Exporter exporter(logs, job);
  const bool is_one = job.range.to - job.range.from < std::max(1, job.every);
  if (job.format == Format::kPng && job.path.extension() != ".png" && job.path != "-")
    return exporter.write_folder();
  if (job.format == Format::kPng && !is_one)
    return bad_input("{}: one PNG holds one frame; give --frame, --format sheet or a folder",
                     job.path.string());
  return Output::open(job.path, job.replace).and_then([&](const std::unique_ptr<Output>& output) {
    return exporter.write(*output).and_then([&] { return output->finish(); });
  });
}

}  // namespace crewpilot::review
