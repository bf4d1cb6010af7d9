#include "sandbox/sand/sand_shaders.hpp"

namespace gambol::app::shaders {

// Where waves carry, `ground` and `swell` together are `WaveSurface::height`. A vec3 here is a height and its slopes
// along X and Z.
constexpr std::string_view sand_surface = R"(
const float turn = 6.2831853;
uniform sampler2D samples; // Heights and their slopes.
uniform vec2 cell;
uniform vec2 least; // The field's corners.
uniform vec2 most;
uniform float shore;
uniform int wave_count;
uniform vec4 waves[8]; // Turns a metre along X and Z, turns at the anchor, and the amplitude.
uniform int ring_count;
uniform vec4 rings[8]; // The centre, the age and the strength.
uniform int carry;
uniform vec2 eye_place;
uniform float calm_radius;

float ground(vec2 place) {
    vec2 at = (place - least) / cell;
    ivec2 corner = clamp(ivec2(at), ivec2(0), textureSize(samples, 0) - 2);
    vec2 within = at - vec2(corner);
    float first = texelFetch(samples, corner, 0).r;
    float last = texelFetch(samples, corner + 1, 0).r;
    float third = texelFetch(samples, corner + (within.x > within.y ? ivec2(1, 0) : ivec2(0, 1)), 0).r;
    return first + (third - first) * max(within.x, within.y) + (last - third) * min(within.x, within.y);
}

float inland_share(vec2 place, float width) {
    vec2 share = width > 0.0 ? smoothstep(0.0, width, min(place - least, most - place)) : vec2(1.0);
    return share.x * share.y;
}

vec3 swell(vec2 place) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < wave_count; ++i) {
        // Waves that are only drawn wander and come in groups, since even ones cross in a grid.
        vec2 at = (place - least) * length(waves[i].xy) + 3.1 * float(i);
        float wander = carry == 1 ? 0.0 : 0.5 * sin(0.9 * at.x + sin(0.5 * at.y)) + 0.4 * sin(0.7 * at.y - 0.4 * at.x);
        float group = carry == 1 ? 1.0 : 0.6 + 0.4 * sin(0.8 * at.y + 1.5 * sin(0.55 * at.x));
        float angle = turn * fract(dot(waves[i].xy, place) + waves[i].z + wander);
        sum += group * waves[i].w * vec3(sin(angle), turn * cos(angle) * waves[i].xy);
    }
    // Waves that nothing collides with lie still wherever the difference would show.
    float shown = carry == 1 ? 1.0 : smoothstep(calm_radius, calm_radius + 14.0, distance(place, eye_place));
    return sum * inland_share(place, shore) * shown;
}

// The height of one spreading ring, and its slope outward.
vec2 ring(float range, float age, float speed, float wavelength, float life) {
    float ahead = (range - speed * age) / wavelength;
    float left = max(1.0 - age / life, 0.0);
    float size = left * left * smoothstep(0.0, 0.08, age) * exp(-1.6 * ahead * ahead);
    return size * vec2(cos(turn * ahead), (-turn * sin(turn * ahead) - 3.2 * ahead * cos(turn * ahead)) / wavelength);
}

vec3 ripples(vec2 place) {
    vec3 sum = vec3(0.0);
    for (int i = 0; i < ring_count; ++i) {
        vec2 away = place - rings[i].xy;
        float range = length(away) + 1e-4;
        // A quick, low layer outruns the player, and a slow, tall one lingers.
        vec2 both = 0.26 * ring(range, rings[i].z, 22.0, 4.5, 1.8) + 0.3 * ring(range, rings[i].z, 6.0, 2.4, 2.5);
        sum += rings[i].w * vec3(both.x, both.y * away / range);
    }
    return sum * inland_share(place, 2.0);
}
)";

constexpr std::string_view sand_vertex = R"(
uniform mat4 to_clip;
uniform mat4 to_eye;
uniform int patch_cells;
uniform vec2 patch_corner;
uniform vec2 patch_step;
invariant gl_Position;
out vec3 position;
out vec2 place;

