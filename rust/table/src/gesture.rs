//! Tells a tap from a drag, for a mouse and a finger alike.

use glam::Vec2;

use crate::trail::Trail;

/// One pointer, from its press to its release.
#[derive(Clone, Copy, Debug)]
pub struct Press {
    origin: Vec2,
    position: Vec2,
    threshold: f32,
    dragging: bool,
    trail: Trail,
}

/// What a press turned out to be.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Release {
    Tap,
    /// The end of a drag, with the pointer's velocity.
    Drop(Vec2),
}

impl Press {
    /// It becomes a drag once the pointer is further than `threshold` from `position`.
    pub fn new(time: f64, position: Vec2, threshold: f32) -> Self {
        let trail = Trail::new(time, position);
        Self {
            origin: position,
            position,
            threshold,
            dragging: false,
            trail,
        }
    }

    pub fn origin(&self) -> Vec2 {
        self.origin
    }

    pub fn position(&self) -> Vec2 {
        self.position
    }

    /// Follows the pointer, and says whether this motion starts the drag. `frame` is the length
    /// of the last frame.
    pub fn moved(&mut self, time: f64, frame: f64, position: Vec2) -> bool {
        if !position.is_finite() {
            return false;
        }
        self.position = position;
        self.trail.push(time, frame, position);
        let starts = !self.dragging && position.distance(self.origin) > self.threshold;
        self.dragging |= starts;
        starts
    }

    pub fn become_drag(&mut self) {
        self.dragging = true;
    }

    pub fn release(&self, time: f64, frame: f64) -> Release {
        if self.dragging {
            Release::Drop(self.trail.velocity(time, frame))
        } else {
            Release::Tap
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Waits, swipes right at 1000 px/s for 0.2 s, rests, and gives the speed at release.
    fn swipe(fps: f64, wait: f64, rest: f64) -> f32 {
        let frame = 1.0 / fps;
        let mut press = Press::new(0.0, Vec2::ZERO, 8.0);
        let mut time = 0.0;
        while time < 0.2 {
            time += frame;
            for early in [frame / 2.0, 0.0] {
                press.moved(wait + time, frame, Vec2::X * 1000.0 * (time - early) as f32);
            }
        }
        match press.release(wait + time + frame + rest, frame) {
            Release::Drop(velocity) => velocity.x,
            Release::Tap => panic!("a swipe is no tap"),
        }
    }

    #[test]
    fn a_swipe_has_the_same_speed_at_any_frame_rate() {
        for fps in [5.0, 15.0, 60.0, 144.0, 1000.0] {
            for wait in [0.0, 2.0] {
                let speed = swipe(fps, wait, 0.0);
                assert!(
                    (speed - 1000.0).abs() < 10.0,
                    "{fps} fps after {wait} s: {speed}"
                );
            }
        }
    }

    #[test]
    fn holding_still_spends_the_speed() {
        for fps in [15.0, 60.0, 144.0] {
            assert_eq!(swipe(fps, 0.0, 0.15), 0.0);
        }
    }

    #[test]
    fn jitter_is_a_tap_and_a_drag_stays_one() {
        let mut press = Press::new(0.0, Vec2::ZERO, 8.0);
        assert!(!press.moved(0.1, 0.1, Vec2::splat(2.0)));
        assert_eq!(press.release(0.2, 0.1), Release::Tap);
        assert!(press.moved(0.2, 0.1, Vec2::splat(20.0)));
        assert!(!press.moved(0.3, 0.1, Vec2::ZERO));
        assert_ne!(press.release(0.4, 0.1), Release::Tap);
    }
}
