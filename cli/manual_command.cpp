#include <boost/algorithm/string/replace.hpp>

#include "cli/options.h"

namespace crewpilot::cli {
namespace {

// Text that roff prints as it is, even at the start of a line.
std::string roff(std::string text) {
  for (const auto& [from, to] :
       {std::pair{"\\", "\\e"}, {"-", "\\-"}, {"'", "\\(aq"}, {"`", "\\(ga"}, {"\n", "\n\\&"}})
    boost::replace_all(text, from, to);
  return "\\&" + text;
}

std::string names_of(const CLI::Option& option, const std::string& separator) {
  return boost::replace_all_copy(option.get_name(false, true), ",", separator);
}

std::string heading_of(const CLI::Option& option) {
  if (option.get_positional()) return fmt::format("\\fI{}\\fR", roff(option.get_name()));
  const char* value = option.get_type_name().starts_with("TEXT") ? " \\fITEXT\\fR" : " \\fINUMBER\\fR";
  return fmt::format("\\fB{}\\fR{}", roff(names_of(option, ", ")),
                     option.get_expected_min() == 0 ? "" : value);
}

constexpr const char* kManEnd = R"(.SH ENVIRONMENT
.TP
.BR COWORLD_PLAYER_WS_URL ", " COGAMES_ENGINE_WS_URL
A hosted seat, used when no server is named.
.TP
.B CREWPILOT_POLICY
The policy of \fBplay\fR, if \fB\-\-policy\fR is not given.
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

std::string man_page(const CLI::App& app) {
  std::string page = fmt::format(
      ".TH CREWPILOT 6 \"\" \"crewpilot {}\"\n.SH NAME\ncrewpilot \\- a bot for social-deduction games\n.SH "
      "SYNOPSIS\n"
      ".B crewpilot\n.RI [ COMMAND \"] [\" OPTION ...]\n.SH DESCRIPTION\n{}\n.PP\n{}\n.SH COMMANDS\n",
      CREWPILOT_VERSION, roff(app.get_description()),
      roff("--key value, --key=value and --key:value are the same. Each command also takes --help."));
  for (const CLI::App* command : app.get_subcommands({})) {
    page +=
        fmt::format(".SS {}\n{}.\n.PP\n.EX\n{}\n.EE\n", command->get_name(), roff(command->get_description()),
                    roff(command->get_footer().substr(kExampleHeading.size())));
    for (const CLI::Option* option : command->get_options()) {
      if (option != command->get_help_ptr())
        page += fmt::format(".TP\n{}\n{}\n", heading_of(*option), roff(option->get_description()));
    }
  }
  return page + kManEnd;
}

std::string bash_completion(const CLI::App& app) {
  std::string names, cases;
  for (const CLI::App* command : app.get_subcommands({})) {
    std::string flags;
    for (const CLI::Option* option : command->get_options()) {
      if (!option->get_positional()) flags += names_of(*option, " ") + " ";
    }
    names += command->get_name() + " ";
    cases += fmt::format("    {}{}) words='{}' ;;\n", command->get_name(),
                         command->get_name() == "play" ? " | -*" : "", flags);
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

// The man page and the completion are written from the commands themselves, so that they stay true.
void add_manual_command(Commands& commands) {
  struct Options {
    bool bash = false;
    std::string game;
  };
  const auto o = std::make_shared<Options>();
  CLI::App& c = commands.add(
      "manual", "Prints the man page, or the shell's completion", "crewpilot manual | man -l -",
      [o, &commands] { return print(o->bash ? bash_completion(commands.app) : man_page(commands.app)); });
  c.add_flag("--bash", o->bash, "Print completion for Bash instead");
  commands.add_game(c, o->game, "The manual is the same for every game");
}

}  // namespace crewpilot::cli
