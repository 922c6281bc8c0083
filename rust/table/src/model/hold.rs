//! A player's hold on an item, from the pick-up to the drop, whatever they play with.

use glam::{Affine2, Vec2};

use super::Turn;
use super::aim::{self, Aim};
use super::browse::Slide;
use super::landing::{self, Landing};
use crate::event::{Change, Parting, Source, Spot};
use crate::gesture::Press;
use crate::scene::{Dragging, Handling, ItemFacts, ItemId, PoolId, Scene, Thing};
use crate::sight::{Placing, Sight};
use crate::{Pose, inverse};

const LONG_PRESS: f64 = 0.45;
/// How often a drag asks the pools again, for their highlights. A drop always asks afresh.
const ASK_EVERY: f64 = 0.25;
/// An item carried by key hovers this far from its spot, in its own heights, so that what is
/// there shows.
const HOVER: Vec2 = Vec2::new(0.08, -0.2);

pub(super) struct Hold {
    pub source: Source,
    /// The item that was pressed, and how it was then.
    pub lead: ItemId,
    pub facts: ItemFacts,
    /// All that is held, in its pool's order. Empty if `lead` can only be tapped.
    pub group: Vec<ItemId>,
    pub press: Press,
    /// Where the player points, in the viewport.
    pub pointer: Vec2,
    pub target: Option<Spot>,
    pub aim: Aim,
    /// A finger is looking through the pool, and has yet to pull anything out.
    pub slide: Option<Slide>,
    /// It is the second press of a double click.
    pub is_second: bool,
    /// It ends when the mouse button is found to be up, in case its release went astray.
    pub watches_button: bool,
    /// Each member's centre as seen from the point that is held, in the lead's own space.
    offsets: Vec<Vec2>,
    started: f64,
    dragging: bool,
    /// The scene has been told of it.
    confirmed: bool,
    /// The scene's revision when the rules last allowed it.
    revision: u64,
    /// When the two below were last brought up to date.
    asked: f64,
    sight: Sight,
    accepting: Vec<(PoolId, Placing)>,
}

/// A drag that is under way.
pub struct Drag<'a> {
    pub source: Source,
    pub lead: ItemId,
    pub aims: bool,
    pub pointer: Vec2,
    pub target: Option<PoolId>,
    /// The other pools that would take it.
    pub accepting: &'a [(PoolId, Placing)],
    /// What it may be aimed at, if that is not pools, and the one that it points at.
    pub targets: &'a [(Thing, Placing)],
    pub aimed_at: Option<Thing>,
}

/// What a player would get by picking an item up now.
fn group_of(scene: &impl Scene, lead: ItemId) -> Vec<ItemId> {
    match scene.can_take(lead) {
        true => scene.drag_group(lead),
        false => Vec::new(),
    }
}

/// Each member's centre as seen from `at`, in the lead's own space.
fn offsets(lead: ItemId, group: &[ItemId], at: Vec2, scene: &impl Scene) -> Option<Vec<Vec2>> {
    let lead = scene.geometry(lead)?;
    let to_lead = inverse(lead.to_viewport)?;
    // One that has come to the front is held where it is drawn, and never beyond its edge.
    let at = lead.lift.map_or(at, |lift| {
        let (grip, reach) = (to_lead.transform_point2(at - lift), lead.size * 0.45);
        lead.to_viewport
            .transform_point2(grip.min(reach).max(-reach))
    });
    let offset = |&item| Some(to_lead.transform_vector2(scene.geometry(item)?.centre() - at));
    group.iter().map(offset).collect()
}

impl Hold {
    /// Whether a drag leaves it where it is.
    pub fn aims(&self) -> bool {
        self.facts.dragging != Dragging::Moves
    }

    pub fn aims_at_things(&self) -> bool {
        self.facts.dragging == Dragging::AimsAtThings
    }

