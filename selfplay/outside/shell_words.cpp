#include "selfplay/outside/shell_words.h"

#include <algorithm>
#include <cstdlib>
#include <utility>

namespace crewpilot::selfplay {
namespace {

class ShellReader {
 public:
  explicit ShellReader(std::string_view text) : rest_(text) {}

  ShellWords read() {
    while (!rest_.empty()) step(take(1)[0]);
    end_command();
    return std::move(words_);
  }

 private:
  static bool is_any(char c, std::string_view any) { return any.find(c) != std::string_view::npos; }

  std::string_view take(std::size_t size) {
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(taken.size());
    return taken;
  }

  void step(char c) {
    if (c == '`' || (c == '*' && !quoted_)) words_.is_exact = false;
    if (c == '\\') {
      if (const std::string_view next = take(1); next != "\n") word_ += next;
    } else if (c == '$') {
      read_variable();
    } else if (c == '"') {
      quoted_ = !quoted_;
    } else if (quoted_ || !(is_any(c, "'> \t<\n;&|()") || (is_any(c, "#~") && word_.empty()))) {
      word_ += c;
    } else if (c == '\'') {
      word_ += take(rest_.find('\''));
      take(1);
    } else if (c == '#') {
      take(rest_.find('\n'));
    } else if (c == '~') {
      fill_in("HOME");
    } else if (c == '>') {
      end_word();
      take(rest_.find_first_not_of(">&|"));
      is_output_ = true;
    } else if (is_any(c, " \t<")) {
      end_word();
    } else {
      end_command();
    }
  }

  void read_variable() {
    constexpr std::string_view kName = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789_";
    const bool is_braced = rest_.starts_with('{');
    if (is_braced) take(1);
    if (!rest_.empty() && is_any(rest_[0], "123456789@*#?!$")) {
      take(1);
      word_ += '$';
    } else {
      fill_in(std::string(take(rest_.find_first_not_of(kName))));
    }
    if (is_braced && take(1) != "}") words_.is_exact = false;
  }

  void fill_in(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    // Outside quotes, a value may become several words.
    if (value == nullptr ||
        (!quoted_ && std::string_view(value).find_first_of(" *") != std::string_view::npos))
      words_.is_exact = false;
    word_ += value != nullptr ? value : "$";
    words_.variables.push_back(name);
  }

  void end_word() {
    if (!word_.empty() && !std::exchange(is_output_, false)) command_.push_back(word_);
    word_.clear();
  }

  void end_command() {
    end_word();
    if (!command_.empty()) words_.commands.push_back(std::exchange(command_, {}));
  }

  std::string_view rest_;
  ShellWords words_;
  std::vector<std::string> command_;
  std::string word_;
  bool quoted_ = false, is_output_ = false;
};

}  // namespace

ShellWords read_shell_words(std::string_view text) { return ShellReader(text).read(); }

}  // namespace crewpilot::selfplay
