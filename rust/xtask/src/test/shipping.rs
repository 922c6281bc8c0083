//! Tests of what users get: the addon's zip, the exported games and the export presets.

use std::collections::BTreeSet;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, ensure};
use zip::ZipArchive;

use super::{Check, Tally, engine, new_project};
use crate::api::{Api, SNAPSHOT};
use crate::godot::{Godot, check_log, expect, run_to_end};
use crate::project::{self, Profile};
use crate::ship::{self, ADDON, Binary, Contents, Edition, Platform, Preset, TEMPLATES};
use crate::workspace::{Workspace, beside, empty_folder, files_under};

pub const CHECKS: [Check; 2] = [
    ("shipping/missing_tools_are_named", missing_tools),
    ("shipping/every_preset_packs_with_its_library", presets),
];
/// The names of [`addon`].
pub const ADDON_CHECKS: [(&str, Edition); 2] = [
    (
        "shipping/the_addon_works_in_an_empty_project",
        Edition::Plain,
    ),
    (
        "shipping/the_prefixed_addon_works_beside_a_users_classes",
        Edition::Prefixed,
    ),
];
/// It must wait until the addon is packed, as both build the same release library.
pub const GAMES_CHECK: Check = ("shipping/the_exported_games_play", exported_games);
pub const RELEASE_CHECKS: [Check; 2] = [
    ("release/the_addon_with_its_help_works", |workspace| {
        released_addon(workspace, Edition::Plain)
    }),
    (
        "release/the_prefixed_addon_with_its_help_works",
        |workspace| released_addon(workspace, Edition::Prefixed),
    ),
];

const LARGEST_LINUX_LIBRARY: usize = 10_600_000;
/// What the help and the workbook readers may add to that. No exported game has them.
const EDITOR_ALLOWANCE: usize = 800_000;
/// From the help of `Item`.
const SOME_HELP: &str = "Anything that can be picked up";
const ATLAS: &str = ".godot/imported/deck_four_color.svg";
const ADDON_FILES: [&str; 19] = [
    "baize.gdextension",
    "LICENSE",
    "README.md",
    "THIRD_PARTY_NOTICES.md",
    "art/deck.svg",
    "art/deck_pieces.svg",
    "materials/foil.tres",
    "themes/pixel.tres",
    "shaders/card_face.gdshaderinc",
    "curves/rotation_fan.tres",
    "icons/card.svg",
    "faces/card_face.tscn",
    "games/hearts.tres",
    "server/haproxy.cfg",
    "starters/blank_table/blank_table.tscn",
    "starters/deck_builder/fight.tscn",
    "starters/rules_game/whist.tscn",
    "table/table.tscn",
    "shaders/shadow_tilt.gdshader",
];
/// The scripts that the app plays too. Nothing else of the examples is exported.
const APP_EXAMPLES: [&str; 2] = [
    "examples/crazy_eights/crazy_eights",
    "examples/gin_rummy/gin_rummy",
];
/// What each committed preset must pick.
const PICKS: [(Platform, &str); 6] = [
    (Platform::Linux, "libbaize.linux.x86_64.so"),
    (Platform::Windows, "baize.windows.x86_64.dll"),
    (Platform::Macos, "libbaize.macos.dylib"),
    (Platform::Android, "libbaize.android.arm64.so"),
    (Platform::Ios, "libbaize.ios.framework"),
    (Platform::Web, "baize.web.wasm32.wasm"),
];

/// On a machine with no SDK and no template, an export says so and never reaches cargo.
fn missing_tools(workspace: &Workspace) -> Result<()> {
    let godot = Godot::find(workspace)?;
    let empty = workspace.shell.create_temp_dir()?;
    let xtask = |arguments: &[&str]| {
        let mut command = workspace.shell.cmd(std::env::current_exe()?).quiet();
        let sdks = ["HOME", "SDK_ROOT", "NDK_HOME", "NDK_ROOT"].map(|s| format!("ANDROID_{s}"));
        let others = ["XDG_DATA_HOME", "XDG_CONFIG_HOME", "APPDATA", "CARGO"];
        for variable in sdks.iter().map(String::as_str).chain(others) {
            command = command.env(variable, empty.path());
        }
        let command = command.env("GODOT", &godot.path).args(arguments);
        anyhow::Ok(command.ignore_status().output()?)
    };
    let export = xtask(&["export", "android"])?;
    let said = String::from_utf8_lossy(&export.stderr);
    let refused = !export.status.success() && !said.contains("==>");
    ensure!(refused, "the export was started:\n{said}");
    expect(&said, &["Android NDK r28", "sdkmanager 'ndk;"])?;
    if cfg!(target_os = "linux") {
        expect(&said, &["android_release.apk", "cargo xtask templates"])?;
    }
    let doctor = String::from_utf8(xtask(&["doctor"])?.stdout)?;
    expect(&doctor, &["Linux", "Android  lacks", "Web"])
}

