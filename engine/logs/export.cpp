#include "engine/logs/export.h"

#include <unistd.h>

#include "engine/replays/replay_review.h"
#include "net/stop_deadline.h"
#include "record/draft.h"
#include "record/zip.h"
#include "review/export/export.h"

namespace crewpilot::engine {
namespace {

namespace fs = std::filesystem;
using review::Format;

// By Format.
constexpr std::array<std::string_view, review::kFormatNames.size()> kExtensions = {
    ".html", ".png", ".png", ".gif", ".mp4", ".jsonl", ".bin"};

Result<Format> format_for(const ExportOptions& options) {
  const auto index_in = [](const auto& names, std::string_view name) {
    const auto* found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt : std::optional(static_cast<Format>(found - names.begin()));
  };
  const std::string choices = fmt::format("give --format one of {}", fmt::join(review::kFormatNames, ", "));
  if (!options.format.empty()) {
    if (const auto format = index_in(review::kFormatNames, options.format)) return *format;
    return bad_input("there is no format \"{}\"; {}", printable(options.format), choices);
  }
  if (options.output.empty()) return options.frame ? Format::kPng : Format::kHtml;
  if (options.output == "-") return Format::kJsonl;
  std::error_code ignored;
  const fs::path extension = fs::path(options.output).extension();
  if (fs::is_directory(options.output, ignored) || extension.empty()) return Format::kPng;
  if (extension == ".png" && !options.frame) return Format::kSheet;
  if (const auto format = index_in(kExtensions, extension.string())) return *format;
  return bad_input("{}: its extension names no format; {}", options.output, choices);
}

// In the working directory, named for the log.
fs::path usual_path(const ExportOptions& options, Format format, const std::string& log) {
  if (format == Format::kJsonl) return "-";
  const std::string stem = fs::path(log).stem().string();
  if (format == Format::kPng)
    return options.frame ? fmt::format("{}-{}.png", stem, *options.frame) : stem + "-frames";
  return stem + std::string(kExtensions[static_cast<int>(format)]);
}

Result<review::Export> job_for(ExportOptions& options) {
  if (options.frame && (options.range.from || options.range.to))
    return bad_input("--frame is a range of its own; drop --from and --to");
  if (options.frame) options.range = {options.frame, options.frame};
  const Result<Format> format = format_for(options);
  if (!format) return error_of(format);
  review::Export job{
      .format = *format, .replace = options.force, .every = options.every, .scale = options.scale};
  if (options.overlays || !options.layers.empty()) {
    const Result<review::Layers> layers = review::Layers::parse(options.layers);
    if (!layers) return error_of(layers);
    job.overlays = *layers;
  }
  if (options.output == "-" && *format != Format::kJsonl && *format != Format::kHtml &&
      isatty(STDOUT_FILENO) != 0)
    return bad_input("that format is not for a terminal; give -o the name of a file");
  return job;
}

Result<review::GameLogs> logs_to_export(const Context& context, const ExportOptions& options,
                                        bool with_others) {
  const auto replayed = logs_of_replay(context, {options.log}, options.dump, {options.seat, with_others});
  if (!replayed) return error_of(replayed);
  if (const std::optional<review::GameLogs>& logs = *replayed) return *logs;
  if (with_others || review::holds_logs(options.log))
    return review::open_game(context.games, {options.log}, options.dump, context.warn);
  return review::open_seat_log(context.games, options.log, options.dump, context.warn)
      .map([](const review::SeatLog& seat_log) { return review::GameLogs{{seat_log}}; });
}

}  // namespace

Result<fs::path> export_log(const Context& context, ExportOptions options) {
  Result<review::Export> job = job_for(options);
  if (!job) return error_of(job);
  std::error_code ignored;
  // The game's other logs only add to the overlays.
  const Result<review::GameLogs> logs = logs_to_export(context, options, job->overlays.has_value());
  if (!logs) return error_of(logs);
  const review::SeatLog& seat_log = logs->seat_logs[logs->chosen];
  const Result<record::FrameRange> range = options.range.within(seat_log);
  if (!range) return error_of(range);
  job->range = *range;
  job->path =
      options.output.empty() ? usual_path(options, job->format, seat_log.name) : fs::path(options.output);
  const std::optional<record::ZipPath> zipped = record::split_at_zip(seat_log.name);
  if (fs::equivalent(job->path, zipped ? zipped->zip : fs::path(seat_log.name), ignored))
    return bad_input("{}: that is the file being exported; give -o another name", job->path.string());

  const net::StopDeadline interruption({}, [&] {
    record::Draft::abandon_all();
    context.progress("crewpilot: interrupted; a file that was being written has been left as it was");
    std::_Exit(1);
  });
  if (Result<void> exported = review::export_game(*logs, *job); !exported) return error_of(exported);
  warn_of_damage(context, seat_log);
  return job->path;
}

}  // namespace crewpilot::engine
