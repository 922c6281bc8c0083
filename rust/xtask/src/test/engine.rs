//! Finds the in-engine tests and runs them in Godot.

use std::fs;
use std::io::{self, BufRead, BufReader};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::Tally;
use super::engine_log::EngineLog;
use crate::api::SNAPSHOT;
use crate::godot::Godot;
use crate::tools;
use crate::workspace::{Workspace, empty_folder, files_under, step};

/// An engine that prints nothing for this long has hung.
const LONGEST_SILENCE: Duration = Duration::from_secs(300);
/// The environment variable that decides where `user://` is.
pub const USER_DATA: &str = match (cfg!(windows), cfg!(target_os = "macos")) {
    (true, _) => "APPDATA",
    (_, true) => "HOME",
    _ => "XDG_DATA_HOME",
};
const GLES: &str = "opengl3_es";
const RUNNER: [&str; 4] = [
    "--fixed-fps",
    "60",
    "--script",
    "res://tests/support/runner.gd",
];

/// Every in-engine test, named as `area/test_file.gd::test_method`.
pub fn discover(workspace: &Workspace) -> Result<Vec<String>> {
    let folder = workspace.project().join("tests");
    let mut tests = Vec::new();
    for file in files_under(&folder)? {
        let name = file.file_name().unwrap_or_default().to_string_lossy();
        let path = file
            .strip_prefix(&folder)?
            .to_string_lossy()
            .replace('\\', "/");
        if name.starts_with("test_") && name.ends_with(".gd") {
            let source = fs::read_to_string(&file)?;
            let methods = source
                .lines()
                .filter_map(|l| l.strip_prefix("func test_")?.split_once('('));
            tests.extend(methods.map(|(method, _)| format!("{path}::test_{method}")));
        }
    }
    Ok(tests)
}

pub fn run(
    workspace: &Workspace,
    godot: &Godot,
    tests: &[String],
    verbose: bool,
    tally: &mut Tally,
) -> Result<()> {
    let (rendered, headless): (Vec<&str>, Vec<&str>) = tests
        .iter()
        .map(String::as_str)
        .partition(|name| name.starts_with("rendered/"));
    // Phones and browsers draw with OpenGL ES, which of the desktops only Linux offers.
    let for_phones = rendered
        .iter()
        .copied()
        .filter(|_| cfg!(target_os = "linux"));
    for (suite, tests, driver) in [
        ("headless tests", headless, None),
        ("rendered tests", rendered.clone(), Some("opengl3")),
        (
            "rendered tests on OpenGL ES",
            for_phones.collect(),
            Some(GLES),
        ),
    ] {
        if tests.is_empty() {
            continue;
        }
        step(&format!("In-engine {suite}"));
        let mut command = godot.command(workspace);
        if let Some(driver) = driver {
            command.args(["--rendering-driver", driver]);
            command.args(["--audio-driver", "Dummy", "--disable-vsync"]);
            command = on_virtual_display(workspace, command)?;
        } else {
            command.arg("--headless");
        }
        command.args(RUNNER);
        select(workspace, &mut command, suite, &tests)?;
        let screenshots = workspace.target().join("screenshots");
        let own_folder = driver.filter(|&name| name == GLES).unwrap_or_default();
        command.env("BAIZE_SCREENSHOTS", screenshots.join(own_folder));
        command.env("BAIZE_DRIVER", driver.unwrap_or_default());
        supervise(workspace, command, suite, verbose, tally)?;
    }
    Ok(())
}

/// Ends a command line with the tests that the runner is to run.
pub fn select(
    workspace: &Workspace,
    command: &mut Command,
    suite: &str,
    tests: &[&str],
) -> Result<()> {
    // The names go in a file because Windows allows only a short command line.
    let list = workspace
        .target()
        .join(format!("{}.txt", suite.replace(' ', "-")));
    fs::write(&list, tests.join("\n"))?;
    command.arg("--").arg(list);
    command.env("BAIZE_API", workspace.root.join(SNAPSHOT));
    Ok(())
}

/// Wraps a command in Xvfb on Linux. Elsewhere it opens a real window.
pub fn on_virtual_display(workspace: &Workspace, godot: Command) -> Result<Command> {
    if !cfg!(target_os = "linux") {
        return Ok(godot);
    }
    tools::virtual_display(&workspace.shell)?;
    let mut xvfb = Command::new("xvfb-run");
    xvfb.args(["--auto-servernum", "--server-args=-screen 0 1920x1200x24"]);
    xvfb.arg(godot.get_program()).args(godot.get_args());
    xvfb.envs(
        godot
            .get_envs()
            .filter_map(|(key, value)| Some((key, value?))),
    );
    xvfb.env_remove("WAYLAND_DISPLAY");
    Ok(xvfb)
}

/// Runs Godot with an empty `user://`, and judges it by its log as well as by its exit.
pub fn supervise(
    workspace: &Workspace,
    mut command: Command,
    suite: &str,
    verbose: bool,
    tally: &mut Tally,
) -> Result<()> {
    let user_data = workspace
        .target()
        .join("user-data")
        .join(suite.replace(' ', "-"));
    empty_folder(&user_data)?;
    let (reader, writer) = io::pipe()?;
    command.env(USER_DATA, user_data).stdin(Stdio::null());
    command.stdout(writer.try_clone()?).stderr(writer);
    let mut child = command.spawn().context("could not start Godot")?;
    // The command holds the pipe's writing end, which would keep the log from ever ending.
    drop(command);

    let (sender, lines) = mpsc::channel();
    thread::spawn(move || {
        let mut lines = BufReader::new(reader).split(b'\n').map_while(Result::ok);
        lines.try_for_each(|line| sender.send(String::from_utf8_lossy(&line).into_owned()))
    });
    let mut log = EngineLog::new(tally, verbose);
    let hung = loop {
        match lines.recv_timeout(LONGEST_SILENCE) {
            Ok(line) => log.read(line.trim_end()),
            Err(error) => break error == RecvTimeoutError::Timeout,
        }
    };
    if hung {
        stop(workspace, &mut child, log.process_id());
    }
    let status = child.wait()?;
    let abnormal_end = match hung {
        true => Some("Godot hung".to_owned()),
        false => (!status.success()).then(|| format!("Godot crashed ({status})")),
    };
    log.finish(suite, abnormal_end);
    Ok(())
}

/// Ends the engine itself where it is known, so that `xvfb-run` lives to take its display down.
fn stop(workspace: &Workspace, child: &mut Child, engine: Option<u32>) {
    let kill = |id: u32| {
        workspace
            .shell
            .cmd("sh")
            .args(["-c", &format!("kill -9 {id}")])
            .quiet()
            .run()
    };
    if !(cfg!(unix) && engine.is_some_and(|id| kill(id).is_ok())) {
        // It can only fail if the child has already ended.
        let _ = child.kill();
    }
}
