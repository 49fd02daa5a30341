#include "cli/options.h"

#include <charconv>

#include "base/json_field.h"

namespace crewpilot::cli {

CLI::App& Commands::add(const std::string& name, const std::string& summary, const std::string& example,
                        engine::Job job) {
  CLI::App* command = app.add_subcommand(name, summary)->footer(std::string(kExampleHeading) + example);
  jobs[command] = std::move(job);
  return *command;
}

void Commands::add_game(CLI::App& command, std::string& game, const std::string& help) const {
  std::vector<std::string> names;
  for (const GameDefinition* known : context.games) names.emplace_back(known->name);
  command.add_option("--game", game, help)->check(CLI::IsMember(names));
}

CLI::Option* not_empty(CLI::Option* option) {
  return option->each([option](const std::string& text) {
    if (text.empty()) throw CLI::ConversionError(option->get_name() + " is empty; give it a value");
  });
}

CLI::Option* ignored_if_empty(CLI::Option* option) {
  return option->each([option](const std::string& text) {
    if (text.empty()) warn(option->get_name() + " is empty, so it is ignored");
  });
}

CLI::Option* json_text(CLI::Option* option, bool is_named) {
  return option->each([option, is_named](const std::string& value) {
    const std::string text = is_named ? value.substr(value.find('=') + 1) : value;
    // A pipe can be read only once, and whatever is wrong with a file is for its loader to say.
    std::error_code ignored;
    const bool is_file = std::filesystem::is_regular_file(text, ignored);
    for (const std::string& key :
         JsonField::repeated_keys(is_file ? read_file(text, std::size_t{1} << 20).value_or("") : text))
      warn(fmt::format("{} has \"{}\" more than once, and only the last counts", option->get_name(),
                       printable(key)));
  });
}

// CLI11's own checks let "nan" through, read "010" as eight, and take a number that is too large as the
// largest.
CLI::Validator whole(std::uint64_t least, std::uint64_t most) {
  return {[=](std::string& text) {
            std::uint64_t number = 0;
            const auto [end, error] = std::from_chars(text.data() + (text.starts_with('+') ? 1 : 0),
                                                      text.data() + text.size(), number);
            if (error != std::errc() || *end != '\0' || number < least || number > most)
              return fmt::format("{} is not a whole number from {} to {}", text, least, most);
            text = std::to_string(number);
            return std::string();
          },
          ""};
}

CLI::Validator between(double least, double most) {
  return {[=](const std::string& text) {
            double number = 0;
            if (CLI::detail::lexical_cast(text, number) && number >= least && number <= most)
              return std::string();
            return fmt::format("{} is not a number from {} to {}", text, least, most);
          },
          ""};
}

}  // namespace crewpilot::cli
