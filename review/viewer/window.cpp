#include "review/viewer/window.h"

#include <chrono>
#include <csignal>
#include <future>
#include <thread>

#ifdef CREWPILOT_VIEWER
#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <dlfcn.h>
#include <cstdlib>
#endif

namespace crewpilot::review {
namespace {

#ifdef CREWPILOT_VIEWER

// SDL2 pulls in some fifty libraries, so it is loaded only when a window is wanted. It is never unloaded.
struct Sdl {
  void* library = dlopen("libSDL2-2.0.so.0", RTLD_NOW);
  bool loaded = library != nullptr;

  void* find(const char* name) {
    void* function = library == nullptr ? nullptr : dlsym(library, name);
    loaded = loaded && function != nullptr;
    return function;
  }
// NOLINTBEGIN(bugprone-macro-parentheses): the argument is the name being declared.
#define CREWPILOT_SDL(name) \
  decltype(&SDL_##name) name { reinterpret_cast<decltype(&SDL_##name)>(find("SDL_" #name)) }
  // NOLINTEND(bugprone-macro-parentheses)
  CREWPILOT_SDL(SetHint);
  CREWPILOT_SDL(Init);
  CREWPILOT_SDL(Quit);
  CREWPILOT_SDL(GetError);
  CREWPILOT_SDL(GetCurrentVideoDriver);
  CREWPILOT_SDL(GetDisplayUsableBounds);
  CREWPILOT_SDL(CreateWindow);
  CREWPILOT_SDL(SetWindowMinimumSize);
  CREWPILOT_SDL(SetWindowTitle);
  CREWPILOT_SDL(GetWindowSize);
  CREWPILOT_SDL(GetWindowSurface);
  CREWPILOT_SDL(UpdateWindowSurface);
  CREWPILOT_SDL(ConvertPixels);
  CREWPILOT_SDL(PollEvent);
  CREWPILOT_SDL(GetKeyName);
  CREWPILOT_SDL(StartTextInput);
  CREWPILOT_SDL(StopTextInput);
#undef CREWPILOT_SDL
};

class SdlWindow final : public Window {
 public:
  ~SdlWindow() override {
    if (sdl_.loaded) sdl_.Quit();
  }

  Result<void> start(std::string_view instead) {
    if (!sdl_.loaded) return failure("a window needs SDL2, so install libsdl2-2.0-0; {}", instead);
    sdl_.SetHint(SDL_HINT_NO_SIGNAL_HANDLERS, "1");
    sdl_.SetHint(SDL_HINT_VIDEO_ALLOW_SCREENSAVER, "1");
    sdl_.SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    // With no display, SDL prints each driver's complaint and then picks one that shows nothing.
    const auto is_set = [](const char* name) {
      return std::getenv(name) != nullptr && *std::getenv(name) != 0;
    };
    const bool x11 = is_set("DISPLAY");
    const bool wayland = is_set("WAYLAND_DISPLAY");
    if (!is_set("SDL_VIDEODRIVER")) {
      if (!x11 && !wayland) return failure("there is no display for a window; {}", instead);
      sdl_.SetHint("SDL_VIDEODRIVER", x11 && wayland ? "x11,wayland" : x11 ? "x11" : "wayland");
    }
    if (sdl_.Init(SDL_INIT_VIDEO) != 0)
      return failure("there is no display for a window ({}); {}", sdl_.GetError(), instead);
    // X11 can show plain pixels, without loading OpenGL.
    if (std::string_view(sdl_.GetCurrentVideoDriver()) == "x11")
      sdl_.SetHint(SDL_HINT_FRAMEBUFFER_ACCELERATION, "0");

    SDL_Rect screen{0, 0, View::kWidth, View::kHeight};
    sdl_.GetDisplayUsableBounds(0, &screen);
    window_ =
        sdl_.CreateWindow("crewpilot", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                          std::clamp(screen.w, View::kLeastWidth, View::kWidth),
                          std::clamp(screen.h, View::kLeastHeight, View::kHeight), SDL_WINDOW_RESIZABLE);
    if (window_ == nullptr) return failure("cannot open a window ({}); {}", sdl_.GetError(), instead);
    sdl_.SetWindowMinimumSize(window_, View::kLeastWidth, View::kLeastHeight);
    sdl_.StopTextInput();
    return {};
  }

  bool wait(int milliseconds, std::vector<Input>& inputs) override {
    bool happened = false;
    SDL_Event event;
    // SDL's own wait wakes itself over a second X connection. If the window has closed by the time that the
    // server reads that, Xlib ends the process, and the bots with it.
    constexpr int kNap = 4;
    for (; milliseconds > 0 && sdl_.PollEvent(nullptr) == 0; milliseconds -= kNap)
      std::this_thread::sleep_for(std::chrono::milliseconds(std::min(milliseconds, kNap)));
    while (sdl_.PollEvent(&event) != 0) {
      const std::optional<Input> input = translate(event);
      if (input) inputs.push_back(*input);
      happened = happened || input || event.type == SDL_WINDOWEVENT;
    }
    return happened;
  }

  void take_text() override { sdl_.StartTextInput(); }

  // A tiling window manager may give it less than the least size, and then the view is cropped.
  [[nodiscard]] Area bounds() const override {
    int width = 0;
    int height = 0;
    sdl_.GetWindowSize(window_, &width, &height);
    return {0, 0, std::max(width, View::kLeastWidth), std::max(height, View::kLeastHeight)};
  }

