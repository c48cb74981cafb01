#include "support/browser.hpp"

#include <fcntl.h>
#include <fmt/core.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>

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
    dup2(open("/dev/null", O_WRONLY), STDERR_FILENO);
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
  call("Page.navigate", {{"url", "file://" + file}});
  evaluate(
      "new Promise((done) => document.readyState === 'complete' ? done() : addEventListener('load', () => done()))");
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

void Browser::mouse(const char* type, Json parameters) {
  parameters.update(pointer_);
  parameters["type"] = type;
  call("Input.dispatchMouseEvent", parameters);
}

void Browser::point_at(const std::string& selector, double across) {
  pointer_ = evaluate(fmt::format(R"({{
      const target = document.querySelector({});
      target.scrollIntoView({{block: "center"}});
      const box = target.getBoundingClientRect();
      ({{x: box.left + box.width * {}, y: box.top + box.height / 2}}); }})",
                                  Json(selector).dump(), across));
  evaluate("new Promise((done) => requestAnimationFrame(() => requestAnimationFrame(() => done())))");
  mouse("mouseMoved", Json::object());
}

void Browser::click(const std::string& selector, double across) {
  point_at(selector, across);
  for (const char* type : {"mousePressed", "mouseReleased"}) mouse(type, {{"button", "left"}, {"clickCount", 1}});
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
