// A face_material: rainbow foil, with a gleam that sweeps across as time passes and the card moves.
shader_type canvas_item;

#include "card_face.gdshaderinc"

/** How strongly the colours show. */
uniform float strength : hint_range(0.0, 1.0) = 0.55;
/** Sweeps a second. With 0 the foil changes only as the card moves. */
uniform float speed : hint_range(0.0, 2.0) = 0.22;

void fragment() {
	vec4 face = CARD_COLOR;
	vec2 point = CARD_POINT;
	float angle = TIME * speed + SCREEN_UV.x * 1.3 + SCREEN_UV.y * 0.7;
	float slant = point.x * 0.55 + point.y * 0.4;
	vec3 hue = card_rainbow(slant + 0.25 * card_noise(point * 3.0) - angle);
	float gleam = smoothstep(0.12, 0.0, abs(fract(slant * 0.6 - angle) - 0.5));
	// Paper takes the colour, and ink only gleams, so that the card can still be read.
	face.rgb *= mix(vec3(1.0), 0.42 + 0.7 * hue, strength);
	face.rgb += strength * (0.42 * gleam + 0.08 * hue);
	COLOR = face;
}
