// Helpers for a Card's face_material. There UV runs from 0 to 1 across the card, and TEXTURE is
// its whole face as one picture.

// The face's colour at this pixel, with the card's modulate. Use it in fragment() before COLOR is
// changed. TEXTURE is premultiplied, so plain COLOR is too dark along soft edges.
#define CARD_COLOR vec4(COLOR.rgb / max(texture(TEXTURE, UV).a, 0.004), COLOR.a)

// UV in card widths, so that a circle is round.
#define CARD_POINT (UV * vec2(1.0, TEXTURE_PIXEL_SIZE.x / TEXTURE_PIXEL_SIZE.y))

float card_brightness(vec3 color) {
	return dot(color, vec3(0.299, 0.587, 0.114));
}

// From 0 to 1, and always the same for one whole-numbered point.
float card_random(vec2 point) {
	uvec2 cell = uvec2(ivec2(point) + 32768);
	uint bits = cell.x * 2654435761u + cell.y * 40503u;
	bits = (bits ^ (bits >> 15u)) * 2246822519u;
	return float((bits ^ (bits >> 13u)) & 65535u) / 65535.0;
}

// Smooth hills from 0 to 1, about one unit wide.
float card_noise(vec2 point) {
	vec2 cell = floor(point);
	vec2 along = smoothstep(0.0, 1.0, point - cell);
	float top = mix(card_random(cell), card_random(cell + vec2(1.0, 0.0)), along.x);
	float bottom = mix(card_random(cell + vec2(0.0, 1.0)), card_random(cell + 1.0), along.x);
	return mix(top, bottom, along.y);
}

// Goes round the hues once as phase goes from 0 to 1.
vec3 card_rainbow(float phase) {
	return 0.5 + 0.5 * cos(TAU * (phase - vec3(0.0, 1.0, 2.0) / 3.0));
}