    /// Whether its items have left their places.
    pub fn is_carrying(&self) -> bool {
        self.dragging && !self.aims()
    }

    /// Ends a slide, and holds on where the finger is now.
    pub fn regrip(&mut self, scene: &impl Scene) -> Option<()> {
        self.offsets = offsets(self.lead, &self.group, self.pointer, scene)?;
        self.slide = None;
        self.press.become_drag();
        Some(())
    }

    /// Whether it has asked for the enlarged view.
    pub fn is_long_press(&self, now: f64) -> bool {
        !self.dragging && self.facts.enlarges && now - self.started >= LONG_PRESS
    }

    /// Whether it still stands. Scripts move, free, hide and pause things at any time.
    pub fn is_sound(&self, scene: &impl Scene) -> bool {
        let in_place = |item| scene.item(item).filter(|now| now.pool == self.facts.pool);
        let is_held = |now: ItemFacts| !self.confirmed || now.handling == Handling::Held;
        in_place(self.lead).is_some_and(|lead| lead.interactive)
            && (self.group.iter()).all(|&item| in_place(item).is_some_and(is_held))
    }

    /// Whether the rules would still give the player just this.
    fn is_allowed(&mut self, scene: &impl Scene) -> bool {
        let mut groups = [group_of(scene, self.lead), self.group.clone()];
        self.revision = scene.revision();
        // A pool may be sorted under a drag.
        groups.iter_mut().for_each(|group| group.sort_unstable());
        groups[0] == groups[1] && self.is_sound(scene)
    }

    /// Where the player has each member, upright on the screen, and the map from the space of
    /// those poses to the viewport. `None` while aiming.
    fn poses(&self, scene: &impl Scene) -> Option<(impl Iterator<Item = Pose>, Affine2)> {
        let lead = scene.geometry(self.lead).filter(|_| !self.aims())?;
        let to_parent = inverse(lead.parent_to_viewport)?;
        let down = to_parent.transform_vector2(Vec2::Y);
        let rotation = (-down.x).atan2(down.y);
        let pointer = to_parent.transform_point2(self.pointer);
        let scale = Vec2::splat(self.facts.pool.map_or(lead.scale, |_| 1.0));
        let turn = Vec2::from_angle(rotation);
        let poses = self.offsets.iter().map(move |&offset| Pose {
            centre: pointer + turn.rotate(offset * scale),
            rotation,
            scale,
        });
        Some((poses, lead.parent_to_viewport))
    }

    /// From the centre of the group's first item to the viewport. It is where the player has
    /// it and not where it lags, so a quick drop is not lost.
    pub fn held_transform(&self, scene: &impl Scene) -> Option<Affine2> {
        let (mut poses, to_viewport) = self.poses(scene)?;
        Some(to_viewport * poses.next()?.to_affine())
    }

    pub fn start_drag(&mut self, turn: &mut Turn<impl Scene>) {
        self.dragging = true;
        turn.tell(Change::DragStarted(self.lead));
    }

    /// Points at another spot, and tells the pools and the lead.
    pub fn set_target(&mut self, new: Option<Spot>, turn: &mut Turn<impl Scene>) {
        let (lead, old) = (self.lead, std::mem::replace(&mut self.target, new));
        let [old_pool, new_pool] = [old, new].map(|spot| spot.map(|spot| spot.pool));
        if old_pool != new_pool {
            if let Some(pool) = old_pool {
                turn.tell(Change::GapClosed { lead, pool });
            }
            turn.tell(Change::TargetChanged(lead, new_pool));
        }
        if let Some(spot) = new.filter(|_| new != old) {
            let group = self.group.clone();
            turn.tell(Change::GapOpened { lead, group, spot });
        }
    }

