#include "sandbox/render/shaders.hpp"

namespace gambol::app::shaders {

constexpr std::string_view atmosphere = R"(
uniform vec3 sky_up;
uniform vec3 sun;
out vec4 pixel;

vec3 from_srgb(vec3 color) { return pow(color, vec3(2.2)); }

vec3 to_screen(vec3 light) {
    // Bright light rolls off instead of clipping, so that pale surfaces keep their grid.
    const float knee = 0.7;
    vec3 excess = max(light - knee, 0.0);
    return pow(min(light, knee) + excess / (1.0 + excess / (1.0 - knee)), vec3(1.0 / 2.2));
}

vec3 sky(vec3 ray) {
    const vec3 horizon = vec3(0.74, 0.84, 0.95);
    const vec3 zenith = vec3(0.10, 0.32, 0.85);
    const vec3 nadir = vec3(0.22, 0.42, 0.66);
    float height = dot(ray, sky_up);
    vec3 color = mix(horizon, height > 0.0 ? zenith : nadir, 1.0 - exp(-3.5 * abs(height)));
    return color + vec3(0.5, 0.36, 0.16) * pow(max(dot(ray, sun), 0.0), 12.0);
}

vec3 fogged(vec3 light, vec3 position) {
    const float visibility = 260.0;
    float range = length(position);
    return mix(sky(position / range), light, exp(-pow(range / visibility, 1.5)));
}
)";

constexpr std::string_view lighting = R"(
const int cascades = 3;
uniform sampler2DArrayShadow shadow_map;
uniform mat4 to_shadow[cascades];
uniform vec3 shadow_texel; // Metres, for each cascade.
uniform sampler2D occlusion;
uniform vec2 picture_size;
uniform vec3 planet;
uniform int on_planet;
uniform float opacity;
in vec3 position;

float largest(vec3 v) { return max(v.x, max(v.y, v.z)); }

float sunlight(vec3 normal) {
    for (int cascade = 0; cascade < cascades; ++cascade) {
        vec3 lifted = position + (1.8 * normal + sun) * shadow_texel[cascade];
        vec3 at = (to_shadow[cascade] * vec4(lifted, 1.0)).xyz;
        float edge = largest(abs(at));
        if (edge > 0.98) continue;
        at = at / 2.0 + 0.5;
        vec2 reach = 0.7 / vec2(textureSize(shadow_map, 0).xy);
        float lit = 0.0;
        for (int tap = 0; tap < 4; ++tap) {
            vec2 corner = vec2(tap & 1, tap >> 1) * 2.0 - 1.0;
            lit += texture(shadow_map, vec4(at.xy + corner * reach, cascade, at.z)) / 4.0;
        }
        return cascade == cascades - 1 ? mix(lit, 1.0, smoothstep(0.8, 0.98, edge)) : lit;
    }
    return 1.0;
}

// Four taps at corners of texels average the 4 by 4 pattern in which occlusion is sampled.
float openness() {
    vec2 reach = 1.0 / vec2(textureSize(occlusion, 0));
    vec2 at = round(gl_FragCoord.xy / picture_size / reach) * reach;
    vec2 other = vec2(reach.x, -reach.y);
    return (texture(occlusion, at + reach).r + texture(occlusion, at - reach).r +
            texture(occlusion, at + other).r + texture(occlusion, at - other).r) / 4.0;
}

vec3 local_up() { return on_planet == 1 ? normalize(position - planet) : sky_up; }

// The light that falls on a surface here.
vec3 lit(vec3 normal) {
    vec3 up = local_up();
    // Out of the sun, each way that a face can point still has a brightness and hue of its own, and a lamp at the eye
    // tells near from far. That is what keeps interiors readable.
    vec3 ambient = mix(vec3(0.33, 0.30, 0.30), vec3(0.42, 0.47, 0.58), dot(normal, up) / 2.0 + 0.5);
    vec3 sideways = normalize(cross(sun, sky_up));
    ambient *= 1.0 + vec3(0.42, 0.30, 0.10) * dot(normal, cross(sky_up, sideways)) -
               vec3(0.24, 0.24, 0.20) * dot(normal, sideways);
    float range = length(position);
    ambient += vec3(0.36, 0.31, 0.23) * abs(dot(normal, position)) / range / (1.0 + range * range / 150.0);
    float open = openness();
    vec3 direct = vec3(0.74, 0.66, 0.52) * max(dot(normal, sun), 0.0) * sunlight(normal);
    return ambient * open + direct * mix(open, 1.0, 0.6);
}

void paint_pixel(vec3 light) { pixel = vec4(to_screen(fogged(light, position)), opacity); }
)";

