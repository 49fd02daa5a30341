#include "maps/builtin/sheet.h"

#include <cassert>

#include "maps/builtin/ink.h"

namespace crewpilot::builtin {
namespace {

Color color_of(char c) {
  if (c == '.') return kClear;
  if (c == '#') return kWhite;
  return static_cast<Color>(c <= '9' ? c - '0' : c - 'a' + 10);
}

void append_row(Image& image, std::string_view row) {
  assert(image.height == 0 || image.width == static_cast<int>(row.size()));
  if (image.height++ == 0) image.width = static_cast<int>(row.size());
  for (const char c : row) image.pixels.push_back(color_of(c));
}

}  // namespace

std::vector<Image> read_sheet(std::string_view sheet) {
  std::vector<Image> images;
  std::size_t column = 0;
  while (!sheet.empty()) {
    if (sheet.front() == '\n') column = 0;
    const std::string_view word = sheet.substr(0, sheet.find_first_of(" \n"));
    sheet.remove_prefix(std::max<std::size_t>(word.size(), 1));
    if (word.empty()) continue;
    if (column == images.size()) images.emplace_back();
    append_row(images[column++], word);
  }
  return images;
}

}  // namespace crewpilot::builtin
