//! What keeps a large hand readable: more rows, and neighbours that make way.

use glam::Vec2;

use crate::Pose;

/// A hand that wraps. Later rows lie lower, over the earlier ones.
#[derive(Clone, Copy, Debug)]
pub struct Rows {
    pub most: usize,
    /// Another row is begun where items would lie closer than this.
    pub least_spacing: f32,
    pub item: Vec2,
    pub bounds: Vec2,
}

/// Where an item comes in [`Rows`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct InRow {
    pub index: usize,
    pub count: usize,
    /// From the hand's centre down to the row's.
    pub drop: f32,
    /// The room that the row has to itself.
    pub bounds: Vec2,
}

impl Rows {
    /// How many rows so many items take.
    pub fn needed(&self, count: usize) -> usize {
        let room = (self.bounds.x - self.item.x).max(0.0);
        let fitting = ((room / self.least_spacing.max(1.0)) as usize).saturating_add(1);
        count.div_ceil(fitting).min(self.most).max(1)
    }

    pub fn place(&self, index: usize, count: usize) -> InRow {
        let rows = self.needed(count);
        // The first rows take the items that are left over.
        let (short, extra) = (count / rows, count % rows);
        let (row, index, count) = match index.checked_sub(extra * (short + 1)) {
            None => (index / (short + 1), index % (short + 1), short + 1),
            Some(rest) => (extra + rest / short.max(1), rest % short.max(1), short),
        };
        let gaps = (rows - 1) as f32;
        let pitch = ((self.bounds.y - self.item.y) / gaps.max(1.0))
            .min(0.55 * self.item.y)
            .max(0.3 * self.item.y);
        InRow {
            index,
            count,
            drop: (row as f32 - gaps / 2.0) * pitch,
            bounds: self.bounds - Vec2::Y * pitch * gaps,
        }
    }
}

/// Moves the neighbours of `poses[front]` aside, until the nearest shows as much beside it as it
/// did before. Those further off close up, so that the row gets little longer.
///
/// `item` is the size of each, `growth` how much larger the front one is drawn, and `share` how
/// much of the way they go.
pub fn make_way(poses: &mut [Pose], front: usize, item: Vec2, growth: f32, share: f32) {
    let Some(&middle) = poses.get(front) else {
        return;
    };
    // A step that is no shorter than this leads to another row.
    let is_near = |step: Vec2| step.length() < item.max_element() * growth;
    let (before, after) = poses.split_at_mut(front);
    let sides: [(Vec<&mut Pose>, bool); 2] = [
        (before.iter_mut().rev().collect(), false),
        (after.iter_mut().skip(1).collect(), true),
    ];
    for (side, lies_on_top) in sides {
        let step = side.first().map(|next| next.centre - middle.centre);
        let Some(way) = step.filter(|&it| is_near(it)).and_then(Vec2::try_normalize) else {
            continue;
        };
        // Along the item's own width or height, and not up the slope of a fan.
        let local = Vec2::from_angle(-middle.rotation).rotate(way).abs();
        let width = if local.x > local.y { item.x } else { item.y };
        let way = match way.x.abs() > way.y.abs() {
            true => Vec2::X * way.x.signum(),
            false => Vec2::Y * way.y.signum(),
        };
        let spacing = step.map_or(0.0, |step| step.dot(way));
        let clear = width * (1.0 + growth) / 2.0 - spacing;
        let mut shift = share
            * match lies_on_top {
                true => clear,
                false => clear.min(width * (growth - 1.0) / 2.0 + 0.1 * width),
            };
        let mut last = middle.centre;
        for (index, pose) in side.into_iter().enumerate() {
            let step = pose.centre - std::mem::replace(&mut last, pose.centre);
            shift -= if index > 0 { 0.3 * step.dot(way) } else { 0.0 };
            if shift <= 0.0 || step.dot(way) <= 0.0 {
                break;
            }
            pose.centre += way * shift;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CARD: Vec2 = Vec2::new(100.0, 140.0);

    #[test]
    fn rows_are_even_and_come_only_when_needed() {
        let rows = Rows {
            most: 3,
            least_spacing: 40.0,
            item: CARD,
            bounds: Vec2::new(340.0, 220.0),
        };
        assert_eq!(
            [0, 7, 8, 14, 15, 99].map(|n| rows.needed(n)),
            [1, 1, 2, 2, 3, 3]
        );
        let place = |index| rows.place(index, 13);
        assert_eq!(
            (place(6).index, place(6).count, place(6).drop),
            (6, 7, -38.5)
        );
        assert_eq!(
            (place(7).index, place(7).count, place(7).drop),
            (0, 6, 38.5)
        );
        assert_eq!(rows.place(2, 3).bounds, rows.bounds);
    }

    #[test]
    fn neighbours_clear_the_front_one_and_keep_their_order() {
        for front in 0..13 {
            let rest: Vec<_> = (0..13)
                .map(|n| Pose::at(Vec2::X * 30.0 * n as f32))
                .collect();
            let mut poses = rest.clone();
            make_way(&mut poses, front, CARD, 1.3, 1.0);
            assert_eq!(poses[front], rest[front]);
            assert!(
                poses
                    .windows(2)
                    .all(|it| it[1].centre.x - it[0].centre.x > 20.0)
            );
            if let Some(next) = poses.get(front + 1) {
                assert!((next.centre.x - poses[front].centre.x - 115.0).abs() < 0.01);
            }
        }
    }

    #[test]
    fn another_row_stays_put() {
        let at = |n: usize| Pose::at(Vec2::new(40.0 * (n % 3) as f32, 60.0 * (n / 3) as f32));
        let mut poses: Vec<_> = (0..6).map(at).collect();
        make_way(&mut poses, 1, CARD, 1.2, 1.0);
        assert_ne!(poses[2], at(2));
        assert_eq!(poses[3..], [3, 4, 5].map(at));
    }
}
