// A face_material: the card burns away as dissolve goes from 0 to 1.
shader_type canvas_item;

#include "card_face.gdshaderinc"

/** How much is gone. The card's shadow fades with any uniform of this name. */
uniform float dissolve : hint_range(0.0, 1.0) = 0.0;
/** The colour of the burning edge. */
uniform vec4 edge_color : source_color = vec4(1.0, 0.5, 0.1, 1.0);
/** How wide that edge is. */
uniform float edge_width : hint_range(0.0, 0.5) = 0.12;
/** How many holes open across the card. */
uniform float grain : hint_range(1.0, 20.0) = 4.0;
/** Each value burns in another way. */
uniform float pattern : hint_range(0.0, 100.0) = 0.0;

void fragment() {
	vec4 face = CARD_COLOR;
	vec2 point = CARD_POINT * grain + pattern * 7.3;
	float fuel = 0.5 * card_noise(point) + 0.2 * card_noise(point * 2.7) + 0.3 * (1.0 - UV.y);
	float left = fuel - mix(-edge_width - 0.02, 1.0, dissolve);
	float heat = 1.0 - smoothstep(0.0, edge_width + 0.001, left);
	face.rgb = mix(face.rgb, face.rgb * 0.15, smoothstep(0.0, 0.5, heat));
	face.rgb = mix(face.rgb, edge_color.rgb + 0.6 * pow(heat, 8.0), smoothstep(0.45, 0.8, heat) * edge_color.a);
	face.a *= smoothstep(0.0, 0.015, left);
	COLOR = face;
}
