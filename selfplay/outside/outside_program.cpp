#include "selfplay/outside/outside_program.h"

#include <dlfcn.h>
#include <fmt/format.h>
#include <link.h>
#include <openssl/evp.h>
#include <unistd.h>
#include <algorithm>
#include <array>
#include <boost/algorithm/string/classification.hpp>
#include <boost/algorithm/string/split.hpp>
#include <cstring>
#include <fstream>
#include <random>
#include <set>
#include <span>

#include "base/digest.h"
#include "base/files.h"
#include "base/secrets.h"
#include "selfplay/outside/shell_words.h"

namespace crewpilot::selfplay {
namespace {
namespace fs = std::filesystem;

constexpr std::size_t kMostProgramBytes = std::size_t{512} << 20;
constexpr std::size_t kMostProgramFiles = 2000;

// These run the rest of their words as a command.
constexpr std::string_view kShellPrefixes[] = {"!", "else", "env", "exec", "if", "nice", "nohup", "then"};
constexpr std::string_view kShells[] = {"bash", "dash", "sh"};
constexpr std::string_view kScriptExtensions[] = {".jar", ".jl", ".js", ".lua", ".mjs",
                                                  ".pl",  ".py", ".rb", ".sh",  ".ts"};
// Commands whose effect depends only on their arguments.
constexpr std::string_view kPlainCommands[] = {":",   "[",     "echo",  "exit", "export", "fi",  "printf",
                                               "set", "shift", "sleep", "test", "true",   "wait"};
// Prefixes of the variables that describe a login or a machine, and so do not identify a bot.
constexpr std::string_view kSessionVariables[] = {
    "DISPLAY=", "HOME=",  "HOSTNAME=", "LANG=", "LC_",   "LOGNAME=", "OLDPWD=", "PATH=", "PWD=",
    "SHELL=",   "SHLVL=", "SLURM_",    "SSH_",  "TERM=", "TMPDIR=",  "USER=",   "XDG_",  "_="};

bool is_among(std::string_view word, std::span<const std::string_view> list) {
  return std::ranges::find(list, word) != list.end();
}

std::vector<std::string> split_at(std::string_view text, std::string_view separators) {
  std::vector<std::string> parts;
  return boost::split(parts, text, boost::is_any_of(separators));
}

// Finds a program as the shell would. Returns an empty path if there is none.
fs::path find_program(const std::string& word) {
  const char* path = std::getenv("PATH");
  const bool is_path = word.find('/') != std::string::npos;
  for (const fs::path folder : split_at(is_path || path == nullptr ? "" : path, ":")) {
    std::error_code ignored;
    if (is_regular_file(folder / word, ignored) && access((folder / word).c_str(), X_OK) == 0)
      return folder / word;
  }
  return {};
}

// Slow on purpose, so that a stored digest cannot be used to guess a password in the text.
std::string slow_digest(std::string_view text) {
  constexpr int kRounds = 50'000;
  std::array<unsigned char, 8> bytes{};
  PKCS5_PBKDF2_HMAC(text.data(), static_cast<int>(text.size()), nullptr, 0, kRounds, EVP_sha256(),
                    bytes.size(), bytes.data());
  return fmt::format("{:02x}", fmt::join(bytes, ""));
}

// Follows a command through shell scripts to compiled programs, and notes what they are made of.
class ProgramInspector {
 public:
  ProgramInspector(OutsideProgram& program, bool has_version)
      : program_(program), has_version_(has_version) {}

  void read_script(std::string_view text, const std::string& name) {
    const ShellWords script = read_shell_words(text);
    if (!script.is_exact) doubt("the shell works out some of the words of " + printable(name));
    for (const std::vector<std::string>& words : script.commands) read_command(words);
    for (const std::string& variable : script.variables) note_variable(variable);
  }

  [[nodiscard]] const std::string& notes() const { return notes_; }

 private:
  void doubt(const std::string& cause) {
    if (program_.doubt.empty() && !has_version_) program_.doubt = cause;
  }

