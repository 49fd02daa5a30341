#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include "review/export/video.h"

namespace crewpilot::review {
namespace {

// A child ffmpeg. It is fed through a socket, because a write to a closed pipe would raise SIGPIPE.
class Ffmpeg {
 public:
  Ffmpeg() = default;
  ~Ffmpeg() { static_cast<void>(end()); }
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;

  [[nodiscard]] bool started() const { return pid_ != 0; }

  Result<void> start(Area size, const std::filesystem::path& file) {
    // Without -xerror, it exits with 0 when the end of the file could not be written.
    // clang-format off
    std::vector<std::string> words = {
        "ffmpeg", "-nostdin", "-xerror", "-loglevel", "error", "-y",
        "-f", "rawvideo", "-pixel_format", "rgb24", "-video_size", fmt::format("{}x{}", size.w, size.h),
        "-framerate", std::to_string(kTicksPerSecond), "-i", "pipe:0",
        "-pix_fmt", "yuv420p", "-crf", "18", "-movflags", "+faststart", "-f", "mp4", "file:" + file.string()};
    // clang-format on
    std::vector<char*> arguments(words.size() + 1);
    std::ranges::transform(words, arguments.begin(), [](std::string& word) { return word.data(); });
    std::array<int, 2> ends{};
    int error = socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC, 0, ends.data()) == 0 ? 0 : errno;
    if (error == 0) {
      posix_spawn_file_actions_t actions;
      posix_spawn_file_actions_init(&actions);
      posix_spawn_file_actions_adddup2(&actions, ends[0], STDIN_FILENO);
      error = posix_spawnp(&pid_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
      posix_spawn_file_actions_destroy(&actions);
      close(ends[0]);
      socket_ = ends[1];
    }
    if (error == 0) return {};
    pid_ = 0;
    return failure("an MP4 needs ffmpeg: {}; install it, or export a GIF",
                   std::generic_category().message(error));
  }

  Result<void> add(const Canvas& picture) const {
    for (auto bytes = std::as_bytes(picture.pixels()); !bytes.empty();) {
      const ssize_t sent = send(socket_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent < 0 && errno != EINTR) return failed();
      bytes = bytes.subspan(std::max<ssize_t>(sent, 0));
    }
    return {};
  }

  Result<void> end() {
    if (socket_ >= 0) close(std::exchange(socket_, -1));
    int status = 0;
    if (started() && (waitpid(std::exchange(pid_, 0), &status, 0) < 0 || status != 0)) return failed();
    return {};
  }

 private:
  static tl::unexpected<Error> failed() {
    return failure("ffmpeg failed; see its message above, or export a GIF");
  }

  pid_t pid_ = 0;
  int socket_ = -1;
};

}  // namespace

Result<void> write_mp4(const PictureSource& pictures, Output& output) {
  if (output.draft_path().empty()) return bad_input("an MP4 cannot be streamed; give -o the name of a file");
  Ffmpeg ffmpeg;
  const auto add = [&](const Canvas& picture) {
    const Result<void> started =
        ffmpeg.started() ? Result<void>() : ffmpeg.start(picture.bounds(), output.draft_path());
    return started ? ffmpeg.add(picture) : started;
  };
  return pictures(add).and_then([&] { return ffmpeg.end(); });
}

}  // namespace crewpilot::review
