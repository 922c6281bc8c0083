//! Moves an item towards its place. The animator runs this, and only for items that are awake.

use std::cell::Cell;

use baize_table::{Pose, blend, tilt};
use glam::{Affine2, Vec2};
use godot::builtin::Side;
use godot::prelude::*;

use super::{DEFAULT_SIZE, ItemRef, Report, State};
use crate::geometry::{affine, exact, vec2, vector2};

/// This close to its place, an arriving item sinks in among its neighbours.
const LANDING: f32 = 6.0;
/// A scale of 0 could not be taken out of the node's again.
const LEAST_SCALE: f32 = 0.001;
/// Lifting and enlarging follow at this rate, whatever the item's own.
const LIFT_RATE: f32 = 20.0;

/// One frame of motion.
pub(super) struct Tick {
    pub delta: f32,
    /// Reduced motion: everything arrives at once.
    pub instant: bool,
}

pub(super) struct Motion {
    /// The node's transform as last read or written, less the item's own pose.
    pub pose: Cell<Pose>,
    own: Cell<Pose>,
    /// Its size before a pool gave it another.
    own_size: Cell<Option<Vec2>>,
    /// Where it belongs.
    home: Cell<Pose>,
    /// Where the player has it.
    carry: Cell<Option<Pose>>,
    pub tilt: Cell<Vec2>,
    /// Seconds before it sets off.
    pub delay: Cell<f32>,
    /// It owes a `settled`.
    travelling: Cell<bool>,
    /// It is between two pools, and drawn above both.
    pub crossing: Cell<bool>,
    /// It comes from nowhere, so it appears in its place.
    unplaced: Cell<bool>,
    /// Its pool is to hear when it gets there.
    arriving: Cell<bool>,
    /// It is in an animator's loop.
    awake: Cell<bool>,
}

impl Default for Motion {
    fn default() -> Self {
        Self {
            pose: Cell::new(Pose::at(DEFAULT_SIZE / 2.0)),
            own: Cell::new(Pose::NONE),
            own_size: Cell::default(),
            home: Cell::new(Pose::at(Vec2::ZERO)),
            carry: Cell::default(),
            tilt: Cell::default(),
            delay: Cell::default(),
            travelling: Cell::default(),
            crossing: Cell::default(),
            unplaced: Cell::default(),
            arriving: Cell::default(),
            awake: Cell::default(),
        }
    }
}

impl ItemRef {
    /// Reads the pose from the node, which a script may have moved.
    pub fn read_pose(&self) -> Pose {
        let known = self.motion.pose.get();
        let expected =
            known.then(self.own_pose()).to_affine() * Affine2::from_translation(self.size() / -2.0);
        let found = affine(self.node.get_transform());
        if found.matrix2.abs_diff_eq(expected.matrix2, 1e-5)
            && found.translation.abs_diff_eq(expected.translation, 0.02)
        {
            return known;
        }
        let pose = Pose {
            centre: vec2(self.node.get_position()) + self.size() / 2.0,
            rotation: self.node.get_rotation(),
            scale: vec2(self.node.get_scale()),
        };
        let pose = pose.without(self.own_pose());
        if !pose.is_finite() {
            self.recover();
            return known;
        }
        self.motion.pose.set(pose);
        pose
    }

    /// Puts the node back as it last was, after a script gave it a NaN or an infinity.
    pub(super) fn recover(&self) {
        if !self.node.get_parent_area_size().is_finite() {
            // The parent's NaN is in every child, and passes with it.
            return;
        }
        let name = self.describe();
        godot_warn!(
            "{name} was given a position, rotation or scale that is not finite; it stays as it was."
        );
        let (pose, mut node) = (self.motion.pose.get().then(self.own_pose()), self.node());
        let outer = self.measuring.replace(true);
        // A control keeps its edges, and works its position and size out from them.
        for side in [Side::LEFT, Side::TOP, Side::RIGHT, Side::BOTTOM] {
            node.set_offset(side, 0.0);
        }
        node.set_size(vector2(self.size()));
        node.set_position(vector2(exact(pose.centre - self.size() / 2.0)));
        node.set_pivot_offset(vector2(self.size() / 2.0));
        node.set_rotation(pose.rotation);
        node.set_scale(vector2(pose.scale));
        self.measuring.set(outer);
    }

    pub fn own_pose(&self) -> Pose {
        self.motion.own.get()
    }

