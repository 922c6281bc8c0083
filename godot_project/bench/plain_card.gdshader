// The plain way's shader: a tilt, and a nine-tap blur for the shadow.
shader_type canvas_item;

uniform vec2 tilt;
uniform float height = 140.0;
uniform bool is_shadow;
uniform vec2 blur;

void vertex() {
	VERTEX += tilt * (0.5 - VERTEX.y / height);
}

void fragment() {
	if (is_shadow) {
		float alpha = 0.0;
		for (int x = -1; x <= 1; x++) {
			for (int y = -1; y <= 1; y++) {
				float weight = float((2 - abs(x)) * (2 - abs(y))) / 16.0;
				alpha += weight * texture(TEXTURE, UV + vec2(float(x), float(y)) * blur).a;
			}
		}
		COLOR = vec4(0.0, 0.0, 0.0, 0.4 * alpha);
	}
}
