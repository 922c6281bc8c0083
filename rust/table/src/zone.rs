//! Rectangles under any transform, and how a dragged one meets a drop zone.

use glam::{Affine2, Vec2};

/// A fling reaches zones within this angle of its direction.
const FLING_CONE: f32 = 35.0 * std::f32::consts::PI / 180.0;

/// A rectangle that may be rotated, scaled, skewed or flipped.
#[derive(Clone, Copy, Debug)]
pub struct Zone {
    transform: Affine2,
    inverse: Affine2,
    min: Vec2,
    max: Vec2,
}

/// How a dragged item meets a zone. The greater of two contacts wins the drop.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd)]
pub(crate) struct Contact {
    pub under_pointer: bool,
    /// Under the pointer, the share of the zone that is covered: a small zone on a large
    /// one must be able to win.
    share: f32,
    /// In whole square pixels, so that rounding noise does not break ties.
    pub overlap: f32,
}

impl Contact {
    /// The same overlap, where the pointer is on a part of the zone that is not drawn.
    pub fn beside_pointer(self) -> Self {
        Self {
            under_pointer: false,
            share: 0.0,
            ..self
        }
    }
}

impl Zone {
    /// The rectangle from `min` to `max` under `transform`, or `None` if it has no area.
    pub fn new(transform: Affine2, min: Vec2, max: Vec2) -> Option<Self> {
        let zone = Self {
            transform,
            inverse: crate::inverse(transform)?,
            min,
            max,
        };
        ((max - min).is_finite() && max.cmpgt(min).all()).then_some(zone)
    }

    pub fn centre(&self) -> Vec2 {
        self.transform.transform_point2(self.min.midpoint(self.max))
    }

    /// Maps a point into the zone's own space.
    pub fn to_local(&self, point: Vec2) -> Vec2 {
        self.inverse.transform_point2(point)
    }

    /// Maps a point out of it.
    pub fn to_viewport(&self, point: Vec2) -> Vec2 {
        self.transform.transform_point2(point)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let local = self.to_local(point);
        local.cmpge(self.min).all() && local.cmple(self.max).all()
    }

    fn corners(&self) -> [Vec2; 4] {
        let (min, max) = (self.min, self.max);
        [min, Vec2::new(max.x, min.y), max, Vec2::new(min.x, max.y)]
            .map(|corner| self.transform.transform_point2(corner))
    }

    pub fn outline(&self) -> Vec<Vec2> {
        self.corners().to_vec()
    }

    /// The part of a convex polygon that lies in it, in its own space.
    fn cut_locally(&self, polygon: &[Vec2]) -> Vec<Vec2> {
        let mut polygon: Vec<Vec2> = polygon.iter().map(|&at| self.to_local(at)).collect();
        for axis in [Vec2::X, Vec2::Y] {
            polygon = clip(&polygon, |point| (point - self.min).dot(axis));
            polygon = clip(&polygon, |point| (self.max - point).dot(axis));
        }
        polygon
    }

    /// The part of a convex polygon that lies in it.
    pub(crate) fn cut(&self, polygon: &[Vec2]) -> Vec<Vec2> {
        let part = self.cut_locally(polygon).into_iter();
        part.map(|at| self.to_viewport(at)).collect()
    }

    /// The area that the two share.
    fn overlap(&self, other: &Self) -> f32 {
        let polygon = self.cut_locally(&other.corners());
        let twice: f32 = edges(&polygon).map(|(from, to)| from.perp_dot(to)).sum();
        (twice / 2.0 * self.transform.matrix2.determinant()).abs()
    }

    /// How `item`, held at `pointer`, meets this zone, if it does. Its corners and centre would
    /// miss a zone that is thinner or smaller than the item, so true overlap counts too.
    pub(crate) fn contact(&self, item: Option<&Self>, pointer: Vec2) -> Option<Contact> {
        let under_pointer = self.contains(pointer);
        let overlap = item.map_or(0.0, |item| self.overlap(item).round());
        let probed = item.is_some_and(|item| {
            self.contains(item.centre()) || item.corners().iter().any(|&at| self.contains(at))
        });
        let area = (self.max - self.min).element_product() * self.transform.matrix2.determinant();
        let share = if under_pointer {
            overlap.max(1.0) / area.abs()
        } else {
            0.0
        };
        (under_pointer || probed || overlap > 0.0).then_some(Contact {
            under_pointer,
            share,
            overlap,
        })
    }