    /// Its part of a frame. Says whether it goes on.
    fn follow(&mut self, turn: &mut Turn<impl Scene>) -> bool {
        let scene = turn.scene;
        let changed = self.revision != scene.revision();
        if !self.is_sound(scene) || (changed && !self.group.is_empty() && !self.is_allowed(scene)) {
            return false;
        }
        if !self.dragging {
            return true;
        }
        if changed || turn.now - self.asked >= ASK_EVERY {
            self.asked = turn.now;
            self.sight = Sight::of(scene);
            match self.aims_at_things() {
                true => self.aim.targets = aim::targets(self, &self.sight, scene),
                false => self.accepting = landing::accepting_pools(self, &self.sight, scene),
            }
        }
        if self.aims_at_things() {
            self.follow_aim(turn);
            return self.is_sound(scene);
        }
        let target = if self.source == Source::Keys {
            self.hover_over_target(scene)
        } else {
            let accepts = |pool| self.accepting.iter().any(|(other, _)| *other == pool);
            landing::find(self, Vec2::ZERO, &self.sight, scene, accepts).spot()
        };
        if !self.is_sound(scene) {
            return false;
        }
        self.set_target(target, turn);
        if let Some((poses, _)) = self.poses(scene) {
            for (&item, pose) in self.group.iter().zip(poses) {
                turn.tell(Change::Carried(item, pose));
            }
        }
        true
    }

    fn follow_aim(&mut self, turn: &mut Turn<impl Scene>) {
        let scene = turn.scene;
        let at = if self.source == Source::Keys {
            let at = self.aim.at.filter(|&thing| self.aim.allows(thing));
            let zone = scene.target_zone(at.unwrap_or(Thing::Item(self.lead)));
            self.pointer = zone.map_or(self.pointer, |zone| zone.centre());
            at
        } else {
            aim::under_pointer(self, &self.sight, scene)
        };
        self.aim.point_at(self.lead, at, turn);
    }

    /// Ends an aim on what it points at, if the table as it is now allows that.
    pub fn release_aim(mut self, turn: &mut Turn<impl Scene>) {
        self.sight = Sight::of(turn.scene);
        self.aim.targets = aim::targets(&self, &self.sight, turn.scene);
        self.follow_aim(turn);
        let (lead, at) = (self.lead, self.aim.at);
        let target = at.filter(|_| self.is_allowed(turn.scene));
        self.let_go(Parting::Dropped, turn);
        (turn.outcome.changes).extend(target.map(|target| Change::Aimed(lead, target)));
        let (group, spot) = (self.group, None);
        turn.tell(Change::DragEnded { lead, group, spot });
    }

    /// Keeps the pointer of a hold by keys over its spot, and returns that if it still exists.
    fn hover_over_target(&mut self, scene: &impl Scene) -> Option<Spot> {
        let target = self.target?;
        let spots = landing::spots_in(target.pool, self, scene).into_iter();
        let (spot, at) = spots.min_by_key(|(spot, _)| spot.index.abs_diff(target.index))?;
        let lead = scene.geometry(self.lead).filter(|_| !self.aims());
        let height = lead.map_or(0.0, |lead| lead.height());
        self.pointer = at + HOVER * height;
        Some(spot)
    }

    /// Ends it with a drop, if the table as it is now allows one.
    pub fn land(mut self, landing: Landing, turn: &mut Turn<impl Scene>) {
        if !self.is_allowed(turn.scene) {
            return self.cancel(turn);
        }
        let lead = self.lead;
        let flung = matches!(landing, Landing::Flung(..));
        self.let_go(
            if flung {
                Parting::Flung
            } else {
                Parting::Dropped
            },
            turn,
        );
        match landing {
            Landing::Flung(_, velocity) => turn.tell(Change::Flung(lead, velocity)),
            Landing::Refused(pool) => turn.tell(Change::Refused(lead, pool)),
            Landing::Dropped(_) | Landing::Home => {}
        }
        let (group, spot) = (self.group, landing.spot());
        turn.tell(Change::DragEnded { lead, group, spot });
    }

