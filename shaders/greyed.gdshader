// A face_material for a card that cannot be played.
shader_type canvas_item;

#include "card_face.gdshaderinc"

/** How much of the colour is gone. */
uniform float amount : hint_range(0.0, 1.0) = 1.0;
/** How bright it is when all is. */
uniform float brightness : hint_range(0.0, 1.0) = 0.72;

void fragment() {
	vec4 face = CARD_COLOR;
	COLOR = vec4(mix(face.rgb, vec3(card_brightness(face.rgb) * brightness), amount), face.a);
}
