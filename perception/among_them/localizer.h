// Finds the viewer's position, exact to the pixel, or says that it cannot.
#pragma once

#include "maps/map.h"
#include "perception/among_them/candidates.h"
#include "perception/among_them/hud.h"
#include "perception/among_them/scene.h"

namespace crewpilot::among_them {

// A position fits if the map from there, with its exact shadow and with sprites on top, is the frame. Probes
// give a rough position, the sprites are read against that, and the pixels that they leave bare then rule out
// every position that they can. It searches near the last fit first, and then the whole map.
//
// Most frames need none of that. The predicted position is verified first, with either look of each pixel
// allowed; if sprites explain the rest and no position nearby would do, the shadow is never worked out.
class Localizer {
 public:
  struct Fit {
    WorldPos position;    // Of those that fit, the nearest to the guess.
    bool unique = false;  // No other position fits.
  };

  explicit Localizer(const Map& map);

  // `expected` is a prediction, if the caller has one. It never makes a fit unique.
  std::optional<Fit> locate(const Picture& picture, const Hud& hud, bool alive,
                            std::optional<WorldPos> expected);
  // Forgets the last position, for when the viewer may have been moved anywhere.
  void forget() { possible_ = {}; }

  // The sprites and dots at the last fit.
  [[nodiscard]] const Scene& scene() const { return scene_; }

 private:
  struct Query {
    const Picture& picture;
    const Hud& hud;
    bool alive;
    WorldPos guess;
    bool is_predicted;  // From the buttons, and so nearly always right.
  };

  std::optional<Fit> track(const Query& query, Rect reach);
  bool read_loosely(const Query& query, WorldPos position);
  bool is_only_fit(const Query& query, WorldPos position, Rect area);
  bool is_refuted(const Query& query, WorldPos position, const ScreenMask& ignored);
  void read_radar(const Query& query, WorldPos position);
  std::optional<Fit> search_all(const Query& query, Rect reach);
  std::optional<Fit> search(const Query& query, Rect area, bool tolerant);
  std::optional<Fit> refine(const Query& query, Rect area, WorldPos rough, bool tolerant);
  std::optional<Fit> eliminate(const Query& query, Rect area, const ScreenMask& ignored, bool scene_fits,
                               bool by_radar = false);
  bool passes(const Query& query, WorldPos position, const ScreenMask& ignored);
  [[nodiscard]] bool icons_are_at_stations(WorldPos position) const;
  [[nodiscard]] bool dots_point_at_stations(WorldPos position) const;
  void read_scene(const Query& query, WorldPos position);

  const Map& map_;
  SceneReader reader_;
  Scene scene_;
  Picture background_, scratch_;
  std::optional<std::pair<WorldPos, bool>> background_of_;  // Its viewer, and whether they are alive.
  std::vector<Probe> probes_, bare_probes_;
  Candidates candidates_;

  Rect possible_;  // Holds every position that fitted the last frame; empty if none did.
  WorldPos last_;
  Offset last_step_;
  // Whether the map's stations may be used to tell look-alike places apart. False once one is seen to have
  // moved.
  bool trusts_stations_ = true;
  bool refused_for_icon_ = false;  // This search rejected a position because an icon was at no station.
};

}  // namespace crewpilot::among_them