fn presets(workspace: &Workspace) -> Result<()> {
    let godot = project::prepare(workspace, Profile::Debug)?;
    let folder = workspace.target().join("packs");
    empty_folder(&folder)?;
    for (platform, library) in PICKS {
        let pack = folder.join(format!("{}.zip", platform.tag()));
        let mut command = godot.command(workspace);
        command.args(["--headless", "--export-pack", &platform.to_string()]);
        let probe = "res://tests/shipping/export_probe.gd";
        command.arg(&pack).args(["--script", probe]);
        let log = run_to_end(command)?;
        // An editor started with `--script` reports leaks of its own as it exits.
        let (log, _) = log.split_once("probe finished").context(log.clone())?;
        check_log(log).with_context(|| format!("the {platform} preset is faulty"))?;
        let picked = log.lines().filter_map(|l| l.strip_prefix("library: "));
        let picked: Vec<_> = picked.collect();
        let intended = [format!("res://{ADDON}/bin/{library}")];
        ensure!(picked == intended, "{platform} picks {picked:?}");
        let built = Preset::read(workspace, platform)?.libraries()?;
        let builds_it = built.len() == 1 && built[0].path(workspace)?.ends_with(library);
        ensure!(builds_it, "for {platform}, xtask builds {built:?}");

        let pack = ZipArchive::new(File::open(pack)?)?;
        let holds = |start: &str| pack.file_names().any(|name| name.starts_with(start));
        for wanted in [&format!("{ADDON}/shaders/"), "games/", "app/"] {
            ensure!(holds(wanted), "the {platform} pack lacks {wanted}");
        }
        for unwanted in ["tests/", "bench/", "export_", ".godot/export_"] {
            ensure!(!holds(unwanted), "the {platform} pack holds {unwanted}");
        }
        // The app's settings name it.
        ensure!(holds(ATLAS), "the {platform} pack lacks {ATLAS}");
        let examples = pack
            .file_names()
            .filter(|name| name.starts_with("examples/"));
        let examples: BTreeSet<_> = examples.filter_map(|name| name.split('.').next()).collect();
        let are_rules = examples == BTreeSet::from(APP_EXAMPLES);
        ensure!(are_rules, "the {platform} pack holds {examples:?}");
    }
    Ok(())
}

/// The zip as users get it. The help in the editor's library takes a second build of `godot`.
fn released_addon(workspace: &Workspace, edition: Edition) -> Result<()> {
    let zip = workspace.target().join(edition.zip_name());
    ship::package(workspace, &[], Contents::Addon, edition, &zip)?;
    addon(workspace, Contents::Addon, edition)
}

/// Does as a user would with the zip in the target folder, outside the checkout: unzips, opens,
/// runs, exports, and runs that.
pub fn addon(workspace: &Workspace, contents: Contents, edition: Edition) -> Result<()> {
    let zip = workspace.target().join(edition.zip_name());
    let (godot, mut preset) = exporter(workspace)?;
    let scratch = workspace.shell.create_temp_dir()?;
    let project = scratch.path().join("my game");
    ZipArchive::new(File::open(zip)?)?.extract(&project)?;
    check_contents(workspace, &project, contents)?;

    new_project::fill(workspace, &project, edition)?;
    let mut import = godot.command_on(&project);
    import.args(["--headless", "--import"]);
    run_cleanly(import)?;
    // The API is read from the help.
    if contents == Contents::Addon {
        Api::of_project(workspace, &godot, &project)?.check_edition(workspace, edition)?;
    }

    let played = [
        "table: dealt, dragged and undone",
        "match: 26 tricks",
        "crazy_eights: played and loaded",
        "duel: played and loaded",
        "deck builder: played and resumed",
        "table scene: Grid Trumps played",
        "table scene: Crazy Eights played with its own deck",
        "table scene: Whist played",
        "table scene: Euchre played",
        "table scene: played online",
    ];
    expect(
        &play(godot.command_on(&project), scratch.path(), "")?,
        &played,
    )?;
    let folder = scratch.path().join("export");
    fs::create_dir(&folder)?;
    preset.output = folder.join(preset.output.file_name().unwrap_or_default());
    ship::run_exporter(workspace, &godot, &project, &preset, ("release", None))?;
    let has_atlas = Binary::read(&pack_of(&preset.output))?.holds(ATLAS);
    ensure!(!has_atlas, "the export has an atlas that nothing names");
    fs::remove_dir_all(&project)?;
    let game = Command::new(executable(&preset.output));
    let log = play(game, scratch.path(), "")?;
    expect(&log, &played)?;
    expect(&log, &["starters: deck_builder, rules_game."])?;
    misuse(workspace, &executable(&preset.output), edition)
}

