#pragma once

#include <SDL.h>
#include <imgui.h>

#include <filesystem>
#include <glm/vec2.hpp>

namespace noesc {

/// The window, its OpenGL context, and Dear ImGui on them.
class Window {
 public:
  /// Throws InputError if there is no display, or no OpenGL 3.3.
  explicit Window(glm::ivec2 size);
  Window(const Window&) = delete;
  Window& operator=(const Window&) = delete;
  ~Window();

  void begin_frame();
  void draw_ui();
  void show() { SDL_GL_SwapWindow(window_); }
  /// What has been drawn and not yet shown, as PNG.
  void save_picture(const std::filesystem::path& file) const;
  void set_fullscreen(bool is_on);

  /// In pixels.
  [[nodiscard]] glm::ivec2 size() const;
  /// For titles and signs.
  [[nodiscard]] static ImFont& large_font() { return *ImGui::GetIO().Fonts->Fonts.back(); }

 private:
  SDL_Window* window_ = nullptr;
  SDL_GLContext context_ = nullptr;
};

}  // namespace noesc