    /// Ends it with nothing dropped.
    pub fn cancel(mut self, turn: &mut Turn<impl Scene>) {
        if !self.dragging {
            return self.let_go(Parting::Unmoved, turn);
        }
        self.let_go(Parting::Dropped, turn);
        let (lead, group, spot) = (self.lead, self.group, None);
        turn.tell(Change::DragEnded { lead, group, spot });
    }

    fn let_go(&mut self, parting: Parting, turn: &mut Turn<impl Scene>) {
        self.set_target(None, turn);
        self.aim.point_at(self.lead, None, turn);
        for &item in &self.group {
            turn.tell(Change::LetGo(item, parting));
        }
    }
}

/// At most one hold for each source, and for each item.
#[derive(Default)]
pub(super) struct Holds(Vec<Hold>);

impl Holds {
    pub fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = &Hold> {
        self.0.iter()
    }

    pub fn of(&self, source: Source) -> Option<&Hold> {
        self.iter().find(|hold| hold.source == source)
    }

    pub fn has(&self, item: ItemId) -> bool {
        (self.iter()).any(|hold| hold.lead == item || hold.group.contains(&item))
    }

    /// Takes a hold out, to be ended or to be given back with [`Self::keep`].
    pub fn take(&mut self, source: Source) -> Option<Hold> {
        self.0.extract_if(.., |hold| hold.source == source).next()
    }

    pub fn keep(&mut self, hold: Hold) {
        self.0.push(hold);
    }

    /// Takes hold of an item at a point in the viewport.
    pub fn pick_up(
        &self,
        lead: ItemId,
        (source, at): (Source, Vec2),
        turn: &mut Turn<impl Scene>,
    ) -> Option<Hold> {
        let scene = turn.scene;
        let is_free = self.of(source).is_none() && !self.has(lead);
        let facts = scene.item(lead).filter(|_| is_free)?;
        let mut group = group_of(scene, lead);
        if group.iter().any(|&item| self.has(item)) {
            group.clear();
        }
        let hold = Hold {
            source,
            lead,
            facts,
            offsets: offsets(lead, &group, at, scene)?,
            group,
            press: Press::new(turn.now, at, facts.drag_threshold),
            pointer: at,
            target: None,
            aim: Aim::default(),
            slide: None,
            is_second: false,
            watches_button: false,
            started: turn.now,
            dragging: false,
            confirmed: false,
            revision: scene.revision(),
            asked: f64::MIN,
            sight: Sight::default(),
            accepting: Vec::new(),
        };
        // The rules may have done anything.
        hold.is_sound(scene).then_some(())?;
        (hold.group.iter()).for_each(|&item| turn.tell(Change::Held(item)));
        Some(hold)
    }

    /// The scene is about to be told of every hold.
    pub fn confirm(&mut self) {
        self.0.iter_mut().for_each(|hold| hold.confirmed = true);
    }

    /// Says whether there were any.
    pub fn cancel_where(
        &mut self,
        ends: impl Fn(&Hold) -> bool,
        turn: &mut Turn<impl Scene>,
    ) -> bool {
        let ended = self.0.extract_if(.., |hold| ends(hold));
        ended.map(|hold| hold.cancel(turn)).count() > 0
    }

    pub fn follow(&mut self, turn: &mut Turn<impl Scene>) {
        let ended: Vec<Hold> = self.0.extract_if(.., |hold| !hold.follow(turn)).collect();
        ended.into_iter().for_each(|hold| hold.cancel(turn));
    }

    pub fn drags(&self) -> impl Iterator<Item = Drag<'_>> {
        self.iter().filter(|hold| hold.dragging).map(|hold| Drag {
            source: hold.source,
            lead: hold.lead,
            aims: hold.aims(),
            pointer: hold.pointer,
            target: hold.target.map(|spot| spot.pool),
            accepting: &hold.accepting,
            targets: &hold.aim.targets,
            aimed_at: hold.aim.at,
        })
    }
}
