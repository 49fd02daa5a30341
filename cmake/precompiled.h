// The slow headers that most sources include. The build and scripts/lint each parse them once.
#include <algorithm>
#include <array>
#include <bit>
#include <charconv>
#include <chrono>
#include <cmath>
#include <deque>
#include <filesystem>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <numeric>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <thread>
#include <variant>
#include <vector>

#include <fmt/format.h>
#include <tl/expected.hpp>

// Only for clang-tidy. A compiler would pay for its templates in every source, more than it saves.
#ifdef CREWPILOT_LINT
#include <nlohmann/json.hpp>
#endif