    pub(super) fn update_own_pose(&self) {
        let at_least = |scale: f32| scale.abs().max(LEAST_SCALE).copysign(scale);
        let own = Pose {
            centre: vec2(self.pose_offset.get()),
            rotation: self.pose_rotation.get(),
            scale: vec2(self.pose_scale.get()).map(at_least),
        };
        self.write(self.read_pose(), own);
        if self.is_alive() && self.is_lifted() {
            self.wake();
        }
    }

    fn write_pose(&self, pose: Pose) {
        self.write(pose, self.own_pose());
    }

    fn write(&self, laid_out: Pose, own: Pose) {
        let pose = laid_out.then(own);
        let corner = exact(pose.centre - self.size() / 2.0);
        if !(pose.is_finite() && corner.is_finite()) {
            return;
        }
        let old = (self.motion.pose.replace(laid_out)).then(self.motion.own.replace(own));
        let mut node = self.node();
        // Each of these two has the node drawn again.
        if pose.rotation != old.rotation {
            node.set_rotation(pose.rotation);
        }
        if pose.scale != old.scale {
            node.set_scale(vector2(pose.scale));
        }
        if pose.centre != old.centre {
            node.set_position(vector2(corner));
        }
    }

    /// Starts it off in a new pool: from `start` in that pool's space, or else from nowhere.
    pub fn set_off(&self, start: Option<Pose>) {
        self.read_pose();
        if let Some(start) = start {
            self.write_pose(start);
        }
        self.motion.unplaced.set(start.is_none());
        self.motion.crossing.set(start.is_some());
        self.motion.arriving.set(start.is_some());
        self.set_delay(0.0);
        self.travel();
    }

    /// Stops it where it is, as it leaves its pool for none.
    pub fn halt(&self) {
        for flag in [
            &self.motion.travelling,
            &self.motion.crossing,
            &self.motion.unplaced,
            &self.motion.arriving,
        ] {
            flag.set(false);
        }
        self.set_delay(0.0);
        self.unbury();
    }

    /// Has it wait before it sets off or turns over.
    pub fn set_delay(&self, seconds: f32) {
        // A waiting item casts no shadow: a deck of them would cast a black one.
        if (self.motion.delay.replace(seconds) > 0.0) != (seconds > 0.0) {
            self.redraw();
        }
    }

    pub fn is_unplaced(&self) -> bool {
        self.motion.unplaced.get()
    }

    /// Gives it its place. With `recall` it goes back even if that place has not changed.
    pub fn set_home(&self, home: Pose, recall: bool) {
        let motion = &self.motion;
        let same = motion.home.replace(home) == home;
        let offstage = self.animator().is_none();
        if !self.is_alive() || (same && !recall && !offstage && !motion.travelling.get()) {
            return;
        }
        let (left_at, found_at) = (motion.pose.get(), self.read_pose());
        // A script that positions a new item means it to glide from there.
        let appears = motion.unplaced.take() && left_at == found_at;
        // A paused table that is resized cannot glide to its new shape.
        let jumps = || found_at.is_near(home) || !self.node.can_process();
        if appears || offstage || (!motion.travelling.get() && jumps()) {
            self.write_pose(home);
            motion.travelling.set(motion.travelling.get() && !offstage);
        } else {
            self.travel();
        }
    }

    /// Centres it on its place again after its size changed.
    pub fn recall(&self) {
        self.read_pose();
        if !self.is_travelling() && self.animator().is_some() {
            self.write_pose(self.motion.home.get());
        }
    }

    /// Whether it differs from the size that its pool gives all items, or else from its own.
    pub fn needs_size(&self, given: Option<Vec2>) -> bool {
        given.map_or(self.motion.own_size.get().is_some(), |it| it != self.size())
    }

    /// Takes that size about its centre. One that is on its way grows or shrinks as it goes.
    pub fn take_size(&self, given: Option<Vec2>) {
        let own = self.motion.own_size.get().unwrap_or(self.size());
        self.motion.own_size.set(given.map(|_| own));
        let size = given.unwrap_or(own);
        let (mut pose, old) = (self.read_pose(), self.size());
        self.node().set_size(vector2(size));
        if !self.is_alive() {
            return;
        }
        self.measure();
        let ratio = old / self.size();
        if self.is_crossing() && ratio.is_finite() && ratio.min_element() > 0.0 {
            pose.scale *= ratio;
        }
        if self.is_alive() {
            self.read_pose();
            self.write_pose(pose);
        }
    }

