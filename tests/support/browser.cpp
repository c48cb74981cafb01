#include "support/browser.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <thread>

namespace skulk::test {

using Json = nlohmann::json;

Browser::Browser(const std::string& file) {
  std::array<int, 2> to{};
  std::array<int, 2> from{};
  if (pipe2(to.data(), O_CLOEXEC) != 0 || pipe2(from.data(), O_CLOEXEC) != 0)
    throw std::runtime_error("cannot make a pipe");
  const std::string profile = "--user-data-dir=" + profile_.path("");
  if ((process_ = fork()) == 0) {
    // It reads descriptor 3 and writes 4. Copies are made first, in case the pipes are those already.
    const std::array ends{fcntl(to[0], F_DUPFD_CLOEXEC, 10), fcntl(from[1], F_DUPFD_CLOEXEC, 10)};
    dup2(ends[0], 3);
    dup2(ends[1], 4);
    dup2(::open("/dev/null", O_WRONLY), STDERR_FILENO);
    setpgid(0, 0);
    execlp("chromium", "chromium", "--headless", "--no-sandbox", "--disable-gpu", "--remote-debugging-pipe",
           "--window-size=1300,1000", "--disable-background-networking", "--disable-component-update", "--no-first-run",
           profile.c_str(), "about:blank", nullptr);
    _exit(127);
  }
  close(to[0]);
  close(from[1]);
  commands_ = fdopen(to[1], "w");
  replies_ = fdopen(from[0], "r");
  const Json target = call("Target.createTarget", {{"url", "about:blank"}})["targetId"];
  session_ = call("Target.attachToTarget", {{"targetId", target}, {"flatten", true}})["sessionId"];
  call("Runtime.enable");
  call("Log.enable");
  open(file);
}

Browser::~Browser() {
  kill(-process_, SIGKILL);
  waitpid(process_, nullptr, 0);
  static_cast<void>(std::fclose(commands_));
  static_cast<void>(std::fclose(replies_));
}

Json Browser::call(const std::string& method, const Json& parameters) {
  Json command{{"id", ++calls_}, {"method", method}, {"params", parameters}};
  if (!session_.empty()) command["sessionId"] = session_;
  fmt::print(commands_, "{}{}", command.dump(), '\0');
  static_cast<void>(std::fflush(commands_));
  while (true) {
    std::string text;
    for (int letter = 0; (letter = std::fgetc(replies_)) > 0;) text += static_cast<char>(letter);
    if (text.empty()) throw std::runtime_error("Chromium has gone");
    Json message = Json::parse(text);
    const std::string event = message.value("method", "");
    if (event == "Runtime.exceptionThrown" ||
        (event == "Log.entryAdded" && message["params"]["entry"]["level"] == "error"))
      errors_.push_back(text);
    if (message.value("id", 0) != calls_) continue;
    if (message.contains("error") || message["result"].contains("exceptionDetails")) throw std::runtime_error(text);
    return message["result"];
  }
}

Json Browser::evaluate(const std::string& script) {
  return call("Runtime.evaluate",
              {{"expression", script}, {"returnByValue", true}, {"awaitPromise", true}})["result"]["value"];
}

void Browser::wait_until(const std::string& condition) {
  constexpr int kMostTries = 6'000;
  std::string failure;
  for (int tries = 0; tries < kMostTries; ++tries) {
    try {
      if (evaluate(fmt::format("Boolean({})", condition)) == true) return;
    } catch (const std::runtime_error& error) {
      // One page is giving way to another.
      failure = error.what();
    }
    std::this_thread::sleep_for(std::chrono::milliseconds(10));
  }
  throw std::runtime_error(fmt::format("never true: {} {}", condition, failure));
}

void Browser::settle() {
  evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())))");
}

void Browser::open(const std::string& file) {
  evaluate("window.isLeft = true");
  call("Page.navigate", {{"url", "file://" + file}});
  wait_until("!window.isLeft && document.readyState === 'complete'");
}

void Browser::go_back(const std::string& arrived) {
  const Json history = call("Page.getNavigationHistory");
  call("Page.navigateToHistoryEntry", {{"entryId", history["entries"][history["currentIndex"].get<int>() - 1]["id"]}});
  wait_until(fmt::format("document.readyState === 'complete' && ({})", arrived));
  settle();
}

