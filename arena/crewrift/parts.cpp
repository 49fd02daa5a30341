#include "arena/crewrift/parts.h"

#include "arena/crewrift/dealer.h"
#include "arena/crewrift/results.h"
#include "arena/crewrift/screens.h"

namespace crewpilot::crewrift {
namespace {

class SpriteFeed final : public among_them::Feed {
 public:
  explicit SpriteFeed(std::shared_ptr<const StreamArt> art) : art_(std::move(art)), out_(*art_) {}

  Message next(const among_them::Config& config, const among_them::State& state,
               const among_them::Player* viewer) override {
    return write(config, state, viewer, true);
  }
  Message next_in_brief(const among_them::Config& config, const among_them::State& state,
                        const among_them::Player* viewer) override {
    return write(config, state, viewer, false);
  }

  Result<void> add_drawing(std::string_view bytes) override { return out_.add_drawing(bytes); }

 private:
  Message write(const among_them::Config& config, const among_them::State& state,
                const among_them::Player* viewer, bool is_whole) {
    out_.begin(is_whole);
    if (viewer != nullptr && state.phase == among_them::Screen::kPlaying) {
      write_play(config, state, *viewer, is_whole, out_);
    } else {
      write_menu(config, state, viewer, chat_, out_);
    }
    return out_.end(state.tick);
  }

  std::shared_ptr<const StreamArt> art_;
  FrameWriter out_;
  ChatLayout chat_;
};

}  // namespace

among_them::Parts make_parts(const Ship& ship, const SharedMap& map) {
  const auto pool = std::make_shared<const TaskPool>(ship.map);
  const auto art = std::make_shared<const StreamArt>(ship, map);
  return {.map = map,
          .make_dealer = [pool](std::uint64_t seed) { return make_dealer(pool, seed); },
          .make_feed = [art] { return std::make_unique<SpriteFeed>(art); },
          .results = results_json,
          .has_totals = false,
          .viewport = kViewport};
}

}  // namespace crewpilot::crewrift
