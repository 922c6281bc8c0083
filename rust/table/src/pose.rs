//! Where an item lies, and how it follows a target.

use std::f32::consts::{PI, TAU};

use glam::{Affine2, Vec2};

/// Following never quite arrives, so it snaps from this close.
const SNAP_DISTANCE: f32 = 0.3;
const SNAP_FRACTION: f32 = 0.004;
/// The share of the lag behind the target that shows as tilt.
const TILT_PER_LAG: f32 = 0.3;

/// An item's centre, rotation and scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Pose {
    pub centre: Vec2,
    pub rotation: f32,
    pub scale: Vec2,
}

impl Pose {
    /// The pose that changes nothing in [`Pose::then`].
    pub const NONE: Self = Self::at(Vec2::ZERO);

    /// Upright and unscaled.
    pub const fn at(centre: Vec2) -> Self {
        Self {
            centre,
            rotation: 0.0,
            scale: Vec2::ONE,
        }
    }

    /// The nearest pose to a transform about the item's centre; skew is dropped.
    pub fn from_affine(affine: Affine2) -> Self {
        let (x_axis, y_axis) = (affine.matrix2.x_axis, affine.matrix2.y_axis);
        let mirror = affine.matrix2.determinant().signum();
        Self {
            centre: affine.translation,
            rotation: (-y_axis.x).atan2(y_axis.y),
            scale: Vec2::new(x_axis.length() * mirror, y_axis.length()),
        }
    }

    /// Maps points measured from the item's centre.
    pub fn to_affine(self) -> Affine2 {
        Affine2::from_scale_angle_translation(self.scale, self.rotation, self.centre)
    }

    /// With `inner`, which is measured in this one's own space, on top.
    pub fn then(self, inner: Self) -> Self {
        if inner == Self::NONE {
            return self;
        }
        Self {
            centre: self.to_affine().transform_point2(inner.centre),
            rotation: self.rotation + inner.rotation,
            scale: self.scale * inner.scale,
        }
    }

    /// Takes back [`Pose::then`].
    pub fn without(self, inner: Self) -> Self {
        let outer = Self {
            centre: self.centre,
            rotation: self.rotation - inner.rotation,
            scale: self.scale / inner.scale,
        };
        Self {
            centre: outer.to_affine().transform_point2(-inner.centre),
            ..outer
        }
    }

    /// Turned about the origin.
    pub fn turned(self, angle: f32) -> Self {
        Self {
            rotation: angle,
            ..Self::NONE
        }
        .then(self)
    }

    pub fn is_finite(self) -> bool {
        self.centre.is_finite() && self.rotation.is_finite() && self.scale.is_finite()
    }

    /// Whether the two look the same.
    pub fn is_near(self, other: Self) -> bool {
        self.centre.distance_squared(other.centre) < SNAP_DISTANCE * SNAP_DISTANCE
            && turn(self.rotation, other.rotation).abs() < SNAP_FRACTION
            && self.scale.abs_diff_eq(other.scale, SNAP_FRACTION)
    }

    /// The pose that lies the share `blend` of the way to `target`.
    pub fn towards(self, target: Self, blend: f32) -> Self {
        Self {
            centre: self.centre + (target.centre - self.centre) * blend,
            rotation: self.rotation + turn(self.rotation, target.rotation) * blend,
            scale: self.scale + (target.scale - self.scale) * blend,
        }
    }

    /// Covers the share `blend` of the way to `target`, and says whether it has arrived.
    pub fn approach(&mut self, target: Self, blend: f32) -> bool {
        let next = self.towards(target, blend);
        // Far from the origin a step can be too small for a float to hold.
        let stalled = blend > 0.01 && next == *self;
        let arrived = stalled || next.is_near(target) || !next.is_finite();
        *self = if arrived { target } else { next };
        arrived
    }
}

/// `None` for a transform that flattens everything, as a zero scale does.
pub fn inverse(affine: Affine2) -> Option<Affine2> {
    (affine.is_finite() && affine.matrix2.determinant().abs() > 1e-9).then(|| affine.inverse())
}

