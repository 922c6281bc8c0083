// Turns the player's blue into the enemy's crimson, so that both sides share their pictures.
shader_type canvas_item;

varying vec4 tint;

void vertex() {
	tint = COLOR;
}

void fragment() {
	vec4 texel = texture(TEXTURE, UV);
	float blueness = smoothstep(0.1, 0.3, texel.b - texel.r);
	vec3 crimson = vec3(texel.b * 0.94, texel.r * 0.95, mix(texel.r, texel.g, 0.5));
	COLOR = vec4(mix(texel.rgb, crimson, blueness), texel.a) * tint;
}
