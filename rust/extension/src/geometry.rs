//! Between Godot's geometry and that of `baize-table`.

use baize_table::Zone;
use glam::{Affine2, Vec2};
use godot::classes::Control;
use godot::prelude::*;

use crate::script;

pub fn vec2(vector: Vector2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

pub fn vector2(vector: Vec2) -> Vector2 {
    Vector2::new(vector.x, vector.y)
}

/// Rounds to a fraction that adds up without error. A control stores its edges, so any other
/// position would change its size a little, and its saved scene with it.
pub fn exact(pixels: Vec2) -> Vec2 {
    (pixels * 64.0).round() / 64.0
}

pub fn affine(transform: Transform2D) -> Affine2 {
    Affine2::from_cols(vec2(transform.a), vec2(transform.b), vec2(transform.origin))
}

pub fn transform(affine: Affine2) -> Transform2D {
    Transform2D::from_cols(
        vector2(affine.x_axis),
        vector2(affine.y_axis),
        vector2(affine.translation),
    )
}

/// From a control's own space to its viewport's, through any camera or canvas layer.
pub fn to_viewport(control: &Gd<Control>) -> Affine2 {
    affine(control.get_global_transform_with_canvas())
}

/// A control's rectangle in its viewport, grown by `margin`.
pub fn zone(control: &Gd<Control>, margin: f32) -> Option<Zone> {
    Zone::new(
        to_viewport(control),
        Vec2::splat(-margin),
        vec2(control.get_size()) + margin,
    )
}

/// What a control's script says of a point inside its rectangle, if it has `_has_point`.
pub fn passes_has_point(control: &Gd<Control>, local: Vector2) -> bool {
    const HOOK: &str = "_has_point";
    !script::has_hook(control, HOOK)
        || script::call_hook(control, HOOK, &[local.to_variant()], "a bool") == Some(true)
}
