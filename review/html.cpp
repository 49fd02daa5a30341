#include "review/html.h"

#include <fmt/core.h>
#include <openssl/evp.h>

namespace crewpilot::review {
namespace {

constexpr std::string_view kStyle = R"(
body { font: 15px/1.5 system-ui, sans-serif; color: #1d2330; background: #fff; max-width: 1000px;
       margin: 2rem auto; padding: 0 1rem; }
h2 { margin-top: 2.2rem; }
table { border-collapse: collapse; font-variant-numeric: tabular-nums; }
th, td { padding: .25rem .8rem; border-bottom: 1px solid #dde; text-align: left; }
img, svg { max-width: 100%; }
img { image-rendering: pixelated; }
figure { margin: 1rem 0; }
figcaption, .note { color: #5a6275; }
)";

}  // namespace

std::string escaped(std::string_view text) {
  std::string out;
  for (const char c : text) {
    if (std::string_view("<>&\"'").find(c) != std::string_view::npos) {
      out += fmt::format("&#{};", int{c});
    } else {
      out += static_cast<unsigned char>(c) < ' ' || c == 127 ? ' ' : c;
    }
  }
  return out;
}

std::string png_url(std::string_view png) {
  std::string text((png.size() + 2) / 3 * 4 + 1, '\0');
  text.resize(EVP_EncodeBlock(reinterpret_cast<unsigned char*>(text.data()),
                              reinterpret_cast<const unsigned char*>(png.data()),
                              static_cast<int>(png.size())));
  return "data:image/png;base64," + text;
}

std::string html_page(std::string_view title, std::string body, std::string_view more_style) {
  const std::string head = fmt::format(R"(<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; img-src data:; style-src 'unsafe-inline'">
<title>{0}</title>
<style>{1}{2}</style>
<h1>{0}</h1>
)",
                                       escaped(title), kStyle, more_style);
  // A report's body can be hundreds of megabytes, so it is not copied.
  body.insert(0, head).append("\n</html>\n");
  return body;
}

}  // namespace crewpilot::review
