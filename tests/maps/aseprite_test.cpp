// Each file is one pixel, built chunk by chunk. The right colours are worked out from the game's rules.
#include "maps/importing/aseprite.h"

#include <gtest/gtest.h>

#include "base/bytes.h"

namespace crewpilot {
namespace {

using Chunks = std::vector<std::string>;

std::string bytes(std::initializer_list<int> values) {
  ByteWriter out;
  for (const int value : values) out.u8(value);
  return out.bytes();
}

std::string words(std::initializer_list<int> values) {
  ByteWriter out;
  for (const int value : values) out.u16(value);
  return out.bytes();
}

std::string chunk(int type, const std::string& body) {
  return words({static_cast<int>(body.size()) + 6, 0, type}) + body;
}

struct LayerOptions {
  int flags = 1, type = 0, level = 0, blend = 0, opacity = 255;
};
std::string layer(LayerOptions o = {}) {
  return chunk(0x2004, words({o.flags, o.type, o.level, 0, 0, o.blend, o.opacity, 0, 0}));
}

struct CelOptions {
  int opacity = 255, type = 0, z = 0;
};
std::string cel(int on, const std::string& pixel, CelOptions o = {}) {
  return chunk(0x2005, words({on, 0, 0}) + bytes({o.opacity}) + words({o.type, o.z}) + std::string(5, '\0') +
                           (o.type == 0 ? words({1, 1}) : "") + pixel);
}

std::string rgba(Color color, int alpha = 255) {
  return bytes({kPalette[color].r, kPalette[color].g, kPalette[color].b, alpha});
}

// Entries 0 and 1.
std::string palette(const std::string& first, const std::string& second, int size = 2) {
  return chunk(0x2019, words({size, 0, 0, 0, size - 1, 0, 0, 0, 0, 0, 0}) + first + words({0}) + second);
}

Aseprite file(int depth, const std::vector<Chunks>& frames) {
  std::string out = words({0, 0, 0xa5e0, static_cast<int>(frames.size()), 1, 1, depth});
  out.resize(128);
  for (const Chunks& chunks : frames) {
    std::string body;
    for (const std::string& each : chunks) body += each;
    out +=
        words({static_cast<int>(body.size()) + 16, 0, 0xf1fa, static_cast<int>(chunks.size()), 0, 0, 0, 0});
    out += body;
  }
  return read_aseprite(out, "file").value();
}

TEST(Aseprite, FlattensToTheGamesColours) {
  const std::string grey = cel(0, rgba(5));
  const std::string red = cel(1, rgba(3));
  const std::string colors = palette(rgba(1), rgba(11));
  const struct {
    const char* name;
    int depth;
    std::vector<Chunks> frames;
    Color want;
  } cases[] = {
      {"the top layer", 32, {{layer(), layer(), red, grey}}, 3},
      {"a hidden layer", 32, {{layer(), layer({.flags = 0}), grey, red}}, 5},
      {"a faint pixel", 32, {{layer(), layer(), grey, cel(1, rgba(2, 30))}}, 5},
      {"half red on black", 32, {{layer(), layer(), cel(0, rgba(0)), cel(1, rgba(3, 128))}}, 9},
      {"a faint layer", 32, {{layer(), layer({.opacity = 20}), grey, red}}, 5},
      {"a faint cel", 32, {{layer(), layer(), grey, cel(1, rgba(3), {.opacity = 20})}}, 5},
      {"both opacities", 32, {{layer({.opacity = 70}), cel(0, rgba(3), {.opacity = 70})}}, kClear},
      {"alpha 19", 32, {{layer(), cel(0, rgba(3, 19))}}, kClear},
      {"alpha 20", 32, {{layer(), cel(0, rgba(3, 20))}}, 3},
      {"faint layers add up", 32, {{layer(), layer(), cel(0, rgba(0, 15)), cel(1, rgba(0, 15))}}, 0},
      {"multiply counts as normal", 32, {{layer(), layer({.blend = 1}), grey, red}}, 3},
      {"a hidden group", 32, {{layer({.flags = 0, .type = 1}), layer({.level = 1}), red}}, 3},
      {"a z-index", 32, {{layer(), layer(), grey, cel(1, rgba(3), {.z = -2})}}, 5},
      {"a tie goes by the file", 32, {{layer(), layer(), grey, cel(1, rgba(3), {.z = -1})}}, 3},
      {"a tilemap", 32, {{layer(), layer({.type = 2}), grey, cel(1, std::string(32, '\0'), {.type = 3})}}, 5},
      {"a cel with no layer", 32, {{layer(), grey, red}}, 5},
      {"a later frame", 32, {{layer(), grey}, {cel(0, rgba(3))}}, 5},
      {"a link", 32, {{layer(), cel(0, words({2}), {.type = 1})}, {grey}, {cel(0, rgba(3))}}, 3},
      {"a link to nothing", 32, {{layer(), cel(0, words({9}), {.type = 1})}}, kClear},
      {"grayscale", 16, {{layer(), layer(), cel(0, bytes({0, 255})), cel(1, bytes({255, 90}))}}, 5},
      {"the transparent index", 8, {{colors, layer(), cel(0, bytes({0}))}}, kClear},
      {"a background layer", 8, {{colors, layer({.flags = 9}), cel(0, bytes({0}))}}, 1},
      {"a later palette", 8, {{colors, layer(), cel(0, bytes({1}))}, {palette(rgba(1), rgba(7))}}, 7},
      {"a shrunk palette", 8, {{colors, palette(rgba(1), "", 1), layer(), cel(0, bytes({1}))}}, kClear},
      {"six bits", 8, {{chunk(0x11, bytes({1, 0, 1, 1, 63, 0, 19})), layer(), cel(0, bytes({1}))}}, 3},
      {"old after new",
       8,
       {{colors, chunk(4, bytes({1, 0, 1, 1, 0, 0, 0})), layer(), cel(0, bytes({1}))}},
       11},
  };
  for (const auto& c : cases)
    EXPECT_EQ(file(c.depth, c.frames).flattened().quantized().pixels.at(0), c.want) << c.name;
}

TEST(Aseprite, AMapLayerIgnoresVisibilityOpacityBackgroundAndLinks) {
  const Aseprite faint = file(32, {{layer({.flags = 0, .opacity = 0}), cel(0, rgba(2, 1), {.opacity = 0})}});
  EXPECT_EQ(faint.layer(0).at({0, 0}).a, 1);
  const Aseprite background = file(8, {{palette(rgba(1), rgba(2)), layer({.flags = 9}), cel(0, bytes({0}))}});
  EXPECT_EQ(background.layer(0).at({0, 0}).a, 0);
  const Aseprite linked = file(32, {{layer(), cel(0, words({1}), {.type = 1})}, {cel(0, rgba(3))}});
  EXPECT_EQ(linked.layer(0).at({0, 0}).a, 0);
}

TEST(Aseprite, ATranslucentPixelLosesPrecisionAsInTheGame) {
  EXPECT_EQ(file(32, {{layer(), cel(0, bytes({95, 87, 5, 20}))}}).layer(0).at({0, 0}), (Rgba{89, 89, 0, 20}));
}

}  // namespace
}  // namespace crewpilot
