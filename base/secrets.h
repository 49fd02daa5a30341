// Keeps keys, tokens and passwords out of text that is shown or stored.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace crewpilot {

// Whether the value of a variable, option, header or field of this name is a secret. `API_KEY`, `--authToken`
// and `slots[0].token` name one. `--max-tokens`, `--token-file` and `--author` do not.
bool names_a_secret(std::string_view name);

// The secrets in a command line, URL, JSON text or message, without their quotes. They are the values of such
// names, and the password in `user:password@host`.
std::vector<std::string> secrets_in(std::string_view text);

// Replaces with *** each secret that secrets_in() finds, and each occurrence of a word in `known`.
std::string without_secrets(std::string_view text, const std::vector<std::string>& known = {});

}  // namespace crewpilot