constexpr std::string_view solid_vertex = R"(
layout(location = 0) in vec3 vertex;
layout(location = 1) in vec3 vertex_normal;
layout(location = 2) in vec4 rotation;
layout(location = 3) in vec3 origin;
layout(location = 4) in vec3 scale;
layout(location = 5) in vec4 color_and_finish;
layout(location = 6) in vec3 grid_offset;
uniform mat4 to_clip;
invariant gl_Position;
out vec3 position;
out vec3 smooth_normal;
out vec3 local;
flat out vec3 half_size;
flat out vec3 grid_origin;
flat out vec3 tint;
flat out int finish;

vec3 turned(vec3 v) { return v + 2.0 * cross(rotation.xyz, cross(rotation.xyz, v) + rotation.w * v); }

void main() {
    local = vertex * scale;
    position = origin + turned(local);
    smooth_normal = turned(vertex_normal / scale);
    half_size = scale / 2.0;
    grid_origin = grid_offset;
    tint = pow(color_and_finish.rgb, vec3(2.2));
    finish = int(color_and_finish.a);
    gl_Position = to_clip * vec4(position, 1.0);
}
)";

constexpr std::string_view depth_fragment = "void main() {}";

constexpr std::string_view solid_fragment = R"(
const int plain = 0, glowing = 1, ground = 2, painted = 3, ladder = 4, crate = 5;
uniform float max_slope;
uniform vec3 steep_color;
uniform vec3 wall_color;
in vec3 smooth_normal;
in vec3 local;
flat in vec3 half_size;
flat in vec3 grid_origin;
flat in vec3 tint;
flat in int finish;

// How much of a pixel, `blur` metres across, lies on lines that are `width` wide and `spacing` apart.
vec3 lines(vec3 at, vec3 blur, float spacing, float width) {
    vec3 gap = abs(fract(at / spacing + 0.5) - 0.5) * spacing;
    vec3 drawn = max(vec3(width), blur);
    vec3 cover = clamp((drawn / 2.0 - gap) / blur + 0.5, 0.0, 1.0) * width / drawn;
    return mix(cover, vec3(width / spacing), smoothstep(0.2, 0.5, blur / spacing));
}

vec3 paint(vec3 normal, vec3 up) {
    vec3 blur = max(fwidth(local), 1e-5);
    vec3 facing = abs(normalize(cross(dFdx(local), dFdy(local))));
    if (finish <= glowing) return tint;

    // The grid runs along the two axes that lie nearest to the surface. The weights settle ties at 45 degrees.
    facing *= vec3(1.0, 1.04, 1.02);
    vec3 across = 1.0 - step(largest(facing), facing);
    vec3 at = local + grid_origin;
    if (finish == ladder) return tint * (1.0 - 0.75 * lines(at, blur, 0.3, 0.07).y * across.y);
    if (finish == crate) {
        vec3 frame = smoothstep(-blur, blur, abs(local) - 0.8 * half_size);
        return tint * (1.0 - 0.45 * largest(frame * across));
    }

    const float wall_slope = 80.0;
    const float slope_blur = 0.3;
    float slope = degrees(acos(clamp(dot(normal, up), -1.0, 1.0)));
    float steep = smoothstep(max_slope, max_slope + slope_blur, slope);
    float wall = steep * smoothstep(wall_slope, wall_slope + slope_blur, slope);
    vec3 color = mix(mix(tint, steep_color, steep), finish == ground ? wall_color : pow(tint, vec3(1.6)) * 0.92, wall);

    vec3 wave = clamp((abs(fract(at / 2.0 - 0.25) - 0.5) * 4.0 - 1.0) / blur, -1.0, 1.0);
    wave = mix(vec3(1.0), wave * (1.0 - smoothstep(0.3, 1.0, blur)), across);
    float line = max(0.22 * largest(lines(at, blur, 1.0, 0.025) * across),
                     0.34 * largest(lines(at, blur, 5.0, 0.05) * across));
    return color * (1.0 + 0.04 * wave.x * wave.y * wave.z) * (1.0 - line);
}

void main() {
    vec3 flat_normal = cross(dFdx(position), dFdy(position));
    vec3 normal = normalize(smooth_normal == vec3(0.0) ? flat_normal : smooth_normal);
    paint_pixel(paint(normal, local_up()) * (finish == glowing ? vec3(1.3) : lit(normal)));
}
)";

constexpr std::string_view screen_vertex = R"(
out vec2 screen;

void main() {
    screen = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 4.0 - 1.0;
    gl_Position = vec4(screen, 1.0, 1.0);
}
)";

constexpr std::string_view sky_fragment = R"(
uniform mat4 to_world;
uniform mat4 to_frame;
uniform vec2 spread;
in vec2 screen;

float random(vec2 cell) {
    uvec2 whole = uvec2(ivec2(cell) + 4096);
    uint bits = whole.x * 73856093u ^ whole.y * 19349663u;
    bits = (bits ^ (bits >> 13)) * 1274126177u;
    return float(bits >> 16) / 65535.0;
}