void main() {
    ivec2 index = ivec2(gl_VertexID % (patch_cells + 1), gl_VertexID / (patch_cells + 1));
    // All that is past the field's edge falls on one row. Folded there in several ways, it would stand up as fins.
    index = clamp(index, 2 * ivec2(floor((least - patch_corner) / patch_step / 2.0)),
                  2 * ivec2(ceil((most - patch_corner) / patch_step / 2.0)));
    vec2 out_of = abs(patch_corner + vec2(index) * patch_step) / (patch_step * float(patch_cells / 2));
    // Toward its rim a patch turns into the coarser one around it, so that they meet without cracks.
    float coarse = smoothstep(0.75, 0.93, max(out_of.x, out_of.y));
    // Slivers get the wrong depth from a rasteriser, so the last of the way is taken at once.
    coarse = coarse > 0.9 ? 1.0 : coarse;
    place = clamp(patch_corner + (vec2(index) - vec2(index & 1) * coarse) * patch_step, least, most);
    // Where the waves carry, rings are only shaded, so that what is drawn is what is ridden.
    float height = ground(place) + swell(place).x + (carry == 1 ? 0.0 : ripples(place).x);
    position = (to_eye * vec4(place.x, height, place.y, 1.0)).xyz;
    gl_Position = to_clip * vec4(position, 1.0);
}
)";

constexpr std::string_view sand_fragment = R"(
uniform mat4 to_eye;
uniform vec3 color;
in vec2 place;

// The slope of the small ridges that wind leaves. They give the eye something to judge speed by.
vec2 wind_ridges(vec2 at) {
    const vec2 across = vec2(0.55, 1.45);
    float wander = 0.9 * sin(0.9 * at.x + 0.8 * sin(0.41 * at.y)) + 1.6 * sin(0.23 * at.x - 0.17 * at.y);
    float turns = dot(across, at) + 0.45 * wander;
    float patches = 0.6 + 0.4 * sin(0.31 * at.x + 2.0 * sin(0.13 * at.y)) * sin(0.19 * at.y);
    float sharp = 1.0 - smoothstep(0.15, 0.45, fwidth(turns));
    return across * 0.09 * patches * sharp * (cos(turn * turns) + 0.35 * cos(2.0 * turn * turns));
}

void main() {
    vec2 at = place - least;
    vec2 dune = texture(samples, (at / cell + 0.5) / vec2(textureSize(samples, 0))).gb;
    vec3 wave = swell(place);
    vec3 ripple = ripples(place);
    // Sand is nearly one colour, so the waves are shaded steeper than they are.
    vec2 slope = dune + 1.8 * wave.yz + ripple.yz + wind_ridges(at);
    vec3 normal = normalize(mat3(to_eye) * vec3(-slope.x, 1.0, -slope.y));
    float crest = clamp(0.8 * wave.x + 3.0 * ripple.x, -1.0, 1.0);
    vec3 tint = from_srgb(color) * (1.0 + crest * vec3(0.12, 0.2, 0.3));
    // A high sun flattens gentle slopes, so those that face it are brightened and the others darkened.
    vec3 up = mat3(to_eye)[1];
    tint *= 0.92 + 0.55 * clamp(dot(normal - up, normalize(sun - 0.9 * up * dot(sun, up))), -0.4, 0.3);
    float sheen = pow(1.0 - abs(dot(normal, normalize(position))), 5.0);
    // Its shade is lit by other sand, not only by the blue sky.
    vec3 bounce = vec3(0.2, 0.09, 0.02) * (1.0 - smoothstep(0.0, 0.6, dot(normal, sun)));
    paint_pixel((tint + sheen * vec3(0.2, 0.17, 0.1)) * (lit(normal) + bounce));
}
)";

} // namespace gambol::app::shaders
