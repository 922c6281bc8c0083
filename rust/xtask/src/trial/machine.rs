//! What is played, and the machines that run as a process of this one.

use std::ffi::OsString;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Result, ensure};

use crate::godot::{check_log, run_to_exit};
use crate::test::USER_DATA;

/// What `trial.gd` prints before it ends the game with no last word.
pub const KILLED: &str = "[trial] killed";

/// One start of a game.
pub struct Play {
    /// A method of `tests/platforms/trial.gd`, or nothing.
    trial: &'static str,
    flags: String,
    /// Whether it takes up what the one before it left.
    pub goes_on: bool,
}

impl Play {
    pub fn new(trial: &'static str, flags: &str) -> Self {
        Self {
            trial,
            flags: flags.to_owned(),
            goes_on: false,
        }
    }

    pub fn going_on(self) -> Self {
        let goes_on = true;
        Self { goes_on, ..self }
    }

    /// A trick game by touch, which is killed and taken up again.
    pub fn interrupted() -> [Self; 2] {
        [
            Self::new("begin", "--seed 1 --rounds 1 --level expert"),
            Self::new("resume", "").going_on(),
        ]
    }

    /// Bots alone, at a game of each kind: of two seats, built in, scripted, and Mirror Siege.
    pub fn by_bots() -> [Self; 4] {
        let watch = |flags| Self::new("watch", &format!("{flags} --autoplay --seed 1 --rounds 1"));
        [
            watch("--game tricks --level expert"),
            watch("--game hearts --level expert"),
            watch("--game crazy-eights --seats 2 --level counter"),
            Self::new("", "--game mirror-siege --autoplay"),
        ]
    }

    /// The end of the engine's command line.
    pub fn arguments(&self) -> Vec<String> {
        let trial = (!self.trial.is_empty()).then(|| format!("--trial={}", self.trial));
        let flags = ["--"].into_iter().chain(self.flags.split_whitespace());
        trial.into_iter().chain(flags.map(str::to_owned)).collect()
    }
}

impl fmt::Display for Play {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        let mut words = self.flags.split_whitespace();
        let game = words.find(|word| *word == "--game").and(words.next());
        let title = format!("{} {}", self.trial, game.unwrap_or_default());
        formatter.write_str(title.trim())
    }
}

pub trait Machine {
    fn name(&self) -> &'static str;

    /// Returns the log, which has no error in it. Saves are kept from one call to the next.
    fn play(&mut self, play: &Play) -> Result<String>;
}

/// An exported game without a window.
pub struct Program {
    name: &'static str,
    pub game: PathBuf,
    /// An emulator and its arguments.
    launcher: Vec<OsString>,
}

impl Program {
    pub fn new(name: &'static str, game: &Path, launcher: &[OsString]) -> Self {
        Self {
            name,
            game: game.to_owned(),
            launcher: launcher.to_vec(),
        }
    }

    /// Starts it with its saves in the folder `saves` beside it.
    pub fn command(&self, saves: &str) -> Command {
        let mut words = self.launcher.iter().map(Path::new).chain([&*self.game]);
        let mut command = Command::new(words.next().unwrap_or(&self.game));
        command.args(words).arg("--headless");
        command.env(USER_DATA, self.game.with_file_name(saves));
        command.env("GODOT_SILENCE_ROOT_WARNING", "1");
        command
    }

    /// Returns the log, unjudged.
    pub fn run(&self, play: &Play) -> Result<String> {
        let mut command = self.command("saves");
        command.args(["--fixed-fps", "60"]).args(play.arguments());
        let (status, log) = run_to_exit(command)?;
        let has_ended_well = status.success() || log.contains(KILLED);
        ensure!(has_ended_well, "it ended with {status}:\n{log}");
        Ok(log)
    }
}

impl Machine for Program {
    fn name(&self) -> &'static str {
        self.name
    }

    fn play(&mut self, play: &Play) -> Result<String> {
        let log = self.run(play)?;
        check_log(&log).map(|()| log)
    }
}
