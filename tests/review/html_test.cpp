#include "review/html.h"

#include <gmock/gmock.h>

#include "review/png.h"

namespace crewpilot::review {
namespace {

TEST(Html, TextFromStrangersStaysText) {
  EXPECT_EQ(escaped("<b a='1' c=\"2\">&\n"), "&#60;b a=&#39;1&#39; c=&#34;2&#34;&#62;&#38; ");
  EXPECT_THAT(html_page("<script>", ""), testing::Not(testing::HasSubstr("<script>")));
}

TEST(Html, APictureBecomesADataUrl) {
  EXPECT_EQ(png_url("crew!"), "data:image/png;base64,Y3JldyE=");
  EXPECT_THAT(encode_png(Image(3, 2, kClear)), testing::StartsWith("\x89PNG"));
}

}  // namespace
}  // namespace crewpilot::review
