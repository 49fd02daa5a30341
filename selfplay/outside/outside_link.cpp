#include "selfplay/outside/outside_link.h"

#include <boost/algorithm/string/replace.hpp>
#include <fstream>
#include <sstream>

namespace crewpilot::selfplay {
namespace {

// The loop must poll, because neither the process's exit nor an abandoned game wakes it.
constexpr std::chrono::milliseconds kLongestSleep{20};
constexpr std::size_t kMostChats = 16;

}  // namespace

Result<std::unique_ptr<OutsideProcess>> start_bot_command(const std::string& command, const net::Url& server,
                                                          std::uint64_t seed) {
  // The URL has no query, so the shell reads it the same with or without quotes.
  const std::string url = net::with_player_path(server).server();
  std::string line = boost::replace_all_copy(command, "{url}", url);
  boost::replace_all(line, "{seed}", std::to_string(seed & 0x7fff'ffff));  // Fits a signed 32-bit integer.
  return OutsideProcess::start(line, {"COWORLD_PLAYER_WS_URL=" + url, "COGAMES_ENGINE_WS_URL=" + url});
}

OutsideLink::OutsideLink(const Protocol& protocol, std::shared_ptr<net::EventLoop> loop,
                         std::function<bool()> abandoned)
    : protocol_(&protocol),
      abandoned_(std::move(abandoned)),
      loop_(std::move(loop)),
      server_(*loop_,
              {.on_request = [this](net::PeerId peer,
                                    const net::Request& request) { return on_request(peer, request); },
               .on_message = [this](net::PeerId, std::string_view message) { on_message(message); },
               .on_close = [this](net::PeerId) { closed_ = true; },
               .on_pong = [this](net::PeerId) { ++heard_.pongs; }}) {}

OutsideLink::~OutsideLink() { dismiss(); }

Result<void> OutsideLink::start(const std::string& command, std::uint64_t seed) {
  const Result<net::Url> address = server_.listen("127.0.0.1", 0);
  if (!address) return error_of(address);
  port_ = address->port;
  auto process = start_bot_command(command, *address, seed);
  if (!process) return error_of(process);
  process_ = *std::move(process);
  return {};
}

void OutsideLink::dismiss() {
  // The real server, too, ends a match by just closing the socket.
  server_.drop(peer_);
  server_.close();
  loop_->run_ready();
  if (process_) process_->dismiss();
  closed_ = true;
  buttons_ = {};
  chats_.clear();
}

void OutsideLink::send(Message message) {
  server_.send(peer_, {message.begin(), message.end()});
  loop_->run_ready();
}

void OutsideLink::ping() {
  server_.ping(peer_);
  loop_->run_ready();
}

bool OutsideLink::wait(net::Clock::time_point deadline, const std::function<bool()>& done) {
  for (loop_->run_ready(); !done(); loop_->run_ready()) {
    const auto now = net::Clock::now();
    if (now >= deadline || abandoned()) return false;
    loop_->run_one(std::min(deadline, now + kLongestSleep));
  }
  return true;
}

Action OutsideLink::take_action() {
  if (chats_.empty()) return {buttons_};
  Action action{buttons_, std::move(chats_.front())};
  chats_.pop_front();
  return action;
}

// Linux lists each socket as "N: LOCAL:PORT REMOTE:PORT STATE UNSENT:UNREAD ...", in hexadecimal. The bot's
// is the open one that leads to our port. Some runtimes, such as Java's, reach 127.0.0.1 with an IPv6 socket.
bool OutsideLink::has_unread() const {
  const std::string ours = fmt::format("0100007F:{:04X}", port_);
  for (const char* table : {"/proc/net/tcp", "/proc/net/tcp6"}) {
    std::ifstream sockets(table);
    for (std::string line; std::getline(sockets, line);) {
      std::string number, local, remote, state, queues;
      std::istringstream(line) >> number >> local >> remote >> state >> queues;
      if (remote.ends_with(ours) && state == "01") return !queues.ends_with(":00000000");
    }
  }
  return false;
}

std::optional<net::Reply> OutsideLink::on_request(net::PeerId peer, const net::Request& request) {
  if (request.target.path != "/player") return net::Reply{404, "Only /player is served here.\n"};
  if (!request.wants_websocket) return net::Reply{200, "Open a websocket to play.\n"};
  if (joined()) return net::Reply{409, "This seat is taken.\n"};
  peer_ = peer;
  return std::nullopt;
}

// The packet that restarts a match is ignored: one seat may not spoil the game for the rest.
void OutsideLink::on_message(std::string_view message) {
  protocol_->decode(message, [this](const Packet& packet) {
    if (packet.kind == Packet::Kind::kChat && chats_.size() < kMostChats) chats_.emplace_back(packet.text);
    if (packet.kind == Packet::Kind::kReady) ++heard_.readies;
    if (packet.kind != Packet::Kind::kButtons) return;
    if (heard_.packets++ > 0 && packet.buttons == buttons_) ++heard_.repeats;
    heard_.pongs_at_packet = heard_.pongs;
    buttons_ = packet.buttons;
  });
}

}  // namespace crewpilot::selfplay
