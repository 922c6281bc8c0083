//! The web's trial: the games by touch, the library with threads, the sizes and the experts' speed.

use std::path::Path;

use anyhow::{Context, Result, ensure};
use xshell::cmd;

use super::browser::Browser;
use super::machine::{Play, Program};
use super::project::{Export, Project};
use super::server::Server;
use super::{Trial, check_goes_on, compare, play_on, results};
use crate::godot::SmallTemplate;
use crate::ship::Platform;
use crate::tools;
use crate::workspace::beside;

/// In bytes, after Brotli.
const LARGEST_LIBRARY: usize = 1_500_000;
const MOST_FOR_A_HAND_AND_A_PILE: usize = 2_500_000;
/// The share of their native speed that the experts are to have. A miss is only reported.
const SLOWEST_THINKING: f64 = 0.4;

const WEB: Export = Export {
    platform: Platform::Web,
    option: None,
    stand_in: Some(|workspace| SmallTemplate::Web.get(workspace)),
};
const WEB_WITH_THREADS: Export = Export {
    platform: Platform::Web,
    option: Some(("variant/thread_support", "true")),
    stand_in: Some(|workspace| SmallTemplate::WebWithThreads.get(workspace)),
};

pub fn run(trial: &Trial) -> Result<()> {
    let shell = &trial.workspace.shell;
    if trial.begins("The zip, with a hand and a pile") {
        let least = Project::round_the_zip(trial, &trial.zip(Platform::Web)?, "hand_and_pile")?;
        let game = least.export(&WEB)?;
        let mut browser = Browser::open(shell, &game, false)?;
        let plays = [Play::new("look", ""), Play::new("thinking", "")];
        report_thinking(compare(&mut trial.here(&least)?, &mut browser, &plays)?)?;
        check_sizes(trial, &game)?;
    }
    let tables = || Project::round_the_zip(trial, &trial.zip(Platform::Web)?, "tables");
    if trial.begins("The zip, with threads") {
        let tables = tables()?;
        let mut browser = Browser::open(shell, &tables.export(&WEB_WITH_THREADS)?, true)?;
        compare(
            &mut trial.here(&tables)?,
            &mut browser,
            &Play::interrupted(),
        )?;
    }
    if trial.begins("The zip, with tables") {
        let tables = tables()?;
        let server = trial.here(&Project::of_the_app(trial)?)?;
        let mut browser = Browser::open(shell, &tables.export(&WEB)?, false)?;
        play_by_touch(&mut trial.here(&tables)?, &mut browser)?;
        play_online(&server, &mut browser)?;
    }
    if trial.begins("The app in Chromium") {
        let app = Project::of_the_app(trial)?;
        let mut here = trial.here(&app)?;
        let mut browser = Browser::open(shell, &app.export(&WEB)?, false)?;
        play_by_touch(&mut here, &mut browser)?;
        play_online(&here, &mut browser)?;
    }
    Ok(())
}

fn play_by_touch(here: &mut Program, browser: &mut Browser) -> Result<()> {
    let round = |flags| Play::new("round", &format!("{flags} --seed 1 --rounds 1"));
    let others = [
        round("--game hearts --level expert"),
        round("--game crazy-eights --seats 2 --level counter"),
        Play::new("fight", ""),
        Play::new("quit", "--game hearts --seed 1"),
    ];
    compare(here, browser, &Play::interrupted())?;
    compare(here, browser, &others).map(drop)
}

/// A server shuffles by chance, so here the result must be the server's own.
fn play_online(app: &Program, browser: &mut Browser) -> Result<()> {
    let mut with_a_reload = |first, second: Play| {
        let before = play_on(browser, &first)?;
        let second = second.going_on();
        let log = play_on(browser, &second)?;
        check_goes_on(&second, results(&before).pop(), &log).map(|()| log)
    };
    let server = Server::start(app)?;
    let [join, rejoin] = ["join", "rejoin"].map(|trial| Play::new(trial, &server.flags()));
    let log = with_a_reload(join, rejoin)?;
    let ours = server.wait_for("result: ")?;
    ensure!(results(&log).pop() == Some(&ours), "the server has {ours}");

    let server = Server::start(app)?;
    with_a_reload(Play::new("leave", &server.flags()), Play::new("seats", "")).map(drop)
}

fn report_thinking(logs: [String; 2]) -> Result<()> {
    let [here, there] = logs.each_ref().map(|log| {
        let lines = log
            .lines()
            .filter_map(|l| l.strip_prefix("[trial] thought "));
        Vec::from_iter(lines.map(|line| Vec::from_iter(line.splitn(2, ' '))))
    });
    ensure!(!here.is_empty(), "nothing was timed");
    for (here, there) in here.iter().zip(there) {
        let [native, web] = [
            here[0].parse::<f64>()? / 1e6,
            there[0].parse::<f64>()? / 1e6,
        ];
        let (game, share) = (here[1], native / web);
        let verdict = if share < SLOWEST_THINKING {
            "MISSED"
        } else {
            "met"
        };
        println!(
            "The expert at {game}: {web:.2} s in Chromium and {native:.2} s here, so {share:.2} \
            of native speed (at least {SLOWEST_THINKING}: {verdict})"
        );
    }
    Ok(())
}

/// All of the pack counts as Baize's, though the game's own scripts and the trial's are in it.
fn check_sizes(trial: &Trial, game: &Path) -> Result<()> {
    let shell = &trial.workspace.shell;
    if tools::on_path("brotli").is_none() {
        tools::system_packages(shell, &["brotli"])?;
    }
    let compressed = |ending| {
        let file = beside(game, ending)?;
        let brotli = cmd!(shell, "brotli --best --stdout {file}")
            .quiet()
            .output();
        anyhow::Ok(
            brotli
                .context("sizes are measured with brotli")?
                .stdout
                .len(),
        )
    };
    let (library, pack) = (compressed("wasm32.wasm")?, compressed(".pck")?);
    let sum = library + pack;
    println!("With Brotli, in bytes: the library {library}, the pack {pack}, together {sum}");
    ensure!(library < LARGEST_LIBRARY, "the library is too large");
    ensure!(sum < MOST_FOR_A_HAND_AND_A_PILE, "the two are too large");
    Ok(())
}
