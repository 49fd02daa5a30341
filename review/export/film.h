// Moving pictures. All the pictures of one film have the same size.
#pragma once

#include <functional>

#include "review/draw/canvas.h"
#include "review/export/output.h"

namespace crewpilot::review {

// It calls its argument with each picture in turn, and stops at an error.
using PictureVisitor = std::function<Result<void>(const Canvas&)>;
using Pictures = std::function<Result<void>(const PictureVisitor&)>;

// Both show 24 pictures a second.
Result<void> write_gif(const Pictures& pictures, Output& output);
// It needs ffmpeg on the PATH, and a regular file.
Result<void> write_mp4(const Pictures& pictures, Output& output);

}  // namespace crewpilot::review
