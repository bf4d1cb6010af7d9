// A line for each metre, so that speed shows.
shader_type spatial;

uniform vec4 color : source_color;
varying vec3 place;

void vertex() {
	place = (MODEL_MATRIX * vec4(VERTEX, 1.0)).xyz + 0.013;
}

void fragment() {
	vec3 pixel = fwidth(place) + 1e-5;
	vec3 line = 1.0 - min(abs(fract(place + 0.5) - 0.5) / pixel, 1.0);
	line *= clamp(1.0 - 3.0 * pixel, 0.0, 1.0);
	ALBEDO = color.rgb * (1.0 - 0.3 * max(line.x, max(line.y, line.z)));
}