void Browser::reload() {
  evaluate("window.isLeft = true");
  call("Page.reload");
  wait_until("!window.isLeft && document.readyState === 'complete'");
}

void Browser::set_screen(int width, int height, bool is_phone) {
  call("Emulation.setDeviceMetricsOverride",
       {{"width", width}, {"height", height}, {"deviceScaleFactor", 1}, {"mobile", is_phone}});
  call("Emulation.setTouchEmulationEnabled", {{"enabled", is_phone}, {"maxTouchPoints", 5}});
  wait_until(fmt::format("innerWidth === {}", width));
  // One frame lays it out, and the page draws in the next.
  settle();
  settle();
}

void Browser::prefer_dark(bool is_dark) {
  const Json feature{{"name", "prefers-color-scheme"}, {"value", is_dark ? "dark" : "light"}};
  call("Emulation.setEmulatedMedia", {{"features", Json::array({feature})}});
  settle();
}

void Browser::mouse(const char* type, Json parameters) {
  parameters.update(pointer_);
  parameters["type"] = type;
  call("Input.dispatchMouseEvent", parameters);
}

void Browser::point_at(const std::string& selector, double across) {
  pointer_ = evaluate(fmt::format(R"({{
      const target = document.querySelector({});
      target.scrollIntoView({{block: "nearest"}});
      const box = target.getBoundingClientRect();
      ({{x: box.left + box.width * {}, y: box.top + box.height / 2}}); }})",
                                  Json(selector).dump(), across));
  settle();
  mouse("mouseMoved", Json::object());
}

void Browser::point_at(Vec2 pixel) {
  pointer_ = {{"x", pixel.x}, {"y", pixel.y}};
  mouse("mouseMoved", Json::object());
}

void Browser::press_button() {
  for (const char* type : {"mousePressed", "mouseReleased"}) mouse(type, {{"button", "left"}, {"clickCount", 1}});
}

void Browser::click(const std::string& selector, double across) {
  point_at(selector, across);
  press_button();
}

void Browser::click(Vec2 pixel) {
  point_at(pixel);
  press_button();
}

void Browser::drag(Vec2 from, Vec2 to) {
  const Json left{{"button", "left"}, {"buttons", 1}, {"clickCount", 1}};
  point_at(from);
  mouse("mousePressed", left);
  for (const Vec2 at : {lerp(from, to, 0.5), to}) {
    pointer_ = {{"x", at.x}, {"y", at.y}};
    mouse("mouseMoved", left);
  }
  mouse("mouseReleased", {{"button", "left"}, {"clickCount", 1}});
}

void Browser::tap(Vec2 pixel) { touch({{pixel, pixel}}); }

void Browser::touch(const std::vector<Segment>& strokes) {
  const int steps = strokes.front().from == strokes.front().to ? 0 : 5;
  for (int step = 0; step <= steps; ++step) {
    Json fingers = Json::array();
    for (const Segment& stroke : strokes) {
      const Vec2 at = lerp(stroke.from, stroke.to, 1.0 * step / std::max(steps, 1));
      fingers.push_back({{"id", fingers.size()}, {"x", at.x}, {"y", at.y}});
    }
    call("Input.dispatchTouchEvent", {{"type", step == 0 ? "touchStart" : "touchMove"}, {"touchPoints", fingers}});
    if (step > 0) settle();
  }
  call("Input.dispatchTouchEvent", {{"type", "touchEnd"}, {"touchPoints", Json::array()}});
  settle();
}

void Browser::type(char letter) {
  const std::string text(1, letter);
  call("Input.dispatchKeyEvent", {{"type", "keyDown"}, {"key", text}, {"text", text}});
  call("Input.dispatchKeyEvent", {{"type", "keyUp"}, {"key", text}});
}

void Browser::press(const std::string& key, int code) {
  for (const char* type : {"rawKeyDown", "keyUp"})
    call("Input.dispatchKeyEvent", {{"type", type}, {"key", key}, {"windowsVirtualKeyCode", code}});
}

void Browser::zoom_in() {
  constexpr int kCtrl = 2;
  mouse("mouseWheel", {{"deltaX", 0}, {"deltaY", -100}, {"modifiers", kCtrl}});
}

}  // namespace skulk::test