  void show(const Canvas& canvas, const std::string& title) override {
    const Area size = canvas.bounds();
    if (SDL_Surface* surface = sdl_.GetWindowSurface(window_)) {
      sdl_.ConvertPixels(std::min(size.w, surface->w), std::min(size.h, surface->h), SDL_PIXELFORMAT_RGB24,
                         canvas.pixels().data(), size.w * 3, surface->format->format, surface->pixels,
                         surface->pitch);
      sdl_.UpdateWindowSurface(window_);
    }
    sdl_.SetWindowTitle(window_, title.c_str());
  }

 private:
  std::optional<Input> translate(const SDL_Event& event) {
    using Kind = Input::Kind;
    if (event.type == SDL_QUIT) return Input{Kind::kClose};
    if (event.type == SDL_KEYDOWN)
      return Input{Kind::kKey, sdl_.GetKeyName(event.key.keysym.sym),
                   (event.key.keysym.mod & KMOD_SHIFT) != 0};
    if (event.type == SDL_KEYUP) return Input{Kind::kKeyUp, sdl_.GetKeyName(event.key.keysym.sym)};
    if (event.type == SDL_TEXTINPUT) return Input{Kind::kText, event.text.text};
    if (event.type == SDL_MOUSEWHEEL)
      return Input{.kind = Kind::kWheel, .at = mouse_, .turns = event.wheel.y};
    if (event.type == SDL_MOUSEMOTION) {
      mouse_ = {event.motion.x, event.motion.y};
      if ((event.motion.state & SDL_BUTTON_LMASK) != 0) return Input{.kind = Kind::kMove, .at = mouse_};
    }
    const bool pressed = event.type == SDL_MOUSEBUTTONDOWN;
    if ((pressed || event.type == SDL_MOUSEBUTTONUP) && event.button.button == SDL_BUTTON_LEFT)
      return Input{.kind = pressed ? Kind::kPress : Kind::kRelease, .at = {event.button.x, event.button.y}};
    return std::nullopt;
  }

  Sdl sdl_;
  SDL_Window* window_ = nullptr;
  CanvasPos mouse_;
};

#endif

}  // namespace

Result<std::unique_ptr<Window>> Window::open(std::string_view instead) {
#ifdef CREWPILOT_VIEWER
  auto window = std::make_unique<SdlWindow>();
  if (const Result<void> started = window->start(instead); !started) return error_of(started);
  return window;
#else
  return failure("this build has no window, as CREWPILOT_VIEWER was off; {}", instead);
#endif
}

Result<std::jthread> start_window_thread(std::string_view instead,
                                         std::function<void(Window&, const std::stop_token&)> run) {
  std::promise<Result<void>> opening;
  std::future<Result<void>> opened = opening.get_future();
  std::jthread thread(
      [instead, run = std::move(run), opening = std::move(opening)](const std::stop_token& stop) mutable {
        sigset_t all;
        sigfillset(&all);
        pthread_sigmask(SIG_BLOCK, &all, nullptr);
        const Result<std::unique_ptr<Window>> window = Window::open(instead);
        opening.set_value(window ? Result<void>() : error_of(window));
        if (window) run(**window, stop);
      });
  if (const Result<void> result = opened.get(); !result) return error_of(result);
  return thread;
}

bool run_page(Window& window, LivePage& page, const std::stop_token& stop) {
  using Clock = std::chrono::steady_clock;
  constexpr int kWaitMs = 4;
  constexpr std::chrono::milliseconds kShortestGap{25};
  Canvas canvas(0, 0);
  bool stale = true;
  for (Clock::time_point drawn; !stop.stop_requested();) {
    std::vector<Input> inputs;
    stale = window.wait(kWaitMs, inputs) || stale;
    for (const Input& input : inputs) {
      if (input.kind == Input::Kind::kClose) return true;
      page.handle(input);
    }
    if (Clock::now() - drawn < kShortestGap || !(page.refresh() || stale)) continue;
    drawn = Clock::now();
    stale = false;
    if (const Area size = window.bounds(); size != canvas.bounds()) canvas = Canvas(size.w, size.h);
    page.draw(canvas);
    window.show(canvas, page.title());
  }
  return false;
}

void run_viewer(Window& window, Viewer& viewer, const std::function<PollResult()>& poll) {
  using Clock = std::chrono::steady_clock;
  constexpr int kBusyWaitMs = 8, kIdleWaitMs = 100;
  // Limits the redraw rate, so that a fast game's window does not take CPU time from the bots.
  constexpr std::chrono::milliseconds kShortestGap{25};
  Canvas canvas(0, 0);
  bool stale = true;
  Clock::time_point drawn;
  for (Clock::time_point before = Clock::now(); !viewer.closed();) {
    if (stale && Clock::now() - drawn >= kShortestGap) {
      if (const Area size = window.bounds(); size != canvas.bounds()) canvas = Canvas(size.w, size.h);
      viewer.draw(canvas);
      window.show(canvas, viewer.title());
      drawn = Clock::now();
      stale = false;
    }
    std::vector<Input> inputs;
    const bool was_playing = viewer.state().playing;
    stale = window.wait(was_playing || stale ? kBusyWaitMs : kIdleWaitMs, inputs) || stale;
    const PollResult polled = poll ? poll() : PollResult::kNone;
    if (polled == PollResult::kStop) return;
    const Clock::time_point now = Clock::now();
    const bool moved =
        viewer.advance(std::chrono::duration<double>(now - std::exchange(before, now)).count());
    stale = stale || moved || polled == PollResult::kChanged || viewer.state().playing != was_playing;
    for (const Input& input : inputs) viewer.handle(input);
  }
}

}  // namespace crewpilot::review
