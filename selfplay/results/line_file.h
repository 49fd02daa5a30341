// A file of lines that several processes may add to, and that a kill at any moment leaves readable.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <vector>

#include "base/result.h"

namespace crewpilot::selfplay {

class LineFile {
 public:
  struct Span {
    std::int64_t offset = 0, size = 0;
  };

  // Makes the file if there is none.
  static Result<LineFile> open(const std::string& path);
  // Fails as open() would, and otherwise says whether it would be a stream. It makes nothing.
  static Result<bool> probe(const std::string& path);
  ~LineFile();
  LineFile(LineFile&& other) noexcept;
  LineFile& operator=(LineFile&&) = delete;

  // A pipe, a device, or where our own output goes. It can only be appended to.
  [[nodiscard]] bool is_stream() const { return is_stream_; }

  // Waits until no other process has claimed the file, and holds it until rearrange() or the end of this
  // object. Others may still append. `on_wait` is called before any wait.
  Result<void> claim(const std::function<void()>& on_wait);
  // Ends an unfinished last line: one that is torn is removed, and any other gets its newline.
  Result<void> mend();
  // Mends, and adds a newline to `line`. Returns where both went.
  Result<Span> append(std::string_view line);
  [[nodiscard]] Result<std::string> read(Span span) const;
  // Gathers these spans, in this order, where the earliest of them is now. The rest keeps its order. The
  // file is replaced whole or not at all. It must have been claimed.
  Result<void> rearrange(const std::vector<Span>& spans);

 private:
  enum Lock { kWriting, kClaim };  // Each is the byte of the file that stands for it.
  struct Unlock {
    void operator()(const LineFile* file) const;
  };

  explicit LineFile(std::string path) : path_(std::move(path)) {}
  Result<void> reopen();
  Result<void> lock(Lock which, const std::function<void()>& on_wait = nullptr);
  Result<std::int64_t> mended_size();
  Result<void> replace_with(const std::vector<Span>& pieces);
  [[nodiscard]] tl::unexpected<Error> fault() const;

  std::string path_;
  int fd_ = -1;
  bool is_stream_ = false, claimed_ = false;
};

}  // namespace crewpilot::selfplay
