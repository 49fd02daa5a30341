#include <gif_lib.h>
#include <unordered_map>

#include "review/export/video.h"

namespace crewpilot::review {
namespace {

constexpr int kMostColors = 255;  // One more stands for a pixel that has not changed.

std::uint32_t key_of(Rgb color) { return color.r << 16 | color.g << 8 | color.b; }

// The pixels of one picture that differ from the last, in the commonest of their colours.
struct Patch {
  Area area;
  std::vector<GifColorType> colors;
  std::vector<GifPixelType> pixels;
  int unchanged = 0;  // The colour index that marks an unchanged pixel.
};

GifPixelType nearest(const std::vector<GifColorType>& colors, std::uint32_t key) {
  const auto distance = [&](GifColorType color) {
    const int r = color.Red - static_cast<int>(key >> 16);
    const int g = color.Green - static_cast<int>(key >> 8 & 255);
    const int b = color.Blue - static_cast<int>(key & 255);
    return 3 * r * r + 4 * g * g + 2 * b * b;
  };
  return static_cast<GifPixelType>(std::ranges::min_element(colors, {}, distance) - colors.begin());
}

// So that a picture's many greys cannot crowd out its few bright colours, the first pass takes only one
// colour from each cell of a coarse grid.
std::vector<GifColorType> choose_colors(const std::unordered_map<std::uint32_t, int>& counts) {
  std::vector<std::pair<int, std::uint32_t>> ranked;
  ranked.reserve(counts.size());
  for (const auto& [key, count] : counts) ranked.emplace_back(-count, key);
  std::ranges::sort(ranked);
  std::unordered_map<std::uint32_t, int> in_cell;
  constexpr std::size_t kAlwaysKept = 32;
  const auto leads_its_cell = [&](const auto& entry) { return in_cell[entry.second & 0xe0e0e0]++ == 0; };
  if (ranked.size() > kMostColors)
    std::stable_partition(ranked.begin() + kAlwaysKept, ranked.end(), leads_its_cell);
  ranked.resize(std::min<std::size_t>(ranked.size(), kMostColors));
  std::vector<GifColorType> colors;
  colors.reserve(ranked.size());
  for (const auto& [count, key] : ranked) {
    colors.push_back({static_cast<GifByteType>(key >> 16), static_cast<GifByteType>(key >> 8),
                      static_cast<GifByteType>(key)});
  }
  return colors;
}

Patch patch_for(const Canvas& picture, std::span<const Rgb> before) {
  const auto changed = [&](CanvasPos p) {
    return before.empty() || picture.at(p) != before[p.y * picture.bounds().w + p.x];
  };
  Patch patch;
  std::unordered_map<std::uint32_t, int> table;  // A count for each colour, and then its index.
  picture.bounds().for_each([&](CanvasPos p) {
    if (!changed(p)) return;
    ++table[key_of(picture.at(p))];
    patch.area = patch.area.hull(Area::around(p, 0));
  });
  if (patch.area.empty()) patch.area = {0, 0, 1, 1};
  patch.colors = choose_colors(table);
  for (auto& [key, index] : table) index = nearest(patch.colors, key);
  patch.unchanged = static_cast<int>(patch.colors.size());
  patch.colors.resize(std::size_t{1} << GifBitSize(patch.unchanged + 1));
  patch.area.for_each([&](CanvasPos p) {
    patch.pixels.push_back(
        static_cast<GifPixelType>(changed(p) ? table[key_of(picture.at(p))] : patch.unchanged));
  });
  return patch;
}

class GifWriter {
 public:
  explicit GifWriter(Output& output) : output_(output), gif_(EGifOpen(this, put, nullptr)) {}
  ~GifWriter() { EGifCloseFile(gif_, nullptr); }
  GifWriter(const GifWriter&) = delete;
  GifWriter& operator=(const GifWriter&) = delete;

  Result<void> add(const Canvas& picture) {
    if (before_.empty()) begin(picture.bounds());
    Patch patch = patch_for(picture, before_);
    before_.assign(picture.pixels().begin(), picture.pixels().end());

    // Delays are in hundredths of a second, so every sixth is a longer one.
    const int delay = (count_ + 1) * 100 / kTicksPerSecond - count_ * 100 / kTicksPerSecond;
    count_ = (count_ + 1) % kTicksPerSecond;
    const GraphicsControlBlock control{DISPOSE_DO_NOT, false, delay, patch.unchanged};
    std::array<GifByteType, 4> bytes{};
    check(EGifPutExtension(gif_, GRAPHICS_EXT_FUNC_CODE,
                           static_cast<int>(EGifGCBToExtension(&control, bytes.data())), bytes.data()));
    const int size = static_cast<int>(patch.colors.size());
    const ColorMapObject colors{size, GifBitSize(size), false, patch.colors.data()};
    check(EGifPutImageDesc(gif_, patch.area.x, patch.area.y, patch.area.w, patch.area.h, false, &colors));
    check(EGifPutLine(gif_, patch.pixels.data(), patch.area.area()));
    return written_;
  }

  Result<void> end() {
    check(EGifCloseFile(std::exchange(gif_, nullptr), nullptr));
    return written_;
  }

 private:
  static int put(GifFileType* gif, const GifByteType* bytes, int size) {
    auto& self = *static_cast<GifWriter*>(gif->UserData);
    if (self.written_)
      self.written_ = self.output_.write({reinterpret_cast<const char*>(bytes), std::size_t{1} * size});
    return self.written_ ? size : 0;
  }

  void check(int status) {
    if (status == GIF_ERROR && written_) written_ = failure("giflib could not encode a picture; try an MP4");
  }

  void begin(Area size) {
    constexpr std::string_view kLoops = "NETSCAPE2.0";
    constexpr std::array<GifByteType, 3> kForEver = {1, 0, 0};
    EGifSetGifVersion(gif_, true);
    check(EGifPutScreenDesc(gif_, size.w, size.h, 8, 0, nullptr));
    check(EGifPutExtensionLeader(gif_, APPLICATION_EXT_FUNC_CODE));
    check(EGifPutExtensionBlock(gif_, kLoops.size(), kLoops.data()));
    check(EGifPutExtensionBlock(gif_, kForEver.size(), kForEver.data()));
    check(EGifPutExtensionTrailer(gif_));
  }

  Output& output_;
  Result<void> written_;
  GifFileType* gif_;
  std::vector<Rgb> before_;
  int count_ = 0;
};

}  // namespace

Result<void> write_gif(const PictureSource& pictures, Output& output) {
  GifWriter gif(output);
  return pictures([&](const Canvas& picture) { return gif.add(picture); }).and_then([&] {
    return gif.end();
  });
}

}  // namespace crewpilot::review
