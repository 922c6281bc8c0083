// Draws a card's face and its shadow.
//
// Card uses it by itself. To use it on two plain TextureRects, give each a material with this
// shader and their size as card_size, and turn on shadow_mode for the one that is drawn first.
// For the built-in deck at rest Card defines ROUNDED_ONLY, which leaves out the blur's taps.
shader_type canvas_item;

group_uniforms tilt;
/** How far the top edge leads the bottom edge to the right, in pixels. */
uniform float tilt_x : hint_range(-100.0, 100.0) = 0.0;
/** How far the top edge leads the bottom edge downwards, in pixels. */
uniform float tilt_y : hint_range(-100.0, 100.0) = 0.0;
/** The size of the rectangle, in pixels. */
uniform vec2 card_size = vec2(100.0, 140.0);
/** From 0 on the table to 1 in the hand. The shadow moves further off and softens. */
uniform float lift : hint_range(0.0, 1.0) = 0.0;

group_uniforms shadow;
/** Draws the texture's shadow instead of the texture. */
uniform bool shadow_mode = false;
/** The shadow's colour where it is darkest. */
uniform vec4 shadow_color : source_color = vec4(0.0, 0.0, 0.0, 0.4);
/** How far the shadow's edge fades on either side, in pixels. */
uniform float shadow_blur : hint_range(0.0, 16.0) = 3.0;
/** Moves the shadow by this many pixels wherever the card is. */
uniform vec2 shadow_offset = vec2(0.0, 1.0);
/** How far the shadow is pushed from the light at the edge of the viewport, in pixels. */
uniform float shadow_max_distance : hint_range(0.0, 64.0) = 5.0;
/** Where the light hangs, from (0, 0) at the viewport's top left to (1, 1). */
uniform vec2 light_position = vec2(0.5, 0.5);

// Changing a uniform between quads would cost a draw call each, so Card says what a quad is by
// adding twice one of these numbers to its UV.x.
const float FACE = 0.0;
const float TEXTURE_SHADOW = 1.0;
const float ROUNDED_SHADOW = 2.0;
const float GLOW = 3.0;
const float RING = 4.0;
// A face that was drawn beforehand on a page, whose colours are premultiplied.
const float PAGE = 5.0;

// The built-in deck's corner radius, as a share of its width.
const float CORNER = 0.0667;

varying flat vec2 role_and_padding;
varying vec4 tint;
// xy: pixels from the card's top left corner. zw: from 0 to 1 across the padded quad.
varying vec4 place;

void vertex() {
	float role = floor(UV.x * 0.5 + 0.25);
	UV.x -= 2.0 * role;
	role = shadow_mode && role == FACE ? TEXTURE_SHADOW : role;
	bool is_shadow = role == TEXTURE_SHADOW || role == ROUNDED_SHADOW;
	float padding = is_shadow ? max(shadow_blur, 0.5) * (1.0 + 1.5 * lift) : float(role == GLOW || role == RING) * 9.0;

	vec2 corner = step(0.5, VERTEX);
	VERTEX += (corner * 2.0 - 1.0) * padding;
	role_and_padding = vec2(role, padding);
	place = vec4(VERTEX, corner);
	tint = is_shadow ? vec4(shadow_color.rgb, shadow_color.a * COLOR.a) : COLOR;

	VERTEX += vec2(tilt_x, tilt_y) * (0.5 - VERTEX.y / max(card_size.y, 1.0));

	if (is_shadow) {
		mat4 to_screen = CANVAS_MATRIX * MODEL_MATRIX;
		vec2 per_pixel = abs(vec2(SCREEN_MATRIX[0].x, SCREEN_MATRIX[1].y));
		vec2 away = (to_screen * vec4(VERTEX, 0.0, 1.0)).xy * per_pixel - 2.0 * light_position;
		away /= max(length(away), 1.0);
		vec2 push = shadow_offset * (1.0 + 7.0 * lift) + away * shadow_max_distance * (1.0 + 1.5 * lift);
		mat2 basis = mat2(to_screen[0].xy, to_screen[1].xy);
		if (abs(determinant(basis)) > 1e-6) {
			VERTEX += inverse(basis) * push * length(basis[1]);
		}
	}
}

void fragment() {
	float role = role_and_padding.x;
	float padding = role_and_padding.y;
	vec4 color = vec4(1.0);
	if (role == FACE || role == PAGE) {
		// The bias keeps small indices crisp between two mipmaps.
		color = texture(TEXTURE, UV, -0.6);
		color.rgb /= role == PAGE ? max(color.a, 0.004) : 1.0;
	} else {
		// Cards of any size share one material, so the size is read off the quad.
		vec2 size = (place.xy + padding) / max(place.zw, 1e-5) - 2.0 * padding;
		if (role == TEXTURE_SHADOW) {
#ifndef ROUNDED_ONLY
			// Four bilinear taps make the 3x3 (1-2-1) Gaussian kernel.
			vec4 region = vec4(REGION_RECT.x - 2.0 * floor(REGION_RECT.x * 0.5 + 0.25), REGION_RECT.yzw);
			color.a = 0.0;
			for (int tap = 0; tap < 4; tap++) {
				vec2 at = place.xy + (vec2(float(tap & 1), float(tap >> 1)) - 0.5) * padding;
				// Taps stay inside an atlas's region, and fade to nothing beyond it.
				vec2 inside = clamp(0.5 + min(at, size - at) / padding, 0.0, 1.0);
				vec2 uv = region.xy + region.zw * clamp(at / size, 0.002, 0.998);
				color.a += 0.25 * textureLod(TEXTURE, uv, 0.0).a * inside.x * inside.y;
			}
#endif
		} else {
			// A rounded rectangle's blur is a function of the distance from its edge.
			float radius = CORNER * size.x;
			vec2 beyond = radius - min(place.xy, size - place.xy);
			float outside = length(max(beyond, 0.0)) + min(max(beyond.x, beyond.y), 0.0) - radius;
			if (role == ROUNDED_SHADOW) {
				color.a = 1.0 - smoothstep(-padding, padding, outside);
			} else if (role == GLOW) {
				float fade = clamp(1.0 - outside / 9.0, 0.0, 1.0);
				color.a = max(0.8 * fade * fade, clamp(4.0 - outside, 0.0, 1.0)) * clamp(outside + 1.5, 0.0, 1.0);
			} else {
				// A light ring with a dark rim shows on any cloth.
				color = vec4(vec3(clamp(2.0 - abs(outside - 4.0), 0.0, 1.0)), clamp(3.5 - abs(outside - 4.0), 0.0, 1.0));
			}
		}
	}
	COLOR = color * tint;
}
