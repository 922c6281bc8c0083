//! Where the items of a fan, a stack and a lattice lie, measured from the pool's centre.

use glam::Vec2;

use crate::Pose;

/// Items side by side, bent by two curves.
#[derive(Clone, Copy, Debug)]
pub struct Fan {
    /// The room between the centres of the first and the last item.
    pub room: f32,
    pub max_spacing: f32,
    /// Seen from across the table: the order, the arc and the lean are all turned round.
    pub mirrored: bool,
    /// A fan that does not fill its room follows only the middle of its curves.
    pub is_proportional: bool,
}

impl Fan {
    /// `curves` gives the height and the rotation at a ratio from 0 to 1 along the fan.
    pub fn pose(&self, index: usize, count: usize, curves: impl Fn(f32) -> (f32, f32)) -> Pose {
        let gaps = count.saturating_sub(1) as f32;
        let ratio = if count > 1 { index as f32 / gaps } else { 0.5 };
        let width = (gaps * self.max_spacing).min(self.room).max(0.0);
        let (height, rotation) = curves(match self.is_proportional {
            true => 0.5 + (ratio - 0.5) * width / self.room.max(1.0),
            false => ratio,
        });
        let centre = Vec2::new((ratio - 0.5) * width, -height);
        Pose {
            rotation,
            ..Pose::at(if self.mirrored { -centre } else { centre })
        }
    }

    /// The same with no corner of an `item` outside `bounds`. The fan closes up to make room for
    /// the lean of its ends, and flattens where it is too tall.
    pub fn pose_within(
        &self,
        (index, count): (usize, usize),
        (item, bounds): (Vec2, Vec2),
        curves: impl Fn(f32) -> (f32, f32),
    ) -> Pose {
        // Leaning by `angle` makes an item `diagonal * sin(angle + upright)` across.
        let most = |room: f32, upright: f32| match room < item.length() {
            true => ((room / item.length()).asin() - upright).max(0.0),
            false => std::f32::consts::PI,
        };
        let most = most(bounds.y, item.y.atan2(item.x)).min(most(bounds.x, item.x.atan2(item.y)));
        let curves = |ratio| {
            let (height, rotation) = curves(ratio);
            (height, rotation.min(most).max(-most))
        };
        let slack = |rotation: f32| {
            let turn = Vec2::from_angle(rotation).abs();
            (bounds - Vec2::new(item.dot(turn), item.dot(Vec2::new(turn.y, turn.x))))
                .max(Vec2::ZERO)
        };
        let room = slack(curves(0.0).1).x.min(slack(curves(1.0).1).x);
        let mut pose = Self { room, ..*self }.pose(index, count, curves);
        let reach = slack(pose.rotation) / 2.0;
        pose.centre = pose.centre.min(reach).max(-reach);
        pose
    }
}

/// Items on top of one another.
#[derive(Clone, Copy, Debug)]
pub struct Stack {
    /// From each item to the next.
    pub offset: Vec2,
    /// The furthest that the top may lie from the bottom; 0 for no limit.
    pub max_spread: f32,
    /// The most that an item strays, in pixels and in degrees.
    pub jitter: f32,
}

/// How much of an item in a stack needs drawing.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Depth {
    Open,
    /// Only its edge shows. It casts no shadow, or the stack's would add up to black.
    Edge,
    Buried,
}

impl Stack {
    /// So many at the top are always drawn: one may be lifted off while another is arriving.
    const OPEN: usize = 3;
    /// About so many edges stand for all the rest.
    const EDGES: usize = 8;

    /// Whether so little shows of the lower items that they cannot be told apart.
    pub fn is_tight(&self) -> bool {
        self.offset.length() < 4.0
    }

    /// `seed` belongs to the item, so that its jitter does not change as others come and go.
    pub fn pose(&self, index: usize, count: usize, seed: u64) -> Pose {
        let mut step = self.offset;
        if self.max_spread > 0.0 && count > 1 {
            step = step.clamp_length_max(self.max_spread / (count - 1) as f32);
        }
        let bits = (seed ^ (seed >> 24)).wrapping_mul(0x9E37_79B9_7F4A_7C15);
        let bits = (bits ^ (bits >> 29)).wrapping_mul(0xBF58_476D_1CE4_E5B9);
        let stray = |shift: u32| (f32::from((bits >> shift) as u16) / 32767.5 - 1.0) * self.jitter;
        let centre = step * index as f32 + Vec2::new(stray(16), stray(32));
        Pose {
            rotation: stray(48).to_radians(),
            ..Pose::at(centre)
        }
    }

    pub fn depth(&self, index: usize, count: usize) -> Depth {
        // A power of two, so that the edges drawn seldom change as the stack grows. A tall
        // stack draws more of them, so that it has no holes.
        let widest = (32.0 / self.offset.length().max(0.01)) as usize;
        let stride = (count / Self::EDGES).min(widest).next_power_of_two();
        if !self.is_tight() || index == 0 || index + 2 >= count {
            Depth::Open
        } else if index + Self::OPEN >= count || index.is_multiple_of(stride) {
            Depth::Edge
        } else {
            Depth::Buried
        }
    }
}

