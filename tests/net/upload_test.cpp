#include "net/upload.h"

#include <gmock/gmock.h>
#include <latch>
#include <mutex>
#include <numeric>

#include "tests/support/mock_server.h"

namespace crewpilot::net {
namespace {
using namespace std::chrono_literals;
using test::MockServer;
using test::RawSocket;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Not;

std::string answer(int status, const std::string& header = "Server: mock") {
  return fmt::format("HTTP/1.1 {} Said\r\n{}\r\nContent-Length: 0\r\n\r\n", status, header);
}

// Gives each PUT the next of `answers`, and the last again when they run out. An empty one hangs up.
struct Bucket {
  explicit Bucket(const std::vector<std::string>& answers, const test::Certificate* certificate = nullptr)
      : server([=, this](RawSocket& peer) {
          if (certificate != nullptr && !peer.accept_tls(*certificate)) return;
          const std::lock_guard lock(mutex);
          const std::string head = peer.read_head();
          body = peer.read(std::stoul(head.substr(head.find("Content-Length:") + 15)));
          targets.push_back(head.substr(4, head.find(" HTTP/") - 4));
          peer.write(answers[std::min(targets.size(), answers.size()) - 1]);
        }),
        origin(fmt::format("http{}://127.0.0.1:{}", certificate == nullptr ? "" : "s", server.port())) {}

  std::mutex mutex;
  std::vector<std::string> targets;
  std::string body;
  MockServer server;
  std::string origin;
};

// Its pauses take no real time.
class Upload : public testing::Test {
 protected:
  // Returns the error's line, or "ok".
  std::string send(const std::string& origin) {
    pauses.clear();
    const Result<void> sent =
        upload(folder.write("a.zip", bytes), "application/zip", origin + "/SECRET/a?sig=SECRET%2f", settings);
    if (sent) return "ok";
    EXPECT_THAT(sent.error().message, Not(HasSubstr("SECRET")));
    return sent.error().message;
  }

