#include "review/draw/layers.h"

#include <algorithm>

#include "base/files.h"

namespace crewpilot::review {

Result<Layers> Layers::parse(std::string_view list) {
  Layers layers;
  if (list.empty()) return layers;
  layers.shown_.reset();
  while (!list.empty()) {
    const std::string_view name = list.substr(0, list.find(','));
    list.remove_prefix(std::min(list.size(), name.size() + 1));
    if (name == "all") {
      layers.shown_.set();
    } else if (const auto* found = std::ranges::find(kLayerNames, name); found != kLayerNames.end()) {
      layers.shown_.set(found - kLayerNames.begin());
    } else {
      return bad_input("there is no layer \"{}\"; give --layers all, or some of {}", printable(name),
                       fmt::join(kLayerNames, ","));
    }
  }
  return layers;
}

}  // namespace crewpilot::review