    /// An item with no pool returns to where it was picked up.
    pub(super) fn make_home_here(&self) {
        self.motion.home.set(self.read_pose());
    }

    /// Has it follow the player, to a pose in its parent's space.
    pub fn carry_to(&self, pose: Pose) {
        if self.state() == State::HOLDING && self.motion.carry.replace(Some(pose)) != Some(pose) {
            self.set_delay(0.0);
            self.travel();
        }
    }

    pub(super) fn put_down(&self) {
        self.motion.carry.set(None);
        self.emphasis.drag.set(None);
    }

    /// Ends a player's hold. One that is paused or hidden cannot glide, and jumps home.
    pub fn let_go(&self, next: State) {
        self.leave(State::HOLDING, next);
        if self.animator().is_none() || (self.node.can_process() && self.node.is_visible_in_tree())
        {
            return;
        }
        if self.is_travelling() {
            self.write_pose(self.motion.home.get());
            self.motion.tilt.set(Vec2::ZERO);
            self.emphasis.lift.take();
            self.lower_hit_area();
        }
        self.enter(State::IDLE);
        self.redraw();
    }

    pub(super) fn is_carried(&self) -> bool {
        self.motion.carry.get().is_some()
    }

    pub fn is_travelling(&self) -> bool {
        self.motion.travelling.get()
    }

    /// Whether it is between two pools.
    pub fn is_crossing(&self) -> bool {
        self.motion.crossing.get()
    }

    /// Whether it has arrived and finished turning over.
    pub fn is_settled(&self) -> bool {
        if !self.is_travelling() {
            self.report(Report::PlaceNeeded);
        }
        !self.is_travelling()
    }

    /// Has it go home, and report when it is there.
    pub(super) fn travel(&self) {
        if !self.motion.travelling.replace(true) {
            self.report(Report::SetOff);
        }
        self.wake();
    }

    /// Puts it in its animator's loop.
    pub fn wake(&self) {
        if let Some(animator) = self.animator()
            && !self.motion.awake.replace(true)
        {
            animator.add(self.clone());
        }
    }

    /// The animator calls this as it drops the item from its loop.
    pub(super) fn sleep(&self) {
        self.motion.awake.set(false);
    }

    /// Runs one frame, posts what came of it, and says whether there is more to do.
    pub(super) fn advance(&self, tick: &Tick) -> bool {
        let motion = &self.motion;
        if !self.node.can_process() {
            self.present();
            return true;
        }
        if motion.delay.get() > 0.0 {
            self.set_delay(if tick.instant {
                0.0
            } else {
                motion.delay.get() - tick.delta
            });
            self.present();
            return true;
        }
        let blend = |rate: f32| {
            if tick.instant || rate <= 0.0 {
                1.0
            } else {
                blend(rate, tick.delta)
            }
        };

        let mut pose = if self.is_travelling() {
            motion.pose.get()
        } else {
            self.read_pose()
        };
        let goal = motion.carry.get().unwrap_or(motion.home.get());
        let arrived = !self.is_travelling() || pose.approach(goal, blend(self.follow_rate.get()));
        self.write_pose(pose);
        if !self.is_alive() {
            return false;
        }
        let limit = if arrived {
            0.0
        } else {
            self.size().x * self.max_tilt.get()
        };
        motion.tilt.set(tilt(pose, goal.centre, limit));
        if arrived || pose.centre.distance_squared(goal.centre) < LANDING * LANDING {
            motion.crossing.set(false);
            if !self.is_carried() && motion.arriving.take() {
                self.report(Report::Landed);
            }
        } else if self.state().is_released() {
            motion.crossing.set(true);
        }

        let turned = self.turn(tick);
        if arrived && turned && motion.carry.get().is_none() && motion.travelling.take() {
            if self.state().is_released() {
                self.enter(State::IDLE);
            }
            self.post("settled", &[]);
        }
        let lifted = self.ease_lift(blend(LIFT_RATE));
        self.check_face_soon();
        self.sharpen_text();
        if !self.is_alive() {
            return false;
        }
        self.present();
        match self.lifts() {
            Some(lifts) => self.lift_hit_area(lifts),
            None => self.lower_hit_area(),
        }
        // The overlay does not move with the item's parent, so an item on it is placed each frame.
        self.is_travelling() || !lifted || self.is_on_overlay()
    }
}
