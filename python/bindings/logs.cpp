// What `crewpilot.Log` reads.
#include "python/bindings/interpreter.h"

#include "python/bindings/choices.h"
#include "record/tick_json.h"
#include "review/seat_log.h"

namespace crewpilot::python {
namespace {

using review::SeatLog;

std::optional<Xy> place_or_none(std::optional<WorldPos> p) {
  return p ? std::optional(place_of(*p)) : std::nullopt;
}

template <class... Keywords>
nb::object dict_of(Keywords&&... keywords) {
  return nb::handle(reinterpret_cast<PyObject*>(&PyDict_Type))(std::forward<Keywords>(keywords)...);
}

const record::Tick& tick_at(SeatLog& log, int frame) {
  if (const record::Tick* tick = log.track->at(frame)) return *tick;
  raise(bad_input("{}: frame {} is damaged; copy the log again", log.name, frame).value());
}

nb::object info_of(SeatLog& log) {
  const record::LogInfo& info = log.track->info();
  return dict_of("game"_a = text_of(log.game->name), "build"_a = text_of(info.build),
                 "name"_a = text_of(info.name), "seed"_a = info.seed, "policy"_a = text_of(info.policy),
                 "settings"_a = text_of(info.settings), "server"_a = text_of(info.server),
                 "match"_a = text_of(info.match), "started_ms"_a = info.started_ms);
}

nb::list events_of(SeatLog& log) {
  nb::list events;
  for (const record::Event& e : log.track->events()) {
    events.append(dict_of("frame"_a = e.frame, "kind"_a = text_of(e.kind), "who"_a = text_of(e.who),
                          "whom"_a = text_of(e.whom), "at"_a = place_or_none(e.at),
                          "text"_a = text_of(e.text), "truth"_a = e.truth));
  }
  return events;
}

nb::list decisions_of(SeatLog& log) {
  nb::list decisions;
  for (const record::Decision& d : log.track->decisions()) {
    nb::dict scores;
    for (const record::Score& score : d.scores) scores[text_of(score.name)] = score.value;
    decisions.append(dict_of("frame"_a = d.frame, "stage"_a = text_of(d.stage),
                             "reason"_a = text_of(d.reason), "scores"_a = scores,
                             "at"_a = place_or_none(d.at), "goal"_a = place_or_none(d.goal)));
  }
  return decisions;
}

// A row of doubles for each frame that can be read, in the order that crewpilot/logs.py names them.
nb::bytearray columns_of(SeatLog& log) {
  std::vector<double> rows;
  value_or_raise(log.track->for_each({0, log.track->frames() - 1}, 1, [&](const record::Tick& tick) {
    if (PyErr_CheckSignals() != 0) throw nb::python_error();
    const auto add = [&](auto... values) { (rows.push_back(static_cast<double>(values)), ...); };
    const std::optional<WorldPos>& at = tick.mind.position;
    constexpr double kUnknown = std::numeric_limits<double>::quiet_NaN();
    add(tick.number, at ? at->x : kUnknown, at ? at->y : kUnknown, tick.buttons.mask(), tick.acted,
        tick.mind.alive, tick.ms, tick.think_us);
    return Result<void>();
  }));
  return nb::bytearray(rows.data(), rows.size() * sizeof(double));
}

std::tuple<nb::bytearray, int, int> picture_of(SeatLog& log, int frame) {
  static_assert(sizeof(Rgb) == 3);
  tick_at(log, frame);
  const Presentation& game = log.presentation();
  std::vector<Rgb> pixels(static_cast<std::size_t>(game.screen.x) * game.screen.y);
  if (game.draw != nullptr) game.draw(log.track->whole_message(frame), pixels);
  return {nb::bytearray(pixels.data(), pixels.size() * sizeof(Rgb)), game.screen.y, game.screen.x};
}

std::vector<nb::bytes> log_files(const nb::bytes& path) {
  const std::filesystem::path named(std::string(path.c_str(), path.size()));
  std::vector<nb::bytes> files;
  for (const auto& file :
       review::holds_logs(named) ? value_or_raise(review::logs_in(named)) : std::vector{named})
    files.emplace_back(file.c_str());
  return files;
}

}  // namespace

void bind_logs(nb::module_& module) {
  nb::class_<SeatLog>(module, "LogFile")
      .def(
          "__init__",
          [](SeatLog* self, const nb::bytes& path) {
            new (self) SeatLog(value_or_raise(
                review::open_log(python_context().games, std::string(path.c_str(), path.size()), "")));
          },
          "path"_a)
      .def("frames", [](SeatLog& log) { return log.track->frames(); })
      .def("damage", [](SeatLog& log) { return text_of(log.track->damage()); })
      .def("info", info_of, nb::sig("def info(self) -> dict[str, typing.Any]"))
      .def("events", events_of, nb::sig("def events(self) -> list[dict[str, typing.Any]]"))
      .def("decisions", decisions_of, nb::sig("def decisions(self) -> list[dict[str, typing.Any]]"))
      .def(
          "tick",
          [](SeatLog& log, int frame) {
            const std::span<const record::Event> events = log.track->events_in({frame, frame});
            return text_of(to_json_line(tick_at(log, frame), events));
          },
          "frame"_a)
      .def("columns", columns_of)
      .def("picture", picture_of, "frame"_a);
  module.def("log_files", log_files, "path"_a);
}

}  // namespace crewpilot::python
