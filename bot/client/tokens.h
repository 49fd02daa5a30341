// The tokens that bots present to a server, from the command line or from a file.
#pragma once

#include <string>
#include <vector>

#include "base/result.h"

namespace crewpilot::client {

// Gives none, one for all, or one for each bot. No error repeats a token.
Result<std::vector<std::string>> tokens_for(int bots, const std::vector<std::string>& listed,
                                            const std::string& file);

}  // namespace crewpilot::client