  void read_command(std::span<const std::string> words) {
    const auto call = std::ranges::find_if(words, [](const std::string& word) {
      return word.find('=') == std::string::npos && !is_among(word, kShellPrefixes);
    });
    if (call != words.end() && !is_among(*call, kPlainCommands)) read_call({call, words.end()});
    for (const std::string& word : words) {
      if (word.starts_with("PATH=") || word.starts_with("LD_")) doubt("it sets where programs are found");
      note_named(word);
    }
  }

  void read_call(std::span<const std::string> words) {
    std::error_code ignored;
    const std::string name = fs::path(words[0]).filename();
    if (is_among(name, kShells) && words.size() > 1 && fs::is_regular_file(words[1], ignored))
      return read_script(read_code(words[1]), words[1]);
    if (const fs::path file = fs::canonical(find_program(words[0]), ignored);
        !file.empty() && !is_installed_tool(file)) {
      read_program(file);
    } else {
      doubt("it runs " + printable(name));
    }
    for (const fs::path file : words.subspan(1)) {
      if (!is_among(file.extension().native(), kScriptExtensions) || !is_regular_file(file, ignored))
        continue;
      read_code(file);
      doubt(printable(file.native()) + " may import other files");
    }
  }

  // Interpreters, docker, ssh and the like. Their bytes vary by machine and do not determine the play.
  static bool is_installed_tool(const fs::path& file) {
    if (!file.parent_path().native().ends_with("bin") && find_program(file.filename()) != file) return false;
    std::string start;
    std::ifstream(file).read(start.assign(2, '\0').data(), 2);
    return start != "#!" && hex_digest(read_file(file, kMostProgramBytes).value_or("")) != this_build();
  }

  void read_program(const fs::path& file) {
    const std::string bytes = read_code(file);
    if (bytes.starts_with("\177ELF")) {
      if (hex_digest(bytes) != this_build()) note_mentions(bytes, file.parent_path());
      return;
    }
    // A script with no #! line is run by the shell.
    const std::string line = bytes.starts_with("#!") ? bytes.substr(2, bytes.find('\n') - 2) : "sh";
    const auto is_shell = [](const std::string& word) { return is_among(word, kShells); };
    if (std::ranges::any_of(split_at(line, "/ "), is_shell)) return read_script(bytes, file.filename());
    doubt(printable(file.filename().native()) + " may import other files");
  }

  // These two return nothing for a file that has been read already.
  std::string read_code(const fs::path& file) {
    std::error_code ignored;
    const bool is_new = program_.code.emplace(file, last_write_time(file, ignored)).second;
    seen_.insert(fs::canonical(file, ignored));
    return is_new ? read(file) : "";
  }
  std::string read_input(const fs::path& file) {
    std::error_code ignored;
    const bool is_new = is_regular_file(file, ignored) && seen_.insert(fs::canonical(file, ignored)).second;
    return is_new ? read(file) : "";
  }

  std::string read(const fs::path& file) {
    std::error_code ignored;
    Result<std::string> bytes = fs::is_empty(file, ignored) ? "" : read_file(file, bytes_left_);
    if (!bytes) doubt("its files are too large, or cannot be read");
    bytes_left_ -= bytes ? bytes->size() : 0;
    notes_ += hex_digest(bytes.value_or(""));
    return std::move(bytes).value_or("");
  }

  // A word may name a file or folder as a whole, or as in --model=FILE.
  void note_named(const std::string& word) {
    note_input(word);
    for (const std::string& part : split_at(word, "=:,@\"")) note_input(part);
  }

  void note_input(const fs::path& path) {
    if (has_version_) return;
    std::error_code error;
    if (!is_directory(path, error)) return note_mentions(read_input(path), path.parent_path());
    std::set<fs::path> files;
    for (fs::recursive_directory_iterator entry(path, error), end; !error && entry != end;
         entry.increment(error)) {
      files.insert(entry->path());
      if (files.size() > kMostProgramFiles) return doubt("it names a folder with too many files to read");
    }
    if (error) doubt("it names a folder that cannot be read");
    for (const fs::path& file : files) {
      notes_ += file.lexically_relative(path);
      read_input(file);
    }
  }

