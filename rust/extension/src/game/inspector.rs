//! The Check and Rate buttons in a game's inspector. The panel is a built-in script, and the trials
//! run here, a slice of each frame at a time.

use std::time::{Duration, Instant};

use godot::classes::{EditorInspectorPlugin, EditorPlugin, IEditorPlugin};
use godot::prelude::*;

use super::BaizeGame;
use super::trials::{self, News};
use crate::{plain_data, script};

const SLICE: Duration = Duration::from_millis(25);
const ROUNDS: i64 = 100;
const MATCHES: i64 = 200;

/// Installs the panel. The editor loads an extension's plugins by itself.
#[derive(GodotClass)]
#[class(tool, init, internal, base = EditorPlugin)]
struct BaizeGamePlugin {
    installed: Option<Gd<EditorInspectorPlugin>>,
    base: Base<EditorPlugin>,
}

#[godot_api]
impl IEditorPlugin for BaizeGamePlugin {
    fn enter_tree(&mut self) {
        let mut plugin: Gd<EditorInspectorPlugin> =
            script::instantiate(include_str!("inspector.gd"));
        let begin = Callable::from_fn("begin", |arguments| match arguments {
            [game, rates, seats] => game
                .try_to()
                .ok()
                .zip(seats.try_to().ok())
                .map_or_else(Callable::invalid, |(game, seats)| {
                    begin(&game, rates.booleanize(), seats)
                }),
            _ => Callable::invalid(),
        });
        plugin.set("begin", &begin.to_variant());
        self.base_mut().add_inspector_plugin(&plugin);
        self.installed = Some(plugin);
    }

    fn exit_tree(&mut self) {
        if let Some(mut plugin) = self.installed.take() {
            plugin.call("let_go", &[]);
            self.base_mut().remove_inspector_plugin(&plugin);
        }
    }
}

/// A Callable that works for one slice. It returns the progress, the findings or the rating.
fn begin(game: &Gd<BaizeGame>, rates: bool, seats: i64) -> Callable {
    let mut step = match rates {
        true => trials::rater(game, seats, MATCHES, 0),
        false => trials::checker(game, seats, ROUNDS, 0),
    };
    Callable::from_fn("work", move |_| {
        let started = Instant::now();
        loop {
            return match step() {
                News::Progress(_) if started.elapsed() < SLICE => continue,
                News::Progress(progress) => progress.to_variant(),
                News::Rating(rating) => rating.to_variant(),
                News::Findings(lines) => {
                    let lines = lines.iter().map(|line| plain_data::text(line));
                    lines.collect::<PackedStringArray>().to_variant()
                }
            };
        }
    })
}
