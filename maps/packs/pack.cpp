#include "maps/packs/pack.h"

#include <map>

#include "base/bad_data.h"
#include "base/bytes.h"
#include "maps/charts/atlas.h"
#include "maps/packs/pack_sections.h"

namespace crewpilot {
namespace {

constexpr std::string_view kMagic = "CREWPACK";
constexpr int kSectionVersion = 1;  // Of every section, so far.
constexpr std::size_t kMaxSectionBytes = std::size_t{128} << 20;
constexpr std::size_t kMaxSections = 1000;

struct Section {
  int version = 0;
  std::size_t size = 0;
  std::string_view stream;
};

class Sections {
 public:
  explicit Sections(std::string_view bytes) {
    if (!is_pack(bytes)) throw BadData("it is not a map pack");
    ByteReader in(bytes.substr(kMagic.size()));
    const std::uint32_t version = in.u32();
    if (version != kPackVersion) {
      throw BadData("it is a version {} pack, and this crewpilot reads version {}", version, kPackVersion);
    }
    const std::uint32_t sum = in.u32();
    const std::string_view body = in.take(in.left());
    if (checksum(body) != sum) throw BadData("the pack is damaged or cut short");
    for (ByteReader rest(body); rest.left() > 0;) {
      Section& section = by_tag_[rest.take(4)];
      section.version = static_cast<int>(rest.u32());
      section.size = rest.u32();
      section.stream = rest.take(rest.u32());
      if (by_tag_.size() > kMaxSections) throw BadData("it has more than {} sections", kMaxSections);
    }
  }

  [[nodiscard]] bool has(std::string_view tag) const {
    const auto found = by_tag_.find(tag);
    return found != by_tag_.end() && found->second.version == kSectionVersion;
  }

  [[nodiscard]] bool has_any_version(std::string_view tag) const { return by_tag_.contains(tag); }

  [[nodiscard]] std::string operator[](std::string_view tag) const {
    if (!has(tag)) throw BadData("its {} section is missing, or from a newer crewpilot", tag);
    const Section& section = by_tag_.at(tag);
    if (section.size > kMaxSectionBytes) throw BadData("its {} section is too large", tag);
    return inflated(section.stream, section.size);
  }

 private:
  std::map<std::string_view, Section> by_tag_;
};

std::vector<std::pair<std::string_view, std::string>> source_sections(const MapSource& source) {
  if (!source.charts.empty()) return {{"ARTS", encode_art(source.art)}, {"CHRT", source.charts}};
  std::vector<std::pair<std::string_view, std::string>> sections = {
      {source.lacks_picture() ? "WALK" : "PICT", encode_layers(source)}, {"SPOT", write_places(source)}};
  if (!source.lacks_picture() || !source.art.empty()) sections.emplace_back("ARTS", encode_art(source.art));
  return sections;
}

std::string assemble(const std::vector<std::pair<std::string_view, std::string>>& sections) {
  ByteWriter body;
  for (const auto& [tag, bytes] : sections) {
    const std::string stream = deflated(bytes);
    body.put(tag);
    body.u32(kSectionVersion);
    body.u32(bytes.size());
    body.u32(stream.size());
    body.put(stream);
  }
  ByteWriter out;
  out.put(kMagic);
  out.u32(kPackVersion);
  out.u32(checksum(body.bytes()));
  out.put(body.bytes());
  return out.bytes();
}

MapSource source_in(const Sections& sections) {
  MapSource source;
  const bool has_picture = !sections.has("WALK");
  decode_layers(sections[has_picture ? "PICT" : "WALK"], has_picture, source);
  read_places(JsonField::parse(sections["SPOT"]), source.bounds(), source);
  if (has_picture || sections.has("ARTS")) source.art = decode_art(sections["ARTS"]);
  return source;
}

bool is_learned(const Sections& sections) {
  return sections.has_any_version("CHRT") && !sections.has_any_version("PICT");
}

Map learned_in(const Sections& sections) {
  std::string charts = sections["CHRT"];
  if (decode_atlas(charts).empty()) throw BadData("its CHRT section is empty");
  return charted(decode_art(sections["ARTS"]), std::move(charts));
}

}  // namespace

bool is_pack(std::string_view bytes) { return bytes.starts_with(kMagic); }

std::string encode_pack(const Map& map) {
  auto sections = source_sections(map.source);
  if (!map.source.charts.empty()) return assemble(sections);
  sections.emplace_back("GRID", encode_ground(map));
  if (map.graph.size() > 0) sections.emplace_back("WAYS", encode_waypoints(map));
  return assemble(sections);
}

Result<Map> decode_pack(std::string_view bytes, std::string_view name) {
  return parsing(name, "make it again with `crewpilot bake`", [&] {
    const Sections sections(bytes);
    if (is_learned(sections)) return learned_in(sections);
    Map map;
    map.source = source_in(sections);
    decode_ground(sections["GRID"], map);
    if (sections.has("WAYS")) decode_waypoints(sections["WAYS"], map);
    derive_scenery_and_fields(map);
    return map;
  });
}

std::string pack_section(std::string_view bytes, std::string_view tag) {
  return parsing("", "", [&] { return Sections(bytes)[tag]; }).value_or("");
}

std::string encode_source(const MapSource& source) {
  return source.bounds().empty() && source.charts.empty() ? assemble({{"ARTS", encode_art(source.art)}})
                                                          : assemble(source_sections(source));
}

Result<MapSource> decode_source(std::string_view bytes, std::string_view name) {
  return parsing(name, "copy it again", [&] {
    const Sections sections(bytes);
    if (is_learned(sections)) return learned_in(sections).source;
    const bool has_ground = sections.has("PICT") || sections.has("WALK");
    return has_ground ? source_in(sections) : art_only(decode_art(sections["ARTS"])).source;
  });
}

std::string fingerprint(const MapSource& source) {
  std::string digits;
  for (const auto& section : source_sections(source))
    digits += fmt::format("{:08x}", checksum(section.second));
  return digits;
}

}  // namespace crewpilot
