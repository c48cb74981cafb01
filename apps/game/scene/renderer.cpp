#include "scene/renderer.hpp"

#include <imgui.h>

#include <glm/gtc/matrix_transform.hpp>
#include <glm/gtc/type_ptr.hpp>
#include <map>

namespace noesc {
namespace {

constexpr double kChunkSide = 8;
constexpr double kFurthest = 70;

constexpr const char* kVertexShader = R"(#version 330 core
uniform mat4 projection;
uniform vec4 plan;  // Its corner, and one over its size.
uniform float brightness;
layout(location = 0) in vec3 at;
layout(location = 1) in vec3 probe;
layout(location = 2) in vec3 pattern;
layout(location = 3) in vec4 colour;
out vec3 place;
out vec2 spot;
flat out float layer;
flat out vec4 paint;
void main() {
  gl_Position = projection * vec4(at, 1);
  place = vec3((probe.xy - plan.xy) * plan.zw, probe.z);
  spot = pattern.xy;
  layer = pattern.z;
  paint = vec4(colour.rgb * brightness, colour.a);
})";

constexpr const char* kFragmentStart = R"(#version 330 core
uniform sampler2DArray patterns;
uniform sampler2D light, sight, font;
in vec3 place;
in vec2 spot;
flat in float layer;
flat in vec4 paint;
out vec4 pixel;
)";

/// By program. For a torch, `spot` is the way from the guard as a share of its range, and `paint.a` dims it.
constexpr std::array kFragmentShaders{
    R"(void main() {
  vec4 lamps = textureLod(light, place.xy, 0);
  // In a bright room a torch shows by its colour, and in a dark one by its light.
  vec3 lit = mix(lamps.rgb * 1.5, vec3(1.2, 1.0, 0.5), lamps.a * place.z * 0.85);
  pixel = vec4(paint.rgb * texture(patterns, vec3(spot, layer)).r * mix(lit, vec3(1), paint.a), 1);
})",
    R"(void main() { pixel = vec4(paint.rgb, texture(font, spot).a); })",
    R"(void main() {
  float far = length(spot) / max(textureLod(sight, place.xy, 0).r, 0.01);
  pixel = vec4((1 - paint.a) * (1 - 0.55 * far) * (1 - smoothstep(0.95, 1.02, far)));
})"};

GLuint program_of(const char* fragment) {
  const GLuint program = glCreateProgram();
  for (const GLenum stage : {GL_VERTEX_SHADER, GL_FRAGMENT_SHADER}) {
    const GLuint shader = glCreateShader(stage);
    const std::array source =
        stage == GL_VERTEX_SHADER ? std::array{kVertexShader, ""} : std::array{kFragmentStart, fragment};
    glShaderSource(shader, 2, source.data(), nullptr);
    glCompileShader(shader);
    glAttachShader(program, shader);
    glDeleteShader(shader);
  }
  glLinkProgram(program);
  GLint is_linked = 0;
  glGetProgramiv(program, GL_LINK_STATUS, &is_linked);
  if (is_linked == 0) {
    std::array<char, 1024> log{};
    glGetProgramInfoLog(program, log.size(), nullptr, log.data());
    throw std::runtime_error(std::string("the graphics driver refused a shader: ").append(log.data()));
  }
  glUseProgram(program);
  for (GLint unit = 0; const char* sampler : {"patterns", "light", "sight", "font"})
    glUniform1i(glGetUniformLocation(program, sampler), unit++);
  return program;
}

void describe_vertices() {
  const auto describe = [](GLuint slot, GLint count, GLenum type, std::size_t offset) {
    glEnableVertexAttribArray(slot);
    glVertexAttribPointer(slot, count, type, GL_TRUE, sizeof(Vertex), std::bit_cast<const void*>(offset));
  };
  describe(0, 3, GL_FLOAT, offsetof(Vertex, at));
  describe(1, 3, GL_FLOAT, offsetof(Vertex, probe));
  describe(2, 3, GL_FLOAT, offsetof(Vertex, pattern));
  describe(3, 4, GL_UNSIGNED_BYTE, offsetof(Vertex, colour));
}

void upload(const std::vector<Vertex>& vertices, GLenum usage) {
  glBufferData(GL_ARRAY_BUFFER, static_cast<GLsizeiptr>(vertices.size() * sizeof(Vertex)), vertices.data(), usage);
}

/// The solver's own cone, cut short at shut doors.
Polygon cone_of(const play::Game& game, const Eyes& eyes, const Pose& pose, Stance stance) {
  Polygon cone = visible_area(game.scene(stance), {eyes.fov, eyes.range, 0}, pose);
  for (std::size_t door = 0; door < game.doors().size(); ++door) {
    const Segment& span = game.mission().level().doors[door].span;
    if (game.doors()[door].swing > 0.3 || distance_squared(span, pose.at) > square(eyes.range)) continue;
    for (Vec2& corner : cone) {
      if (crosses(span, {pose.at, corner}))
        corner = lerp(pose.at, corner, span.side(pose.at) / (span.side(pose.at) - span.side(corner)));
    }
  }
  return cone;
}

}  // namespace

