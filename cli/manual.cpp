#include "cli/manual.h"

#include <algorithm>
#include <memory>

namespace crewpilot::cli {
namespace {

std::string replaced(std::string text, std::string_view from, std::string_view to) {
  for (auto at = text.find(from); at != std::string::npos; at = text.find(from, at + to.size()))
    text.replace(at, from.size(), to);
  return text;
}

// Text that roff prints as it is, even at the start of a line.
std::string roff(const std::string& text) {
  std::string safe = replaced(replaced(text, "\\", "\\e"), "-", "\\-");
  safe = replaced(replaced(safe, "'", "\\(aq"), "`", "\\(ga");
  return "\\&" + replaced(safe, "\n", "\n\\&");
}

bool is_positional(const Option& option) { return !option.names.starts_with('-'); }

std::string heading_of(const Option& option) {
  const bool is_flag = std::holds_alternative<bool*>(option.value);
  const bool is_text = std::holds_alternative<std::string*>(option.value) ||
                       std::holds_alternative<std::vector<std::string>*>(option.value);
  if (is_positional(option)) return fmt::format("\\fI{}\\fR", roff(option.names));
  return fmt::format("\\fB{}\\fR{}", roff(replaced(option.names, ",", ", ")),
                     is_flag   ? ""
                     : is_text ? " \\fITEXT\\fR"
                               : " \\fINUMBER\\fR");
}

constexpr const char* kManEnd = R"(.SH ENVIRONMENT
.TP
.BR COWORLD_PLAYER_WS_URL ", " COGAMES_ENGINE_WS_URL
A hosted seat, used when no server is named.
.TP
.B COWORLD_PLAYER_ARTIFACT_UPLOAD_URL
Where play leaves a zip of its logs: a file:// URL, or an HTTP(S) one that takes a PUT.
.TP
.B SSL_CERT_FILE
Certificates to trust instead of the system's.
.TP
.B XDG_CACHE_HOME
Baked maps are kept in its crewpilot folder; by default, ~/.cache/crewpilot.
.SH EXIT STATUS
0 for success, 2 for a wrong call or bad input, and 1 for any other failure.
.SH SEE ALSO
The manual, in share/doc/crewpilot.)";

std::string man_page(const std::vector<Command>& commands) {
  std::string page = fmt::format(
      ".TH CREWPILOT 6 \"\" \"crewpilot {}\"\n.SH NAME\ncrewpilot \\- a bot for pixel games\n.SH SYNOPSIS\n"
      ".B crewpilot\n.RI [ COMMAND \"] [\" OPTION ...]\n.SH DESCRIPTION\n{}\n.PP\n{}\n.SH COMMANDS\n",
      CREWPILOT_VERSION, roff(kPurpose),
      roff("--key value, --key=value and --key:value are the same. Each command also takes --help."));
  for (const Command& command : commands) {
    page += fmt::format(".SS {}\n{}.\n.PP\n.EX\n{}\n.EE\n", command.name, roff(command.summary),
                        roff(command.example));
    for (const Option& option : command.options)
      page += fmt::format(".TP\n{}\n{}\n", heading_of(option), roff(option.help));
  }
  return page + kManEnd;
}

std::string bash_completion(const std::vector<Command>& commands) {
  std::string names, cases;
  for (const Command& command : commands) {
    std::string flags = "--help";
    for (const Option& option : command.options) {
      if (!is_positional(option)) flags += " " + replaced(option.names, ",", " ");
    }
    names += command.name + " ";
    cases +=
        fmt::format("    {}{}) words='{}' ;;\n", command.name, command.name == "play" ? " | -*" : "", flags);
  }
  return fmt::format(
      R"(# Bash completion for crewpilot. Whatever is not a command or an option is taken for a file.
_crewpilot() {{
  local word=${{COMP_WORDS[COMP_CWORD]}} words=
  case ${{COMP_WORDS[1]}} in
{}  esac
  if ((COMP_CWORD == 1)); then
    words="{}--version $words"
  elif [[ $word != -* ]]; then
    words=
  fi
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}}
complete -o default -F _crewpilot crewpilot)",
      cases, names);
}

}  // namespace

Command manual_command(const std::vector<Command>& commands) {
  const auto bash = std::make_shared<bool>();
  return {
      .name = "manual",
      .summary = "Prints the man page, or the shell's completion",
      .example = "crewpilot manual | man -l -",
      .options = {{"--bash", bash.get(), "Print completion for Bash instead"}},
      .run = [bash, &commands] { return print(*bash ? bash_completion(commands) : man_page(commands)); },
  };
}

}  // namespace crewpilot::cli