/// Runs the tests under `tests/misuse` in an export, where the engine and gdext check less.
fn misuse(workspace: &Workspace, game: &Path, edition: Edition) -> Result<()> {
    const SUITE: &str = "misuse in an export";
    let tests = engine::discover(workspace)?;
    let tests = tests.iter().map(String::as_str);
    let tests: Vec<_> = tests.filter(|name| name.starts_with("misuse/")).collect();
    let mut command = Command::new(game);
    command.args(["--headless", "--fixed-fps", "60"]);
    command.env("GODOT_SILENCE_ROOT_WARNING", "1");
    engine::select(workspace, &mut command, SUITE, &tests)?;
    if edition == Edition::Prefixed {
        let (plain, prefixed) = (
            workspace.root.join(SNAPSHOT),
            game.with_file_name("api.txt"),
        );
        fs::write(
            &prefixed,
            baize_editions::prefix_words(&fs::read_to_string(plain)?),
        )?;
        command.env("BAIZE_API", prefixed);
    }
    let mut tally = Tally::default();
    engine::supervise(workspace, command, SUITE, false, &mut tally)?;
    let Tally { passed, failed } = tally;
    ensure!(
        passed > 0 && failed.is_empty(),
        "in the export, {passed} passed and these failed: {failed:#?}"
    );
    Ok(())
}

fn check_contents(workspace: &Workspace, project: &Path, contents: Contents) -> Result<()> {
    let addon = project.join(ADDON);
    for file in files_under(project)? {
        let is_in_place = file.starts_with(&addon) || file.starts_with(project.join(TEMPLATES));
        ensure!(
            is_in_place && !file.is_symlink(),
            "the zip holds {}",
            file.display()
        );
    }
    for name in [".gdignore", "BaizeGame/card_game.gd"] {
        ensure!(
            project.join(TEMPLATES).join(name).is_file(),
            "the zip lacks {name}"
        );
    }
    for name in ADDON_FILES {
        ensure!(addon.join(name).is_file(), "the zip lacks {name}");
    }
    let notices = fs::read_to_string(addon.join("THIRD_PARTY_NOTICES.md"))?;
    let credits = ["| godot |", "| serde |", "Permission is hereby granted"];
    expect(&notices, &credits)?;

    let platform = Platform::host()?;
    for library in platform.addon_libraries() {
        let name = library.path(workspace)?;
        let binary = Binary::read(&addon.join(&name))?;
        let has_help = binary.holds(SOME_HELP);
        ensure!(
            has_help == (contents == Contents::Addon && library.has_tag("editor")),
            "{name} {} the editor's help",
            if has_help { "holds" } else { "lacks" }
        );
        if platform == Platform::Linux {
            let (size, (major, minor)) = (binary.size(), binary.glibc()?);
            println!("{name}: {size} bytes, glibc {major}.{minor}");
            let largest = LARGEST_LINUX_LIBRARY + EDITOR_ALLOWANCE * usize::from(has_help);
            ensure!(size < largest, "{name} is too large");
            ensure!(binary.is_stripped()?, "{name} is not stripped");
            binary.check_glibc()?;
        }
    }
    Ok(())
}

fn exported_games(workspace: &Workspace) -> Result<()> {
    let (_, preset) = exporter(workspace)?;
    let scratch = workspace.shell.create_temp_dir()?;
    let folder = scratch.path().join("game");
    let game = ship::export(workspace, preset.platform, false, Some(&folder))?;
    for (flags, outcome) in [
        ("--autoplay --seed 1", "result: "),
        ("--game mirror-siege --autoplay", "stage 1: won"),
    ] {
        let log = play(Command::new(executable(&game)), scratch.path(), flags)?;
        expect(&log, &[outcome])?;
    }
    let has_notices = Binary::read(&pack_of(&game))?.holds("| godot |");
    ensure!(has_notices, "the game's own files lack the notices");
    Ok(())
}

/// The file that holds an exported game's resources.
fn pack_of(game: &Path) -> PathBuf {
    beside(game, ".pck").unwrap_or(game.to_owned())
}

/// Godot and this system's preset, with the template installed.
fn exporter(workspace: &Workspace) -> Result<(Godot, Preset)> {
    let godot = Godot::find(workspace)?;
    let preset = Preset::read(workspace, Platform::host()?)?;
    if godot.template(&preset.template("release")).is_none() {
        godot.install_templates(workspace)?;
    }
    Ok((godot, preset))
}

fn executable(export: &Path) -> PathBuf {
    match export.extension().is_some_and(|ending| ending == "app") {
        true => export.join("Contents/MacOS/Baize"),
        false => export.to_owned(),
    }
}

/// Runs a game without a window, started in `folder` and with its saves there.
fn play(mut game: Command, folder: &Path, flags: &str) -> Result<String> {
    game.args(["--headless", "--fixed-fps", "60", "--"]);
    game.args(flags.split_whitespace()).current_dir(folder);
    game.env(engine::USER_DATA, folder);
    game.env("GODOT_SILENCE_ROOT_WARNING", "1");
    run_cleanly(game)
}

fn run_cleanly(command: Command) -> Result<String> {
    let shown = format!("{command:?} failed");
    let log = run_to_end(command).and_then(|log| check_log(&log).map(|()| log));
    log.context(shown)
}