/// Rows and columns of equal cells.
#[derive(Clone, Copy, Debug)]
pub struct Lattice {
    pub rows: usize,
    pub columns: usize,
    pub cell: Vec2,
    /// The gap between cells.
    pub spacing: Vec2,
}

impl Lattice {
    pub fn size(&self) -> Vec2 {
        Vec2::new(self.columns as f32, self.rows as f32) * (self.cell + self.spacing) - self.spacing
    }

    /// Slots count along each row in turn.
    pub fn pose(&self, slot: usize) -> Pose {
        let columns = self.columns.max(1);
        let place = Vec2::new((slot % columns) as f32, (slot / columns) as f32);
        Pose::at(place * (self.cell + self.spacing) + (self.cell - self.size()) / 2.0)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const FAN: Fan = Fan {
        room: 300.0,
        max_spacing: 60.0,
        mirrored: false,
        is_proportional: false,
    };
    const STACK: Stack = Stack {
        offset: Vec2::new(0.0, -0.25),
        max_spread: 0.0,
        jitter: 0.0,
    };

    fn arc(ratio: f32) -> (f32, f32) {
        (80.0 * ratio * (1.0 - ratio), ratio - 0.5)
    }

    #[test]
    fn a_fan_keeps_its_spacing_until_it_must_squeeze() {
        assert_eq!(FAN.pose(0, 1, arc), Pose::at(Vec2::new(0.0, -20.0)));
        assert_eq!(FAN.pose(2, 3, arc).centre.x, 60.0);
        assert_eq!(FAN.pose(99, 100, arc).centre.x, 150.0);
    }

    #[test]
    fn a_fan_can_be_kept_within_bounds() {
        let item = Vec2::new(100.0, 140.0);
        for bounds in [Vec2::new(360.0, 160.0), Vec2::new(360.0, 300.0), item] {
            for index in 0..13 {
                let pose = FAN.pose_within((index, 13), (item, bounds), arc);
                for corner in [
                    item,
                    -item,
                    item * Vec2::new(1.0, -1.0),
                    item * Vec2::new(-1.0, 1.0),
                ] {
                    let at = pose.to_affine().transform_point2(corner / 2.0);
                    assert!(
                        at.abs().cmple(bounds / 2.0 + 0.01).all(),
                        "{at} in {bounds}"
                    );
                }
            }
        }
        let roomy = FAN.pose_within((1, 3), (item, Vec2::splat(900.0)), arc);
        assert_eq!(roomy, FAN.pose(1, 3, arc));
    }

    #[test]
    fn a_proportional_fan_leans_by_its_width() {
        let fan = Fan {
            is_proportional: true,
            ..FAN
        };
        assert!((fan.pose(1, 2, arc).rotation - 0.1).abs() < 1e-6);
        assert_eq!(fan.pose(12, 13, arc), FAN.pose(12, 13, arc));
    }

    #[test]
    fn a_mirrored_fan_opens_downwards() {
        let far = Fan {
            mirrored: true,
            ..FAN
        };
        let (near_left, far_left) = (FAN.pose(1, 5, arc), far.pose(3, 5, arc));
        assert_eq!(far_left.centre, near_left.centre * Vec2::new(1.0, -1.0));
        assert_eq!(far_left.rotation, -near_left.rotation);
    }

    #[test]
    fn jitter_is_bounded_and_belongs_to_the_item() {
        let stack = Stack {
            offset: Vec2::ZERO,
            jitter: 5.0,
            ..STACK
        };
        for seed in 0..100 {
            let pose = stack.pose(0, 1, seed);
            assert_eq!(pose, stack.pose(7, 9, seed));
            assert_ne!(pose, stack.pose(0, 1, seed + 1));
            assert!(pose.centre.abs().max_element() <= 5.0);
        }
    }

    #[test]
    fn a_long_stack_closes_up_to_its_spread() {
        let stack = Stack {
            offset: Vec2::Y * 30.0,
            max_spread: 200.0,
            ..STACK
        };
        assert_eq!(stack.pose(2, 3, 0).centre.y, 60.0);
        assert_eq!(stack.pose(20, 21, 0).centre.y, 200.0);
    }

    #[test]
    fn only_a_tight_stack_buries() {
        let drawn = |stack: Stack| {
            (0..500)
                .filter(|&i| stack.depth(i, 500) != Depth::Buried)
                .count()
        };
        assert!(drawn(STACK) <= 12);
        assert_eq!(
            drawn(Stack {
                offset: Vec2::Y * 20.0,
                ..STACK
            }),
            500
        );
    }

    #[test]
    fn a_lattice_is_centred() {
        let lattice = Lattice {
            rows: 2,
            columns: 3,
            cell: Vec2::splat(100.0),
            spacing: Vec2::splat(10.0),
        };
        assert_eq!(lattice.size(), Vec2::new(320.0, 210.0));
        assert_eq!(lattice.pose(5).centre, Vec2::new(110.0, 55.0));
    }
}