    /// How far away the zone is, if something flung from `from` is heading for it.
    pub fn fling_distance(&self, from: Vec2, velocity: Vec2) -> Option<f32> {
        let nearest = self
            .transform
            .transform_point2(self.to_local(from).clamp(self.min, self.max));
        let heading = velocity.try_normalize()?;
        [nearest, self.centre()]
            .iter()
            .filter_map(|&point| (point - from).try_normalize())
            .any(|direction| direction.dot(heading) >= FLING_CONE.cos())
            .then(|| from.distance(nearest))
    }
}

fn edges(polygon: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> {
    polygon
        .iter()
        .copied()
        .zip(polygon.iter().copied().cycle().skip(1))
}

/// The part of a convex polygon where `depth` is not negative.
fn clip(polygon: &[Vec2], depth: impl Fn(Vec2) -> f32) -> Vec<Vec2> {
    let mut kept = Vec::with_capacity(polygon.len() + 1);
    for (from, to) in edges(polygon) {
        let (near, far) = (depth(from), depth(to));
        if near >= 0.0 {
            kept.push(from);
        }
        if (near >= 0.0) != (far >= 0.0) {
            kept.push(from.lerp(to, near / (near - far)));
        }
    }
    kept
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    fn zone(centre: Vec2, size: Vec2, angle: f32, scale: Vec2) -> Zone {
        let transform = Affine2::from_scale_angle_translation(scale, angle, centre);
        Zone::new(transform, -size / 2.0, size / 2.0).unwrap()
    }

    fn card(x: f32, y: f32) -> Zone {
        zone(Vec2::new(x, y), Vec2::new(100.0, 140.0), 0.0, Vec2::ONE)
    }

    #[test]
    fn a_thin_zone_between_the_probes_is_met() {
        let thin = zone(Vec2::X * 25.0, Vec2::new(4.0, 400.0), 0.0, Vec2::ONE);
        let contact = thin.contact(Some(&card(0.0, 0.0)), Vec2::ZERO).unwrap();
        assert_eq!((contact.under_pointer, contact.overlap), (false, 560.0));
    }

    #[test]
    fn the_corner_of_a_rotated_zones_bounding_box_is_not_met() {
        let diamond = zone(
            Vec2::ZERO,
            Vec2::splat(300.0),
            45f32.to_radians(),
            Vec2::ONE,
        );
        assert_eq!(
            diamond.contact(Some(&card(190.0, 190.0)), Vec2::splat(190.0)),
            None
        );
    }

    #[test]
    fn the_pointer_outranks_overlap_and_a_small_zone_a_mat() {
        let meet = |zone: Zone| zone.contact(Some(&card(0.0, 0.0)), Vec2::X * 45.0);
        assert!(meet(card(90.0, 0.0)) > meet(card(-10.0, 0.0)));
        assert!(meet(card(90.0, 0.0)) > meet(zone(Vec2::ZERO, Vec2::splat(900.0), 0.0, Vec2::ONE)));
    }

    #[test]
    fn a_flat_zone_is_none() {
        assert!(Zone::new(Affine2::from_scale(Vec2::X), Vec2::ZERO, Vec2::ONE).is_none());
        assert!(Zone::new(Affine2::IDENTITY, Vec2::ZERO, Vec2::Y).is_none());
    }

    #[test]
    fn a_fling_has_a_cone() {
        let far = card(1000.0, 0.0);
        let at =
            |degrees: f32| far.fling_distance(Vec2::ZERO, Vec2::from_angle(degrees.to_radians()));
        assert_eq!((at(30.0), at(-40.0), at(180.0)), (Some(950.0), None, None));
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn overlap_is_mutual_and_bounded(
            x in -200f32..200.0, angle in -4f32..4.0, stretch in 0.2f32..3.0, flip: bool,
        ) {
            let scale = Vec2::new(if flip { -stretch } else { stretch }, 1.0);
            let (pool, card) = (zone(Vec2::ZERO, Vec2::splat(150.0), angle, scale), card(x, 30.0));
            prop_assert!((pool.overlap(&card) - card.overlap(&pool)).abs() < 1.0);
            prop_assert!(pool.overlap(&card) < 14001.0);
        }
    }
}
