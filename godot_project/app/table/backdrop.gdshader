// A repeating pattern under a lamp: two texture reads a pixel, and nothing that moves.
shader_type canvas_item;

uniform sampler2D pattern : source_color, repeat_enable, filter_linear_mipmap;
uniform sampler2D noise : repeat_enable, filter_linear;
// How many times the pattern and the noise fit across and down.
uniform vec2 pattern_repeats = vec2(1.0);
uniform vec2 noise_repeats = vec2(1.0);
uniform float grain = 0.1;
uniform float vignette = 0.45;

void fragment() {
	vec2 from_middle = UV - 0.5;
	float light = 1.0 - 2.0 * vignette * dot(from_middle, from_middle);
	light += grain * (texture(noise, UV * noise_repeats).r - 0.5);
	COLOR.rgb = texture(pattern, from_middle * pattern_repeats).rgb * light;
}
