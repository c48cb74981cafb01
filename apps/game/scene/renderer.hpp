#pragma once

#include <epoxy/gl.h>

#include <functional>
#include <map>

#include "scene/set.hpp"
#include "scene/viewpoint.hpp"
#include "settings.hpp"

namespace noesc {

/// Draws one level with OpenGL 3.3. The window must outlive it.
class Renderer {
 public:
  explicit Renderer(const play::Mission& mission);
  Renderer(const Renderer&) = delete;
  Renderer& operator=(const Renderer&) = delete;
  ~Renderer();

  void draw(const play::Game& game, const Viewpoint& view, double into_frame, glm::ivec2 size,
            const Settings& settings);

  /// The minimap's picture, and what it covers.
  [[nodiscard]] const FloorMap& map() const { return map_; }
  [[nodiscard]] const Box& bounds() const { return bounds_; }

 private:
  enum Texture { kPatterns, kLight, kSight, kMap, kTextures };
  enum Program { kSolid, kSign, kTorch, kPrograms };
  enum Buffer { kStill, kMoving, kBuffers };
  enum Target { kLightTarget, kSceneTarget, kTargets };

  /// A run of the still vertices that lie together.
  struct Chunk {
    Box bounds;
    GLint first = 0;
    GLsizei count = 0;
  };

  static std::vector<Chunk> add_chunks(const Mesh& mesh, std::vector<Vertex>& all);
  void make_textures(const Plans& plans);
  void fill_textures(const Plans& plans);
  /// Shadows that have a condition change the light.
  void relight(const play::Game& game);
  void use(Program program, const glm::mat4& projection, float brightness) const;
  void draw_chunks(std::vector<Chunk>& chunks, const Viewpoint& view) const;
  void draw_moving(const Mesh& mesh) const;
  void shine_torches(const play::Game& game, const Viewpoint& view, double into_frame) const;
  /// Returns the size to draw at.
  glm::ivec2 aim_at_scene(glm::ivec2 size, Quality quality);

  Box bounds_;
  FloorMap map_;
  std::vector<Lamp> lamps_;
  FactSet shade_facts_ = 0;
  FactSet lit_for_ = 0;             // Those of them that were true in the last frame.
  std::map<FactSet, Plans> plans_;  // By the same.
  glm::ivec2 plan_size_{};
  std::vector<Chunk> solid_;
  std::vector<Chunk> backdrop_;
  std::vector<Chunk> signs_;
  std::array<GLuint, kTextures> textures_{};
  std::array<GLuint, kPrograms> programs_{};
  std::array<GLuint, kBuffers> buffers_{};
  std::array<GLuint, kBuffers> arrays_{};
  std::array<GLuint, kTargets> targets_{};
  std::array<GLuint, 2> canvases_{};  // The scene's colour and depth.
  glm::ivec3 canvas_shape_{};         // Their size and samples.
};

}  // namespace noesc