  test::TempDir folder;
  std::string bytes = std::string(100'000, 'z');
  std::vector<std::chrono::milliseconds> pauses;
  UploadSettings settings{
      .limit = 300s, .patience = 300s, .pause = [this](auto time) { pauses.push_back(time); }};
};

TEST_F(Upload, TriesAgainOnlyWhatMayMend) {
  const struct {
    std::vector<std::string> answers;
    std::vector<std::chrono::milliseconds> pauses;
    const char* result;
  } cases[] = {
      {{"HTTP/1.1 100 Continue\r\n\r\n" + answer(204)}, {}, "ok"},
      {{"HTTP/1.1 200\r\n\r\n"}, {}, "ok"},
      {{answer(503), "", answer(500), answer(408), "220 mail\r\n", answer(502), answer(200)},
       {250ms, 500ms, 1s, 2s, 4s, 4s},
       "ok"},
      {{answer(429), answer(201)}, {250ms}, "ok"},
      {{answer(429, "Retry-After: 7"), answer(503, "retry-after: 3"), answer(200)}, {7s, 3s}, "ok"},
      {{answer(429, "Retry-After: soon"), answer(429, "Retry-After: -5"), answer(200)}, {250ms, 500ms}, "ok"},
      {{answer(429, "Retry-After: Sun, 06 Nov 1994 08:49:37 GMT"), answer(200)}, {250ms}, "ok"},
      {{answer(403)}, {}, "it answered HTTP 403; check the URL"},
      {{answer(302, "Location: /login")}, {}, "it answered HTTP 302"},
  };
  for (const auto& c : cases) {
    SCOPED_TRACE(c.answers.front());
    Bucket bucket(c.answers);
    EXPECT_THAT(send(bucket.origin), HasSubstr(c.result));
    bucket.server.finish();
    EXPECT_EQ(pauses, c.pauses);
    EXPECT_EQ(bucket.body, bytes);
  }
}

TEST_F(Upload, SpreadsItsTriesOverTheTimeThatIsLeft) {
  const auto paused = [&] { return std::accumulate(pauses.begin(), pauses.end(), 0ms); };
  const Bucket failing({answer(503)});
  EXPECT_THAT(send(failing.origin), HasSubstr("HTTP 503 on try"));
  EXPECT_THAT(paused(), testing::AllOf(testing::Gt(settings.limit / 2), testing::Lt(settings.limit)));

  // A pause that would outlast the limit is cut short for one last try.
  for (const char* header : {"Retry-After: 3600", "Retry-After: Fri, 31 Dec 9999 23:59:59 GMT"}) {
    const Bucket busy({answer(429, header)});
    EXPECT_THAT(send(busy.origin), HasSubstr("HTTP 429 on try 2"));
    EXPECT_THAT(paused(), testing::AllOf(testing::Gt(settings.limit / 2), testing::Lt(settings.limit)));
  }
}

TEST_F(Upload, WaitsForAServerThatIsNotUp) {
  MockServer late;
  settings.pause = [&](auto /*time*/) {
    late.start([&](RawSocket& peer) { peer.read_head(), peer.read(bytes.size()), peer.write(answer(200)); });
  };
  EXPECT_EQ(send(fmt::format("http://127.0.0.1:{}", late.port())), "ok");
}

TEST_F(Upload, GivesUpATryThatGetsNoAnswer) {
  const MockServer mute([](RawSocket& peer) { peer.read_to_end(); });
  const std::string origin = fmt::format("http://127.0.0.1:{}", mute.port());
  settings.limit = 20ms;
  EXPECT_THAT(send(origin), HasSubstr("no answer on try 1"));

  settings.limit = 300s;
  settings.patience = 1ms;
  settings.pause = [](auto /*time*/) { throw std::runtime_error("it is about to try again"); };
  EXPECT_THROW(send(origin), std::runtime_error);
}

TEST_F(Upload, FollowsRedirectsWithTheWholeFile) {
  Bucket last({answer(307, "Location: ../b/c?x=%2f|"), answer(308, "Location: /d%20e"),
               answer(307, "Location: ?y"), answer(200)});
  const Bucket first({answer(307, "Location: " + last.origin + "/a/a?sig=%7e")});
  EXPECT_EQ(send(first.origin), "ok");
  last.server.finish();
  EXPECT_THAT(last.targets, ElementsAre("/a/a?sig=%7e", "/b/c?x=%2f|", "/d%20e", "/d%20e?y"));
  EXPECT_EQ(last.body, bytes);
}

TEST_F(Upload, HearsARedirectFromAServerThatReadsNoBody) {
  bytes.assign(32 << 20, 'z');  // More than the sockets' buffers hold.
  Bucket bucket({answer(200)});
  std::latch over(1);
  const MockServer hasty([&](RawSocket& peer) {
    peer.read_head();
    peer.write(answer(307, "Location: " + bucket.origin));
    over.wait();
  });
  EXPECT_EQ(send(fmt::format("http://127.0.0.1:{}", hasty.port())), "ok");
  over.count_down();
  bucket.server.finish();
  EXPECT_EQ(bucket.body.size(), bytes.size());
}

TEST_F(Upload, RefusesRedirectsThatLeadNowhereSafe) {
  const test::Certificate certificate("IP:127.0.0.1");
  settings.trusted_certificates = certificate.pem_file();
  Bucket plain({answer(200)});
  const Bucket secure({answer(200)}, &certificate);
  const std::pair<std::string, const char*> cases[] = {
      {secure.origin, "ok"},       {plain.origin + "/SECRET", "from https to http"},
      {"/SECRET", "over 5 times"}, {"file://" + (folder.path() / "SECRET").string(), "no valid URL"},
      {"", "no valid URL"},
  };
  for (const auto& [location, result] : cases) {
    const Bucket bucket({answer(307, "Location: " + location)}, &certificate);
    EXPECT_THAT(send(bucket.origin), HasSubstr(result)) << location;
  }
  plain.server.finish();
  EXPECT_THAT(plain.targets, testing::IsEmpty());
}

}  // namespace
}  // namespace crewpilot::net