/// The shorter way round from one angle to another.
fn turn(from: f32, to: f32) -> f32 {
    let turn = to - from;
    if turn.abs() <= PI {
        turn
    } else {
        (turn + PI).rem_euclid(TAU) - PI
    }
}

/// The share of the remaining way to cover in `delta`. The path is the same at any frame rate.
pub fn blend(rate: f32, delta: f32) -> f32 {
    1.0 - (-rate * delta).exp()
}

/// [`Pose::approach`] for a single value of about unit size.
pub fn ease(value: f32, target: f32, blend: f32) -> f32 {
    let next = value + (target - value) * blend;
    if (target - next).abs() < 0.01 {
        target
    } else {
        next
    }
}

/// How far the top edge of an item at `pose` leads its bottom edge, in the item's own space.
pub fn tilt(pose: Pose, target: Vec2, limit: f32) -> Vec2 {
    let lag = Vec2::from_angle(-pose.rotation).rotate(target - pose.centre) / pose.scale;
    let limit = Vec2::splat(limit.max(0.0));
    if lag.is_finite() {
        (lag * TILT_PER_LAG).clamp(-limit, limit)
    } else {
        Vec2::ZERO
    }
}

/// The shader's `VERTEX += tilt * (0.5 - v)` as a transform about the item's centre.
pub fn shear(tilt: Vec2, height: f32) -> Affine2 {
    Affine2::from_cols(Vec2::X, Vec2::Y - tilt / height.max(1.0), Vec2::ZERO)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_path_is_the_same_at_any_frame_rate() {
        for fps in [5, 15, 60, 145] {
            let mut pose = Pose::at(Vec2::ZERO);
            for _ in 0..fps / 5 {
                pose.approach(Pose::at(Vec2::X * 1000.0), blend(13.4, 1.0 / fps as f32));
            }
            assert!((pose.centre.x - 931.4).abs() < 0.2, "{fps} fps: {pose:?}");
        }
    }

    #[test]
    fn it_turns_the_short_way() {
        let mut pose = Pose {
            rotation: 3.0,
            ..Pose::at(Vec2::ZERO)
        };
        pose.approach(
            Pose {
                rotation: -3.0,
                ..pose
            },
            0.25,
        );
        assert!(pose.rotation > 3.0);
    }

    #[test]
    fn it_arrives_from_anywhere() {
        for start in [f32::NAN, f32::INFINITY, 1e9] {
            let (mut pose, target) = (Pose::at(Vec2::splat(start)), Pose::at(Vec2::splat(3e8)));
            assert!((0..500).any(|_| pose.approach(target, 0.2)));
            assert_eq!(pose, target);
        }
    }

    #[test]
    fn a_mirrored_transform_survives_the_round_trip() {
        let affine = Affine2::from_scale_angle_translation(Vec2::new(2.0, -0.5), 0.7, Vec2::ONE);
        assert!(
            Pose::from_affine(affine)
                .to_affine()
                .abs_diff_eq(affine, 1e-5)
        );
    }

    #[test]
    fn an_inner_pose_is_in_the_outer_ones_space_and_comes_off_again() {
        let outer = Pose {
            centre: Vec2::X * 100.0,
            rotation: PI / 2.0,
            scale: Vec2::splat(2.0),
        };
        let inner = Pose {
            centre: Vec2::NEG_Y * 10.0,
            rotation: 0.5,
            scale: Vec2::new(1.5, 0.5),
        };
        assert!(outer.then(inner).centre.abs_diff_eq(Vec2::X * 120.0, 1e-3));
        assert!(outer.then(inner).without(inner).is_near(outer));
    }

    #[test]
    fn tilt_is_limited_and_in_the_items_own_space() {
        let upright = Pose::at(Vec2::ZERO);
        assert_eq!(
            tilt(upright, Vec2::new(10.0, -900.0), 25.0),
            Vec2::new(3.0, -25.0)
        );
        assert!(
            tilt(
                Pose {
                    rotation: PI,
                    ..upright
                },
                Vec2::X * 10.0,
                25.0
            )
            .x < -2.9
        );
        let top = shear(Vec2::X * 20.0, 140.0).transform_point2(Vec2::Y * -70.0);
        assert!(top.abs_diff_eq(Vec2::new(10.0, -70.0), 1e-4));
    }
}
