#include <boost/algorithm/string/case_conv.hpp>
#include <boost/algorithm/string/predicate.hpp>
#include <set>

#include "base/bad_data.h"
#include "base/files.h"
#include "game/crewrift/vocabulary.h"
#include "maps/crewrift/resources.h"
#include "maps/crewrift/ship.h"
#include "maps/grid.h"
#include "maps/importing/art_files.h"

namespace crewpilot::crewrift {
namespace {
namespace fs = std::filesystem;

constexpr std::string_view kResourcesExtension = ".resources";
constexpr std::string_view kGiveResources = "give --map a .resources file, or Crewrift's folder";

bool is_resources(const fs::path& file) {
  return boost::iequals(file.extension().string(), kResourcesExtension);
}

Result<fs::path> resources_file(const fs::path& argument) {
  std::error_code error;
  if (!fs::is_directory(argument, error)) {
    if (is_resources(argument) || !exists(argument, error)) return argument;
    return bad_input("{}: it is not a map of Crewrift; {}", argument.string(), kGiveResources);
  }
  for (const fs::path& folder : {argument, argument / "data"}) {
    std::set<fs::path> files;
    for (fs::directory_iterator entry(folder, error); !error && entry != fs::directory_iterator();
         entry.increment(error)) {
      // Some systems keep a hidden file of the same name beside each one.
      if (is_resources(*entry) && !entry->path().filename().string().starts_with('.')) files.insert(*entry);
    }
    if (error == std::errc::permission_denied)
      return bad_input("{}: {}; {}", folder.string(), error.message(), kGiveResources);
    if (files.size() == 1) return *files.begin();
    if (files.empty()) continue;
    return bad_input("{}: it holds {} maps; give --map one of them, such as {}", folder.string(),
                     files.size(), files.begin()->string());
  }
  return bad_input("{}: there is no .resources file in it or in its data folder; {}", argument.string(),
                   kGiveResources);
}

void add_place(const Resource& resource, Ship& ship) {
  MapSource& map = ship.map;
  const std::string name = boost::to_lower_copy(resource.name);
  if (name == "vents" || name == "tasks" || name == "rooms") return;
  const Rect area = resource.area;
  const bool is_room = name != "task" && !name.starts_with("vent");
  // A room only names a place, so it may overhang the map.
  const Rect limits = is_room ? map.bounds().grown(kMaxWorldSize) : map.bounds();
  if (area.w > map.bounds().w || area.h > map.bounds().h || !limits.contains(area.origin()) ||
      limits.intersection(area) != area) {
    throw BadData("line {}: \"{}\" does not fit on the map, which is {}x{}", resource.line,
                  printable(resource.name), map.bounds().w, map.bounds().h);
  }
  if (is_room) return map.rooms.push_back({resource.name, area});
  if (name == "task") return map.stations.push_back({"Task", area});
  const auto group =
      std::find_if(name.rbegin(), name.rend(), [](unsigned char c) { return std::isalnum(c) != 0; });
  ship.vent_names.push_back(name);
  map.vents.push_back(
      {area, std::string(1, *group), static_cast<int>(std::ranges::count(ship.vent_names, name))});
}

void add_places(const std::vector<Resource>& resources, Ship& ship) {
  constexpr std::int64_t kMostMarkedPixels = std::int64_t{32}
                                             << 20;  // They are all sent in the first message.
  MapSource& map = ship.map;
  std::int64_t marked = 0;
  for (const Resource& resource : resources) {
    add_place(resource, ship);
    marked +=
        std::int64_t{std::min(resource.area.w, map.bounds().w)} * std::min(resource.area.h, map.bounds().h);
  }
  if (marked > kMostMarkedPixels)
    throw BadData("its rectangles cover over {} pixels in all", kMostMarkedPixels);
  if (map.rooms.empty()) throw BadData("it has no room, so there is nowhere to start");
  if (map.stations.empty()) throw BadData("it has no rectangle named task");
  for (Place& station : map.stations)
    station.name = fmt::format("Task near {}", map.room_at(station.area.center()));
  const auto home =
      std::ranges::find_if(map.rooms, [](const Place& room) { return boost::iequals(room.name, kHomeRoom); });
  const Place& start = home != map.rooms.end() ? *home : map.rooms.front();
  map.home = start.area.center();
  if (!map.bounds().contains(map.home))
    throw BadData("players start in the middle of \"{}\", which is off the map", printable(start.name));
  map.button = button_at(map.home);
}

Result<Ship> import_layers(const fs::path& file) {
  const Result<Aseprite> image = import_aseprite(file);
  if (!image) return error_of(image);
  if (image->layers.size() < 3) {
    return bad_input("{}: it needs three layers, for the picture, the floor and the walls, and has {}; {}",
                     file.string(), image->layers.size(), kCopyAgain);
  }
  Ship ship{.picture = image->layer(0)};
  ship.map = from_layers(ship.picture, image->layer(1), image->layer(2));
  ship.map.name = file.stem().string();
  ship.shadow = ship.map.picture;
  for (Color& pixel : ship.shadow.pixels) pixel = kShadowOf[pixel];
  return ship;
}

Result<void> import_sprites(const fs::path& folder, Ship& ship) {
  Result<Art> art = import_art(folder);
  if (!art) return error_of(art);
  ship.map.art = *std::move(art);
  ship.button = ship.map.art.player;  // This game's sheet has it in that cell.
  const fs::path file = art_file(folder, {"crew.aseprite", "crew.png"});
  Result<RgbaImage> figures = import_picture(file);
  if (!figures) return error_of(figures);
  constexpr Rect kSheet{0, 0, Ship::kFigureSize * Ship::kFigureStyles, Ship::kFigureSize * 2};
  if (figures->bounds().intersection(kSheet) != kSheet)
    return bad_input("{}: it is smaller than {}x{}; {}", file.string(), kSheet.w, kSheet.h, kCopyAgain);
  ship.figures = *std::move(figures);
  return {};
}

}  // namespace

Result<Ship> import_ship(const fs::path& argument, const Notify& warn) {
  constexpr std::size_t kMostBytes = std::size_t{16} << 20;
  constexpr std::string_view kCorrect = "correct the file, or copy it from the game again";
  const Result<fs::path> file = resources_file(argument);
  if (!file) return error_of(file);
  const Result<std::string> text = read_file(*file, kMostBytes);
  if (!text) return error_of(text);
  const auto warn_of_file = [&](const std::string& fault) {
    warn(printable(file->string(), 1000) + ": " + fault);
  };
  const auto resources =
      parsing(file->string(), kCorrect, [&] { return read_resources(*text, warn_of_file); });
  if (!resources) return error_of(resources);

  Result<Ship> ship = import_layers(fs::path(*file).replace_extension(".aseprite"));
  if (!ship) return ship;
  const Result<void> finished = parsing(file->string(), kCorrect, [&] {
                                  add_places(*resources, *ship);
                                }).and_then([&] { return import_sprites(file->parent_path(), *ship); });
  if (!finished) return error_of(finished);
  if (const Rect bounds = ship->map.bounds(); bounds != kShipBounds) {
    warn_of_file(fmt::format("the map is {}x{}, and the real server takes only {}x{}", bounds.w, bounds.h,
                             kShipBounds.w, kShipBounds.h));
  }
  return ship;
}

}  // namespace crewpilot::crewrift
