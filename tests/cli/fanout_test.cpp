// scripts/fanout, over two SSH servers on loopback that have their own keys, configs and homes.
#include <arpa/inet.h>
#include <gmock/gmock.h>
#include <unistd.h>
#include <csignal>
#include <thread>

#include "selfplay/outside/outside_threads.h"
#include "tests/support/batches.h"
#include "tests/support/process.h"

namespace crewpilot {
namespace {

namespace fs = std::filesystem;
using test::contents_of;
using testing::HasSubstr;

int free_port() {
  const int probe = socket(AF_INET, SOCK_STREAM, 0);
  sockaddr_in address{.sin_family = AF_INET, .sin_addr = {htonl(INADDR_LOOPBACK)}};
  socklen_t size = sizeof address;
  EXPECT_EQ(bind(probe, reinterpret_cast<sockaddr*>(&address), size), 0);
  getsockname(probe, reinterpret_cast<sockaddr*>(&address), &size);
  close(probe);
  return ntohs(address.sin_port);
}

// `key` is both the server's own and the only one that it lets in.
class Machine {
 public:
  Machine(const fs::path& key, bool lingers)
      : sshd_({"/usr/sbin/sshd", "-D", "-e", "-f", home_.write("sshd_config", config(key))}) {
    EXPECT_NE(sshd_.wait_for_line("listening"), "");
    // However fast the games are, one that lingers cannot hand its shard back before it is killed.
    const std::string wrapper =
        fmt::format("#!/bin/sh\n'{}' \"$@\" && sleep {}\n", test::program().string(), lingers ? 300 : 0);
    fs::permissions(home_.write("crewpilot", wrapper), fs::perms::owner_all);
  }

  [[nodiscard]] std::string client_config(const std::string& name) const {
    return fmt::format("Host {}\nPort {}\n", name, port_);
  }
  [[nodiscard]] bool is_midway() const {
    std::error_code error;
    for (fs::recursive_directory_iterator file(home_.path(), error), end; !error && file != end;
         file.increment(error)) {
      if (file->path().extension() == ".playing" && !contents_of(file->path()).empty()) return true;
    }
    return false;
  }
  // The server and all that it has started, as in a power cut.
  void kill_all() {
    sshd_.signal(SIGSTOP);
    for (const selfplay::ThreadState& thread :
         selfplay::threads_below(std::stoi(contents_of(home_.path() / "pid"))))
      kill(thread.process, SIGKILL);
    sshd_.signal(SIGKILL);
  }

 private:
  [[nodiscard]] std::string config(const fs::path& key) const {
    return fmt::format(R"(ListenAddress 127.0.0.1:{0}
HostKey "{1}"
AuthorizedKeysFile "{1}.pub"
PidFile "{2}/pid"
AuthenticationMethods publickey
StrictModes no
PermitUserRC no
DisableForwarding yes
SetEnv "HOME={2}"
ForceCommand cd && eval "$SSH_ORIGINAL_COMMAND"
)",
                       port_, key.string(), home_.path().string());
  }

  test::TempDir home_;
  int port_ = free_port();
  test::Process sshd_;
};

class Fanout : public testing::Test {
 protected:
  // From the test's folder, which is also its home.
  [[nodiscard]] test::Process start(std::vector<std::string> words) const {
    words.insert(words.begin(), {"/usr/bin/env", "-C", here_.path(), "HOME=" + here_.path().string(),
                                 "CREWPILOT=" + test::program().string()});
    return test::Process(words);
  }
  [[nodiscard]] test::Process spread(const std::vector<std::string>& hosts, const std::string& games) const {
    std::vector<std::string> words = {
        script_,       "--ssh",       "ssh -F " + (here_.path() / "ssh_config").string(),
        "--shards",    "4",           "--program",
        "~/crewpilot", "--send",      "my config",
        "--results",   "spread games"};
    for (const std::string& host : hosts) words.insert(words.end(), {"--host", host});
    words.insert(words.end(), {"--", "--games", games, "--jobs", "1"});
    words.insert(words.end(), setup_.begin(), setup_.end());
    return start(words);
  }

