//! Moving the focus with arrow keys or a pad.

use glam::Vec2;

/// The index of the point that a step from `from` along the unit vector `direction` should
/// reach. Points in line are preferred to nearer ones off to the side.
pub fn next_in_direction(
    from: Vec2,
    direction: Vec2,
    points: impl IntoIterator<Item = Vec2>,
) -> Option<usize> {
    let costs = points.into_iter().enumerate().filter_map(|(index, point)| {
        let (ahead, aside) = (
            (point - from).dot(direction),
            (point - from).perp_dot(direction).abs(),
        );
        // A neighbour that is higher only by the arc of a fan is not "above".
        let barely = ahead < 40.0 && aside > ahead;
        (ahead > 1.0 && !barely).then_some((index, ahead + 3.0 * aside))
    });
    costs
        .min_by(|a, b| a.1.total_cmp(&b.1))
        .map(|(index, _)| index)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_fan_is_walked_sideways_and_left_upwards() {
        let points = [
            Vec2::new(30.0, -8.0),
            Vec2::new(60.0, -10.0),
            Vec2::new(90.0, -200.0),
        ];
        assert_eq!(next_in_direction(Vec2::ZERO, Vec2::X, points), Some(0));
        assert_eq!(next_in_direction(Vec2::ZERO, -Vec2::Y, points), Some(2));
        assert_eq!(next_in_direction(Vec2::ZERO, -Vec2::X, points), None);
    }
}