float billow(vec2 at) {
    vec2 cell = floor(at);
    vec2 share = smoothstep(0.0, 1.0, at - cell);
    return mix(mix(random(cell), random(cell + vec2(1, 0)), share.x),
               mix(random(cell + vec2(0, 1)), random(cell + vec2(1, 1)), share.x), share.y);
}

void main() {
    vec3 ray = normalize(mat3(to_world) * vec3(screen * spread, -1.0));
    vec3 color = sky(ray) + vec3(4.0, 3.4, 2.4) * smoothstep(0.9990, 0.9996, dot(ray, sun));
    vec3 level = mat3(to_frame) * ray;
    vec2 at = 2.2 * level.xz / (abs(level.y) + 0.18);
    float cloud = 0.55 * billow(at) + 0.3 * billow(at * 2.3 + 7.0) + 0.15 * billow(at * 5.9);
    color = mix(color, vec3(1.1), 0.8 * smoothstep(0.55, 0.8, cloud) * smoothstep(0.02, 0.2, level.y));
    pixel = vec4(to_screen(color), 1.0);
}
)";

constexpr std::string_view occlusion_fragment = R"(
uniform sampler2D depth;
uniform vec2 spread;
uniform vec2 planes;
out float openness;

vec3 seen_at(ivec2 texel) {
    ivec2 size = textureSize(depth, 0);
    float stored = texelFetch(depth, clamp(texel, ivec2(0), size - 1), 0).r;
    float range = planes.x * planes.y / mix(planes.y, planes.x, stored);
    return vec3(((vec2(texel) + 0.5) / vec2(size) * 2.0 - 1.0) * spread, -1.0) * range;
}

// Of the two neighbours, the one nearer in depth is the likelier to lie on the same surface.
vec3 tangent(ivec2 texel, vec3 here, ivec2 side) {
    vec3 ahead = seen_at(texel + side) - here;
    vec3 behind = here - seen_at(texel - side);
    return abs(ahead.z) < abs(behind.z) ? ahead : behind;
}

void main() {
    const float radius = 0.9;
    const int taps = 8;
    const float golden_angle = 2.39996;
    ivec2 size = textureSize(depth, 0);
    ivec2 texel = clamp(ivec2(gl_FragCoord.xy), ivec2(1), size - 2);
    vec3 here = seen_at(texel);
    vec3 normal = normalize(cross(tangent(texel, here, ivec2(1, 0)), tangent(texel, here, ivec2(0, 1))));
    float reach = min(radius / (-here.z * spread.y), 0.3) * float(size.y) / 2.0;
    float variant = float((texel.x & 3) * 4 + (texel.y & 3));
    float hidden = 0.0;
    for (int tap = 0; tap < taps; ++tap) {
        float angle = golden_angle * (float(tap) + variant * float(taps));
        float share = (float(tap) + (variant + 1.0) / 16.0) / float(taps);
        ivec2 other = clamp(texel + ivec2(round(vec2(cos(angle), sin(angle)) * reach * share)), ivec2(0), size - 1);
        vec3 to = seen_at(other) - here;
        float range = length(to) + 1e-3;
        hidden += max(dot(to, normal) / range - 0.12, 0.0) * (1.0 - smoothstep(0.6 * radius, 1.5 * radius, range));
    }
    openness = max(1.0 - 2.1 * hidden / float(taps), 0.35);
}
)";

constexpr std::string_view sign_vertex = R"(
uniform mat4 to_clip;
uniform vec3 center;
uniform vec3 right;
uniform vec3 top;
out vec2 corner;
out vec3 position;

void main() {
    corner = vec2(gl_VertexID & 1, gl_VertexID >> 1) * 2.0 - 1.0;
    position = center + right * corner.x + top * corner.y;
    gl_Position = to_clip * vec4(position, 1.0);
}
)";

constexpr std::string_view sign_fragment = R"(
uniform sampler2D lettering;
uniform vec3 board_color;
uniform vec2 half_size; // In lines of text.
uniform float opacity;
in vec2 corner;
in vec3 position;

void main() {
    const float rounding = 0.3;
    const float sharpening = -0.5;
    // Both sides read the right way round.
    vec2 at = vec2(gl_FrontFacing ? corner.x : -corner.x, -corner.y) / 2.0 + 0.5;
    float outside = length(max(abs(corner) * half_size - half_size + rounding, 0.0)) - rounding;
    float blur = max(fwidth(outside), 1e-4);
    float rim = smoothstep(-blur, blur, outside + 0.06);
    float ink = max(texture(lettering, at, sharpening).r, 0.85 * rim);
    vec3 color = from_srgb(mix(board_color, vec3(1.0), ink)) * 1.2;
    pixel = vec4(to_screen(fogged(color, position)), opacity * clamp(0.5 - outside / blur, 0.0, 1.0));
}
)";

} // namespace gambol::app::shaders