  test::TempDir here_;
  std::string script_ = test::source_dir() / "scripts/fanout";
  std::vector<std::string> setup_ = {"--config", "my config", "--crew", R"({"listen_ticks": 9})",
                                     "--seat",   "0={}"};
};

TEST_F(Fanout, TwoMachinesWithOneKilledMidwayGiveTheBytesOfALocalRun) {
  // As root, sshd wants the empty folder that its service would have made.
  if (geteuid() == 0) fs::create_directory("/run/sshd");
  const fs::path key = here_.path() / "key";
  ASSERT_EQ(start({"ssh-keygen", "-q", "-t", "ed25519", "-N", "", "-f", key}).wait().exit_code, 0);
  const Machine steady(key, false);
  Machine doomed(key, true);
  here_.write("known", "machine " + contents_of(key.string() + ".pub"));
  here_.write("ssh_config", steady.client_config("steady") + doomed.client_config("doomed") +
                                fmt::format(R"(Host *
HostName 127.0.0.1
HostKeyAlias machine
IdentityFile "{0}/key"
IdentitiesOnly yes
IdentityAgent none
UserKnownHostsFile "{0}/known"
KexAlgorithms curve25519-sha256
)",
                                            here_.path().string()));
  here_.write("my config", test::kQuickGame);
  std::vector<std::string> local = {test::program(), "selfplay", "--games", "40", "--results", "local"};
  local.insert(local.end(), setup_.begin(), setup_.end());
  const test::Finished at_home = start(local).wait();

  test::Process run = spread({"doomed", "steady"}, "39");
  const auto deadline = std::chrono::steady_clock::now() + test::Process::kPatience;
  while (!doomed.is_midway() && std::chrono::steady_clock::now() < deadline)
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  doomed.kill_all();
  const test::Finished first = run.wait();
  ASSERT_EQ(first.exit_code, 0) << first.err;
  EXPECT_THAT(first.err, HasSubstr("Connection refused"));
  EXPECT_THAT(first.err, HasSubstr("39 games, 39 of them new"));
  const std::string all = contents_of(here_.path() / "local");
  EXPECT_EQ(contents_of(here_.path() / "spread games"), all.substr(0, all.rfind(R"({"seed")")));

  EXPECT_EQ(spread({"doomed"}, "40").wait().exit_code, 1);
  const test::Finished longer = spread({"steady"}, "40").wait();
  EXPECT_THAT(longer.err,
              testing::AllOf(HasSubstr("40 games, 1 of them new"), HasSubstr("shard 1/4:\tplayed 0 games")));
  EXPECT_EQ(contents_of(here_.path() / "spread games"), all);
  EXPECT_EQ(longer.out, at_home.out);
}

TEST_F(Fanout, AWrongCallFailsBeforeAnyMachineIsTried) {
  const std::pair<std::vector<std::string>, std::string> cases[] = {
      {{"--shards", "0"}, "--shards"},
      {{"--games", "5"}, "after --"},
      {{"--send", "/"}, "relative"},
      {{"--", "--shard", "1/2"}, "cannot go after"},
      {{"--", "league", "a=default"}, "entrants"},
      {{"--", "league", "a=default", "b=idle", "--html", "page"}, "cannot go after"},
      {{"--", "--crew", "clever"}, "no policy named"},
      {{"--", "--crew", "sh -c true {url}"}, "NAME@VERSION"},
  };
  for (auto [words, cause] : cases) {
    words.insert(words.begin(), {script_, "--ssh", "false", "--host", "127.0.0.1", "--results", "games"});
    const test::Finished run = start(words).wait();
    EXPECT_EQ(run.exit_code, 2);
    EXPECT_THAT(test::lines_of(run.err), testing::ElementsAre(HasSubstr(cause)));
  }
  EXPECT_FALSE(fs::exists(here_.path() / "games.shards"));
}

}  // namespace
}  // namespace crewpilot
