//! A pointer's recent positions, for its speed.

use glam::Vec2;

/// The speed is taken over about this long.
const SPAN: f64 = 0.05;
/// Samples closer together than this are merged, so the ring covers `SPAN` at any frame rate.
const RESOLUTION: f64 = 0.008;
/// A pointer that has not moved for this long is at rest.
const STILL: f64 = 0.09;
const SAMPLES: usize = 10;

/// A ring of timestamped positions. Times are those of frames, because events carry none.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Trail {
    ring: [(f64, Vec2); SAMPLES],
    newest: usize,
}

impl Trail {
    pub fn new(time: f64, position: Vec2) -> Self {
        Self {
            ring: [(time, position); SAMPLES],
            newest: 0,
        }
    }

    fn back(&self, steps: usize) -> (f64, Vec2) {
        self.ring[(self.newest + SAMPLES - steps) % SAMPLES]
    }

    fn append(&mut self, sample: (f64, Vec2)) {
        self.newest = (self.newest + 1) % SAMPLES;
        self.ring[self.newest] = sample;
    }

    /// Notes a position reported at `time`, at the end of a frame that took `frame`.
    pub fn push(&mut self, time: f64, frame: f64, position: Vec2) {
        let (last_time, last_position) = self.back(0);
        if position == last_position {
            return;
        }
        if time - last_time > frame + SPAN {
            // It lay still until this frame.
            *self = Self::new(time - frame, last_position);
        }
        let (last_time, before) = (self.back(0).0, self.back(1).0);
        if last_time > before && (time == last_time || last_time - before < RESOLUTION) {
            self.ring[self.newest] = (time, position);
        } else {
            self.append((time, position));
        }
    }

    /// Pixels a second at `time`.
    pub fn velocity(&self, time: f64, frame: f64) -> Vec2 {
        let (end_time, end) = self.back(0);
        if time - end_time > STILL.max(frame * 1.5) {
            return Vec2::ZERO;
        }
        let (start_time, start) = (1..SAMPLES)
            .map(|steps| self.back(steps))
            .find(|(start_time, _)| end_time - start_time >= SPAN - 1e-4)
            .unwrap_or(self.back(SAMPLES - 1));
        (end - start) / (end_time - start_time).max(frame).max(1e-3) as f32
    }
}
