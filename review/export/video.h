// GIF and MP4 files. All the pictures of one video have the same size.
#pragma once

#include <functional>

#include "review/draw/canvas.h"
#include "review/export/output.h"

namespace crewpilot::review {

using PictureVisitor = std::function<Result<void>(const Canvas&)>;
// Calls the visitor with each picture in turn, and stops at its first error.
using PictureSource = std::function<Result<void>(const PictureVisitor&)>;

// Both show 24 pictures a second.
Result<void> write_gif(const PictureSource& pictures, Output& output);
// It needs ffmpeg on the PATH, and a regular file.
Result<void> write_mp4(const PictureSource& pictures, Output& output);

}  // namespace crewpilot::review