  // Notes the environment variables and nearby files whose names occur in a program or its config.
  void note_mentions(std::string_view bytes, const fs::path& folder) {
    if (bytes.empty() || has_version_) return;
    const auto mentions = [&](const std::string& name) {
      return memmem(bytes.data(), bytes.size(), name.data(), name.size()) != nullptr;
    };
    std::set<std::string> names;
    for (char** entry = environ; *entry != nullptr; ++entry) names.emplace(*entry, std::strcspn(*entry, "="));
    for (const std::string& name : names) {
      if (mentions(name)) note_variable(name);
    }
    for (const fs::path& place : {folder, fs::path(".")}) {
      std::error_code ignored;
      const std::set<fs::path> nearby(fs::directory_iterator(place, ignored), {});
      for (const fs::path& path : nearby) {
        // Skip bare words such as "log", which any program contains, and results, which always change.
        const bool is_folder = is_directory(path, ignored);
        if (!is_folder && (!path.has_extension() || path.extension() == ".jsonl")) continue;
        if (mentions(path.filename().native() + (is_folder ? "/" : ""))) note_input(path);
      }
    }
  }

  void note_variable(const std::string& name) {
    const char* value = std::getenv(name.c_str());
    const auto is_its = [&](std::string_view start) { return (name + "=").starts_with(start); };
    if (has_version_ || value == nullptr || std::ranges::any_of(kSessionVariables, is_its)) return;
    notes_ += fmt::format("{}={}\n", name, value);
    read_input(value);
  }

  OutsideProgram& program_;
  bool has_version_;
  std::string notes_;
  std::set<fs::path> seen_;
  std::size_t bytes_left_ = kMostProgramBytes;
};

std::string missing_program(const std::string& command) {
  constexpr std::string_view kBuiltIn[] = {".", "command", "eval", "exec"};
  const ShellWords script = read_shell_words(command);
  if (!script.is_exact || script.commands.size() != 1 || command.find('<') != std::string::npos) return "";
  for (const std::string& word : script.commands[0]) {
    if (word.starts_with("PATH=") || is_among(word, kBuiltIn) || is_among(word, kPlainCommands)) break;
    if (word.find('=') == std::string::npos) return find_program(word).empty() ? printable(word) : "";
  }
  return "";
}

}  // namespace

Result<void> OutsideProgram::check_unchanged() const {
  for (const auto& [file, written] : code) {
    std::error_code ignored;
    if (last_write_time(file, ignored) == written) continue;
    return failure("{}: it changed during the run, so later games would be another program's; run it again",
                   printable(file.native(), 1000));
  }
  return {};
}

OutsideProgram inspect_program(const std::string& source) {
  // No command starts with a word that ends in a colon, and a name has none of the shell's signs.
  const std::size_t end = source.find_first_of(" \t\n=/$'\"`;&|<>(){}\\");
  const bool is_named = end > 1 && end != std::string::npos && source.substr(end - 1, 2) == ": ";
  const std::string name = is_named ? source.substr(0, end - 1) : "";
  OutsideProgram program{.command = is_named ? source.substr(end + 1) : source};
  program.label = is_named ? name : without_secrets(source);
  program.missing = missing_program(program.command);

  ProgramInspector inspector(program, name.find('@') < name.size() - 1);
  inspector.read_script(program.command, "the command");
  program.digest = slow_digest(source + '\0' + inspector.notes());
  return program;
}

const std::string& this_build() {
  static const std::string build = [] {
    // Under Python this code is in a library. The program itself has no name in the loader's list.
    Dl_info symbol;
    link_map* file = nullptr;
    dladdr1(&kMostProgramFiles, &symbol, reinterpret_cast<void**>(&file), RTLD_DL_LINKMAP);
    const bool is_library = file != nullptr && *file->l_name != '\0';
    return read_file(is_library ? file->l_name : "/proc/self/exe", SIZE_MAX)
        .map(hex_digest)
        .value_or(this_run());
  }();
  return build;
}

const std::string& this_run() {
  static const std::string run = fmt::format("{:08x}{:08x}", std::random_device()(), std::random_device()());
  return run;
}

}  // namespace crewpilot::selfplay
