// Writes a game, or a part of it, as pictures, data or a page.
#pragma once

#include <array>

#include "review/draw/layers.h"
#include "review/seat_log.h"

namespace crewpilot::review {

enum class Format { kHtml, kPng, kSheet, kGif, kMp4, kJsonl, kRaw };
inline constexpr std::array<std::string_view, 7> kFormatNames = {"html", "png",   "sheet", "gif",
                                                                 "mp4",  "jsonl", "raw"};

struct Export {
  Format format = Format::kHtml;
  std::filesystem::path path;  // For PNGs it is a folder, unless it ends in .png.
  bool replace = false;
  record::FrameRange range;  // Within the log.
  int every = 0;             // 0 for every frame, or about 40 on a sheet.
  int scale = 0;             // Of a frame without overlays. 0 for the format's default.
  std::optional<Layers> overlays;
};

// The chosen log is exported. The others only add to its overlays.
Result<void> export_game(const GameLogs& logs, const Export& job);

}  // namespace crewpilot::review