Renderer::Renderer(const play::Mission& mission) {
  Set set;
  add_building(mission, set);
  add_furniture(mission, set);
  add_low_ground(mission, set.solid);
  lamps_ = std::move(set.lamps);
  for (const Shadow& shadow : mission.level().shadows) shade_facts_ |= shadow.condition.facts();
  for (const Condition& condition : mission.level().cover_conditions) shade_facts_ |= condition.facts();
  const play::Game start(mission);
  lit_for_ = start.facts() & shade_facts_;
  make_textures(plans_[lit_for_] = draw_plans(mission, start.scene(), lamps_));
  map_ = {textures_[kMap], drawing::draw_list(mission.level(), mission.world().terrain())};
  std::erase_if(map_.shapes, [](const drawing::Shape& shape) {
    return (shape.style().glow == 0 && shape.condition.is_always()) || shape.style().pass == drawing::Pass::kOnRequest;
  });
  std::transform(kFragmentShaders.begin(), kFragmentShaders.end(), programs_.begin(), program_of);

  std::vector<Vertex> all;
  solid_ = add_chunks(set.solid, all);
  backdrop_ = add_chunks(set.backdrop, all);
  signs_ = add_chunks(set.signs, all);
  glGenBuffers(kBuffers, buffers_.data());
  glGenVertexArrays(kBuffers, arrays_.data());
  for (const Buffer buffer : {kMoving, kStill}) {
    glBindVertexArray(arrays_[buffer]);
    glBindBuffer(GL_ARRAY_BUFFER, buffers_[buffer]);
    describe_vertices();
  }
  upload(all, GL_STATIC_DRAW);
  glGenRenderbuffers(2, canvases_.data());
  glGenFramebuffers(kTargets, targets_.data());
  glBindFramebuffer(GL_FRAMEBUFFER, targets_[kLightTarget]);
  glFramebufferTexture2D(GL_FRAMEBUFFER, GL_COLOR_ATTACHMENT0, GL_TEXTURE_2D, textures_[kLight], 0);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

Renderer::~Renderer() {
  for (const GLuint program : programs_) glDeleteProgram(program);
  glDeleteTextures(kTextures, textures_.data());
  glDeleteBuffers(kBuffers, buffers_.data());
  glDeleteVertexArrays(kBuffers, arrays_.data());
  glDeleteFramebuffers(kTargets, targets_.data());
  glDeleteRenderbuffers(2, canvases_.data());
}

std::vector<Renderer::Chunk> Renderer::add_chunks(const Mesh& mesh, std::vector<Vertex>& all) {
  std::map<std::pair<int, int>, std::vector<Vertex>> squares;
  for (auto corner = mesh.vertices.begin(); corner != mesh.vertices.end(); corner += 3) {
    std::vector<Vertex>& square =
        squares[{static_cast<int>(corner->at.x / kChunkSide), static_cast<int>(corner->at.y / kChunkSide)}];
    square.insert(square.end(), corner, corner + 3);
  }
  std::vector<Chunk> chunks;
  for (const auto& [place, vertices] : squares) {
    Chunk& chunk =
        chunks.emplace_back(Chunk{{}, static_cast<GLint>(all.size()), static_cast<GLsizei>(vertices.size())});
    for (const Vertex& vertex : vertices) chunk.bounds.add(Vec2{vertex.at.x, vertex.at.y});
    all.insert(all.end(), vertices.begin(), vertices.end());
  }
  return chunks;
}

void Renderer::make_textures(const Plans& plans) {
  bounds_ = plans.bounds;
  plan_size_ = plans.size;
  glGenTextures(kTextures, textures_.data());
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  glBindTexture(GL_TEXTURE_2D_ARRAY, textures_[kPatterns]);
  glTexImage3D(GL_TEXTURE_2D_ARRAY, 0, GL_R8, kMaterialSide, kMaterialSide, kMaterials, 0, GL_RED, GL_UNSIGNED_BYTE,
               paint_materials().data());
  glGenerateMipmap(GL_TEXTURE_2D_ARRAY);
  fill_textures(plans);
}

void Renderer::relight(const play::Game& game) {
  constexpr std::size_t kMostPlans = 8;
  const FactSet facts = game.facts() & shade_facts_;
  if (std::exchange(lit_for_, facts) == facts) return;
  if (!plans_.contains(facts)) {
    if (plans_.size() == kMostPlans) plans_.clear();
    plans_[facts] = draw_plans(game.mission(), game.scene(), lamps_);
  }
  fill_textures(plans_[facts]);
}

void Renderer::fill_textures(const Plans& plans) {
  glPixelStorei(GL_UNPACK_ALIGNMENT, 1);
  const auto fill = [&](Texture texture, GLint format, const void* pixels) {
    glBindTexture(GL_TEXTURE_2D, textures_[texture]);
    glTexImage2D(GL_TEXTURE_2D, 0, format, plans.size.x, plans.size.y, 0, format, GL_UNSIGNED_BYTE, pixels);
    glTexParameteri(GL_TEXTURE_2D, GL_TEXTURE_MIN_FILTER, GL_LINEAR);
    for (const GLenum way : {GL_TEXTURE_WRAP_S, GL_TEXTURE_WRAP_T})
      glTexParameteri(GL_TEXTURE_2D, way, GL_CLAMP_TO_EDGE);
  };
  fill(kLight, GL_RGBA, plans.light.data());
  fill(kSight, GL_RED, plans.sight.data());
  fill(kMap, GL_RGBA, plans.map.data());
}

void Renderer::use(Program program, const glm::mat4& projection, float brightness) const {
  const GLuint id = programs_[program];
  glUseProgram(id);
  glUniformMatrix4fv(glGetUniformLocation(id, "projection"), 1, GL_FALSE, glm::value_ptr(projection));
  glUniform4fv(glGetUniformLocation(id, "plan"), 1,
               glm::value_ptr(glm::vec4(bounds_.low.x, bounds_.low.y, 1 / bounds_.size().x, 1 / bounds_.size().y)));
  glUniform1f(glGetUniformLocation(id, "brightness"), brightness);
}

/// Near ones first, so that what they hide is never shaded.
void Renderer::draw_chunks(std::vector<Chunk>& chunks, const Viewpoint& view) const {
  const auto gap = [&](const Chunk& chunk) {
    return distance(lerp(chunk.bounds.low, chunk.bounds.high, 0.5), view.at);
  };
  const Vec2 ahead = direction(view.facing);
  const auto end = std::partition(chunks.begin(), chunks.end(), [&](const Chunk& chunk) {
    const double across = length(chunk.bounds.size()) / 2;
    return gap(chunk) < kFurthest + across &&
           dot(lerp(chunk.bounds.low, chunk.bounds.high, 0.5) - view.at, ahead) > -across - 4;
  });
  std::sort(chunks.begin(), end, [&](const Chunk& a, const Chunk& b) { return gap(a) < gap(b); });
  glBindVertexArray(arrays_[kStill]);
  for (auto chunk = chunks.begin(); chunk != end; ++chunk) glDrawArrays(GL_TRIANGLES, chunk->first, chunk->count);
}

void Renderer::draw_moving(const Mesh& mesh) const {
  glBindVertexArray(arrays_[kMoving]);
  glBindBuffer(GL_ARRAY_BUFFER, buffers_[kMoving]);
  upload(mesh.vertices, GL_STREAM_DRAW);
  glDrawArrays(GL_TRIANGLES, 0, static_cast<GLsizei>(mesh.vertices.size()));
}

/// Into the fourth channel of the light's picture. A torch lights exactly the floor that its guard sees, and is
/// faint where that is only a player who stands.
void Renderer::shine_torches(const play::Game& game, const Viewpoint& view, double into_frame) const {
  constexpr std::uint8_t kFarZoneDimming = 115;
  Mesh fans;
  const auto shine = [&](const Eyes& eyes, const Pose& pose, Stance stance, std::uint8_t dimming) {
    if (eyes.range <= 0 || distance(pose.at, view.at) > eyes.range + 30) return;
    const Polygon cone = cone_of(game, eyes, pose, stance);
    for (std::size_t i = 0; i < cone.size(); ++i) {
      for (const Vec2 corner : {pose.at, cone[i], cone[(i + 1) % cone.size()]})
        fans.vertices.push_back(
            {raised(corner, 0), raised(corner, 0), raised((corner - pose.at) / eyes.range, 0), {0, 0, 0, dimming}});
    }
  };
  const bool has_zones = game.mission().can_crouch();
  for (std::size_t guard = 0; guard < game.foes().size(); ++guard) {
    const Guard& owner = game.mission().level().guards[guard];
    const Pose pose = shown_pose(game, game.foes()[guard], into_frame);
    if (game.foes()[guard].is_off || game.foes()[guard].is_in_link) continue;
    shine(owner.eyes, pose, Stance::kStanding, has_zones ? kFarZoneDimming : 0);
    if (has_zones) shine(low_eyes_of(owner), pose, Stance::kCrouching, 0);
  }
  glBindFramebuffer(GL_FRAMEBUFFER, targets_[kLightTarget]);
  glViewport(0, 0, plan_size_.x, plan_size_.y);
  glColorMask(GL_FALSE, GL_FALSE, GL_FALSE, GL_TRUE);
  glClear(GL_COLOR_BUFFER_BIT);
  glEnable(GL_BLEND);
  glBlendEquation(GL_MAX);
  use(kTorch, glm::mat4(glm::ortho(bounds_.low.x, bounds_.high.x, bounds_.low.y, bounds_.high.y)), 1);
  draw_moving(fans);
  glBlendEquation(GL_FUNC_ADD);
  glDisable(GL_BLEND);
  glColorMask(GL_TRUE, GL_TRUE, GL_TRUE, GL_TRUE);
}

glm::ivec2 Renderer::aim_at_scene(glm::ivec2 size, Quality quality) {
  const glm::ivec3 shape(quality == Quality::kLow ? glm::max(size * 3 / 5, 1) : size,
                         quality == Quality::kHigh ? 4 : 0);
  glBindFramebuffer(GL_FRAMEBUFFER, quality == Quality::kMedium ? 0 : targets_[kSceneTarget]);
  for (std::size_t i = 0; i < 2 && quality != Quality::kMedium && shape != canvas_shape_; ++i) {
    glBindRenderbuffer(GL_RENDERBUFFER, canvases_[i]);
    glRenderbufferStorageMultisample(GL_RENDERBUFFER, shape.z, i == 0 ? GL_RGB8 : GL_DEPTH_COMPONENT24, shape.x,
                                     shape.y);
    glFramebufferRenderbuffer(GL_FRAMEBUFFER, i == 0 ? GL_COLOR_ATTACHMENT0 : GL_DEPTH_ATTACHMENT, GL_RENDERBUFFER,
                              canvases_[i]);
  }
  if (quality != Quality::kMedium) canvas_shape_ = shape;
  glViewport(0, 0, shape.x, shape.y);
  return shape;
}

void Renderer::draw(const play::Game& game, const Viewpoint& view, double into_frame, glm::ivec2 size,
                    const Settings& settings) {
  const auto bind = [](GLenum unit, GLenum kind, GLuint texture) {
    glActiveTexture(GL_TEXTURE0 + unit);
    glBindTexture(kind, texture);
  };
  relight(game);
  bind(2, GL_TEXTURE_2D, textures_[kSight]);
  shine_torches(game, view, into_frame);
  bind(1, GL_TEXTURE_2D, textures_[kLight]);
  bind(3, GL_TEXTURE_2D, static_cast<GLuint>(std::bit_cast<std::uintptr_t>(ImGui::GetIO().Fonts->TexID)));
  bind(0, GL_TEXTURE_2D_ARRAY, textures_[kPatterns]);
  glTexParameteri(GL_TEXTURE_2D_ARRAY, GL_TEXTURE_MIN_FILTER,
                  settings.quality == Quality::kHigh ? GL_LINEAR_MIPMAP_LINEAR : GL_LINEAR_MIPMAP_NEAREST);

  Cast cast;
  const Frame eye{view.at, direction(view.facing), view.height};
  add_guards(game, eye, into_frame, cast);
  add_fixtures(game, map_.shapes, cast);
  add_passing_low_ground(game, cast.solid);
  add_things(game, eye, view.is_flying, cast);
  const glm::ivec2 drawn = aim_at_scene(size, settings.quality);
  const glm::mat4 projection = view.projection({settings.fov}, 1.0 * size.x / size.y);
  const auto brightness = static_cast<float>(settings.brightness);
  glClear(GL_COLOR_BUFFER_BIT | GL_DEPTH_BUFFER_BIT);
  glEnable(GL_DEPTH_TEST);
  glEnable(GL_CULL_FACE);
  use(kSolid, projection, brightness);
  draw_chunks(solid_, view);
  draw_moving(cast.solid);
  draw_chunks(backdrop_, view);

  glDepthMask(GL_FALSE);
  glEnable(GL_BLEND);
  glBlendFunc(GL_ONE, GL_ONE);
  draw_moving(cast.glow);
  glBlendFunc(GL_SRC_ALPHA, GL_ONE_MINUS_SRC_ALPHA);
  use(kSign, projection, brightness);
  draw_chunks(signs_, view);
  glDepthMask(GL_TRUE);
  for (const GLenum feature : {GL_BLEND, GL_CULL_FACE, GL_DEPTH_TEST}) glDisable(feature);

  glBindFramebuffer(GL_DRAW_FRAMEBUFFER, 0);
  if (settings.quality != Quality::kMedium)
    glBlitFramebuffer(0, 0, drawn.x, drawn.y, 0, 0, size.x, size.y, GL_COLOR_BUFFER_BIT,
                      drawn == size ? GL_NEAREST : GL_LINEAR);
  glBindFramebuffer(GL_FRAMEBUFFER, 0);
}

}  // namespace noesc
