// A repeating pattern under a lamp: two texture reads a pixel, and nothing that moves.
shader_type canvas_item;

uniform sampler2D pattern : source_color, repeat_enable, filter_linear_mipmap;
// Without one the rectangle's own colour shows.
uniform bool has_pattern = false;
uniform sampler2D noise : repeat_enable, filter_linear;
// How many times the pattern and the noise fit across and down.
uniform vec2 pattern_repeats = vec2(1.0);
uniform vec2 noise_repeats = vec2(1.0);
// The point of the pattern that lies in the middle.
uniform vec2 pattern_middle = vec2(0.0);
uniform float grain = 0.1;
uniform float vignette = 0.45;

void fragment() {
	vec2 from_middle = UV - 0.5;
	float light = 1.0 - 2.0 * vignette * dot(from_middle, from_middle);
	light += grain * (texture(noise, UV * noise_repeats).r - 0.5);
	vec3 printed = texture(pattern, from_middle * pattern_repeats + pattern_middle).rgb;
	COLOR.rgb = (has_pattern ? printed : COLOR.rgb) * light;
}
