// What the self-contained HTML pages share.
#pragma once

#include <string>
#include <string_view>

namespace crewpilot::review {

// Any bytes as text that is safe in an element or a quoted attribute.
std::string escaped(std::string_view text);

// A `data:` URL that holds a PNG file.
std::string png_url(std::string_view png);

// A whole page around `body`, which is HTML. The page forbids itself to run scripts or to load anything.
std::string html_page(std::string_view title, std::string body, std::string_view more_style = {});

}  // namespace crewpilot::review
