//! `cargo xtask test`: the checks of the project, with one tally.

mod crates;
mod engine;
mod engine_log;
mod layers;
mod lint;
mod new_project;
mod packing;
mod rust;
mod shipping;

use std::process::ExitCode;
use std::time::Instant;

use anyhow::{Result, bail};

pub use self::engine::{USER_DATA, on_virtual_display};
use self::packing::Packing;
pub use self::packing::pack;
use crate::api::Api;
use crate::project::{self, Profile};
use crate::ship::Contents;
use crate::tools;
use crate::workspace::Workspace;

#[derive(clap::Args)]
pub struct Options {
    /// Run only the tests with this in their name, such as `tricks/` or `test_hand.gd::test_gap`,
    /// and no lints.
    filter: Option<String>,
    /// Run only this stage.
    #[arg(long, value_name = "STAGE")]
    only: Option<Stage>,
    /// Show what passing in-engine tests print.
    #[arg(long)]
    verbose: bool,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum Stage {
    /// rustfmt and clippy.
    RustLint,
    /// gdformat, gdlint and GDScript's type check.
    ScriptLint,
    /// The Rust tests.
    Rust,
    /// The in-engine tests, headless and rendered.
    Engine,
    /// The editor's help, the class reference and the API snapshot.
    Api,
    /// The addon's zip, the exported games and the export presets, on release builds.
    Shipping,
    /// The addon's zip with the editor's help in it. It runs only when asked for.
    Release,
    /// Two servers behind HAProxy. It runs only when asked for, and installs HAProxy.
    Proxy,
    /// `cargo install` and `cargo package`. It runs only when asked for.
    Crates,
}

/// A test that xtask performs itself, and its name.
type Check = (&'static str, fn(&Workspace) -> Result<()>);

const API_CHECKS: [Check; 3] = [
    ("api/every_member_has_help", |workspace| {
        api(workspace)?.check_help()
    }),
    ("api/the_reference_is_current", |workspace| {
        api(workspace)?.check_reference(workspace)
    }),
    ("api/the_snapshot_holds", |workspace| {
        api(workspace)?.check_snapshot(workspace)
    }),
];

fn api(workspace: &Workspace) -> Result<Api> {
    Api::of_checkout(workspace, &project::prepare(workspace, Profile::Debug)?)
}

/// What has passed and failed so far.
#[derive(Default)]
struct Tally {
    passed: usize,
    failed: Vec<String>,
}

impl Tally {
    fn record(&mut self, name: &str, passed: bool) {
        if passed {
            self.passed += 1;
        } else {
            self.failed.push(name.to_owned());
        }
    }

    fn perform(&mut self, name: &str, check: impl FnOnce() -> Result<()>) {
        let started = Instant::now();
        let outcome = check();
        let verdict = if outcome.is_ok() { "ok    " } else { "FAILED" };
        println!(
            "{verdict} {name} ({:.1} s)",
            started.elapsed().as_secs_f32()
        );
        if let Err(error) = &outcome {
            println!("    {}", format!("{error:#}").replace('\n', "\n    "));
        }
        self.record(name, outcome.is_ok());
    }
}

pub fn run(workspace: &Workspace, options: &Options) -> Result<ExitCode> {
    let filter = options.filter.as_deref().unwrap_or_default();
    let wanted = |stage| options.only.is_none_or(|only| only == stage);
    let lint_wanted = |stage| wanted(stage) && filter.is_empty();
    let mut tally = Tally::default();
    let mut editions = shipping::ADDON_CHECKS.to_vec();
    editions.retain(|(name, _)| wanted(Stage::Shipping) && name.contains(filter));
    let packs = !editions.is_empty();
    let packing = packs.then(|| Packing::start(workspace)).transpose()?;

    if lint_wanted(Stage::RustLint) {
        lint::rust(workspace, &mut tally);
        layers::check(workspace, &mut tally)?;
    }
    if wanted(Stage::Rust) {
        rust::run(workspace, filter, &mut tally)?;
    }
    let mut engine_tests = engine::discover(workspace)?;
    let wants_proxy = options.only == Some(Stage::Proxy);
    engine_tests.retain(|name| match name.starts_with("proxy/") {
        true => wants_proxy && name.contains(filter),
        false => wanted(Stage::Engine) && name.contains(filter),
    });
    if wants_proxy {
        tools::system_packages(&workspace.shell, &["haproxy"])?;
    }
    if lint_wanted(Stage::ScriptLint) || !engine_tests.is_empty() {
        let godot = project::prepare(workspace, Profile::Debug)?;
        if lint_wanted(Stage::ScriptLint) {
            lint::scripts(workspace, &godot, &mut tally)?;
        }
        engine::run(
            workspace,
            &godot,
            &engine_tests,
            options.verbose,
            &mut tally,
        )?;
    }

    let perform_all = |tally: &mut Tally, is_wanted: bool, checks: &[Check]| {
        let chosen = |(name, _): &&Check| is_wanted && name.contains(filter);
        for (name, check) in checks.iter().filter(chosen) {
            tally.perform(name, || check(workspace));
        }
    };
    perform_all(&mut tally, wanted(Stage::Api), &API_CHECKS);
    perform_all(&mut tally, wanted(Stage::Shipping), &shipping::CHECKS);
    if let Some(mut packing) = packing {
        for (name, edition) in editions {
            tally.perform(name, || {
                packing.finish()?;
                shipping::addon(workspace, Contents::AddonWithoutHelp, edition)
            });
        }
    }
    perform_all(
        &mut tally,
        wanted(Stage::Shipping),
        &[shipping::GAMES_CHECK],
    );
    let wants_release = options.only == Some(Stage::Release);
    perform_all(&mut tally, wants_release, &shipping::RELEASE_CHECKS);
    let wants_crates = options.only == Some(Stage::Crates);
    perform_all(&mut tally, wants_crates, &crates::CHECKS);

    if tally.passed == 0 && tally.failed.is_empty() {
        bail!("no test has \"{filter}\" in its name");
    }
    println!();
    for name in &tally.failed {
        println!("FAILED {name}");
    }
    println!("{} passed, {} failed", tally.passed, tally.failed.len());
    Ok(ExitCode::from(u8::from(!tally.failed.is_empty())))
}
