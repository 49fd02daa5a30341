#include "bot/client/tokens.h"

#include <algorithm>
#include <boost/algorithm/string/split.hpp>
#include <boost/algorithm/string/trim.hpp>

#include "base/files.h"

namespace crewpilot::client {
namespace {

constexpr std::size_t kMaxFileBytes = 16 << 20;
constexpr std::string_view kByteOrderMark = "\xEF\xBB\xBF";

std::vector<std::string> pieces(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  boost::split(parts, text, boost::is_any_of(separators));
  for (std::string& part : parts) boost::trim(part);
  return parts;
}

Result<std::vector<std::string>> read_tokens(const std::string& file) {
  Result<std::string> text = read_file(file, kMaxFileBytes);
  if (!text) return error_of(text);
  if (text->starts_with(kByteOrderMark)) text->erase(0, kByteOrderMark.size());
  if (text->find('\0') != std::string::npos)
    return bad_input("{}: it is not UTF-8 text; save it as that, with one token a line", file);
  std::vector<std::string> tokens = pieces(*text, "\r\n");
  std::erase(tokens, "");
  if (tokens.empty()) return bad_input("{}: it holds no token; write one on each line", file);
  return tokens;
}

Result<std::vector<std::string>> split_tokens(int bots, const std::vector<std::string>& listed) {
  // Launchers pass an empty one for none, and a lone bot's token may have a comma in it.
  if (listed.size() == 1 && listed[0].empty()) return {};
  if (bots == 1) return listed;
  std::vector<std::string> tokens;
  for (const std::string& list : listed) std::ranges::move(pieces(list, ","), std::back_inserter(tokens));
  if (std::ranges::count(tokens, "") > 0)
    return bad_input("--token: one of the tokens is empty; check the commas");
  return tokens;
}

}  // namespace

Result<std::vector<std::string>> tokens_for(int bots, const std::vector<std::string>& listed,
                                            const std::string& file) {
  if (!file.empty() && !listed.empty()) return bad_input("--token and --token-file are both given; drop one");
  Result<std::vector<std::string>> tokens = file.empty() ? split_tokens(bots, listed) : read_tokens(file);
  if (!tokens || tokens->size() <= 1 || std::ssize(*tokens) == bots) return tokens;
  return bad_input("{}: there are {} tokens for {} bot{}; give one for all or one for each, or change --bots",
                   file.empty() ? "--token" : file, tokens->size(), bots, bots == 1 ? "" : "s");
}

}  // namespace crewpilot::client
