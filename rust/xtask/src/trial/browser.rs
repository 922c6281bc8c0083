//! A phone's browser, which loads an exported game from loopback and touches it where it asks.

use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::thread;
use std::time::{Duration, Instant};

use anyhow::{Context, Result, anyhow, ensure};
use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::{Value, json};
use tiny_http::{Header, Request, Response};
use xshell::Shell;

use super::devtools::Page;
use super::machine::{KILLED, Machine, Play};
use crate::godot::check_log;

/// The screen in CSS pixels, as `trial.gd` has it for other machines, and its pixels to each.
const SCREEN: (u32, u32) = (360, 740);
const DENSITY: f64 = 2.0;
const PHONE: &str = "Mozilla/5.0 (Linux; Android 10; K) Chrome Mobile";
const LONGEST_PLAY: Duration = Duration::from_secs(900);
const ENDED: &str = "[trial] ended with";
/// Where Godot's page starts the engine.
const START: &str = "const engine = new Engine(";

pub struct Browser {
    page: Page,
    site: Arc<tiny_http::Server>,
    /// The script that gives the page its flags, once there is one.
    flags: Option<Value>,
    /// The game's `index.html`.
    game: PathBuf,
    pictures: u32,
}

impl Browser {
    /// A page with threads must be `isolated`, which most static hosts cannot do.
    pub fn open(shell: &Shell, game: &Path, isolated: bool) -> Result<Self> {
        let text = fs::read_to_string(game)?;
        ensure!(text.contains(START), "this is not Godot's page");
        let hooks = format!(
            "GODOT_CONFIG.args = window.trialArguments;\n\
            GODOT_CONFIG.onExit = (code) => console.log('{ENDED} ' + code);\n{START}"
        );
        fs::write(game, text.replace(START, &hooks))?;

        let site = Arc::new(tiny_http::Server::http("127.0.0.1:0").map_err(|e| anyhow!(e))?);
        let (requests, index) = (site.clone(), game.to_owned());
        thread::spawn(move || {
            for request in requests.incoming_requests() {
                // The page may have gone by now.
                let _ = serve(request, &index, isolated);
            }
        });
        let mut page = Page::open(shell, &game.with_file_name("profile"))?;
        let screen = json!({
            "width": SCREEN.0, "height": SCREEN.1, "deviceScaleFactor": DENSITY, "mobile": true
        });
        for (method, parameters) in [
            ("Page.enable", json!({})),
            ("Runtime.enable", json!({})),
            ("Emulation.setDeviceMetricsOverride", screen),
            (
                "Emulation.setTouchEmulationEnabled",
                json!({"enabled": true}),
            ),
            (
                "Emulation.setUserAgentOverride",
                json!({"userAgent": PHONE}),
            ),
        ] {
            page.call(method, parameters)?;
        }
        Ok(Self {
            page,
            site,
            flags: None,
            game: game.to_owned(),
            pictures: 0,
        })
    }

    /// Loads the page, or reloads it.
    fn load(&mut self, play: &Play) -> Result<()> {
        let source = format!("window.trialArguments = {};", json!(play.arguments()));
        let add = json!({ "source": source });
        let script = (self.page).call("Page.addScriptToEvaluateOnNewDocument", add)?;
        match self.flags.replace(script) {
            Some(old) => {
                (self.page).call("Page.removeScriptToEvaluateOnNewDocument", old)?;
                self.page.call("Page.reload", json!({}))?
            }
            None => {
                let url = format!("http://{}/index.html", self.site.server_addr());
                self.page.call("Page.navigate", json!({ "url": url }))?
            }
        };
        // What the last page still says is not this one's.
        while self.page.next_event()?["method"] != "Page.frameNavigated" {}
        Ok(())
    }

    /// Adds what the page prints to `log`, and does as it asks, until the game ends.
    fn follow(&mut self, play: &Play, log: &mut String) -> Result<()> {
        let started = Instant::now();
        loop {
            ensure!(started.elapsed() < LONGEST_PLAY, "it did not end");
            let event = self.page.next_event()?;
            let details = &event["params"];
            ensure!(
                event["method"] != "Runtime.exceptionThrown",
                "the page threw {}",
                details["exceptionDetails"]["exception"]["description"]
            );
            if event["method"] != "Runtime.consoleAPICalled" {
                continue;
            }
            let words = details["args"].as_array().into_iter().flatten();
            let line = Vec::from_iter(words.filter_map(|it| it["value"].as_str())).join(" ");
            match Vec::from_iter(line.split(' '))[..] {
                [
                    "[trial]",
                    action @ ("tap" | "press" | "move" | "release"),
                    x,
                    y,
                ] => {
                    self.touch(action, x.parse()?, y.parse()?)?;
                }
                ["[trial]", "picture"] => self.take_picture(play)?,
                _ => *log += &format!("{line}\n"),
            }
            ensure!(!line.contains("SCRIPT ERROR"), "a script failed");
            if let Some(code) = line.strip_prefix(ENDED) {
                ensure!(code == " 0", "it ended with{code}");
            }
            if line == KILLED || line.starts_with(ENDED) {
                return Ok(());
            }
        }
    }

    fn touch(&mut self, action: &str, x: f64, y: f64) -> Result<()> {
        let kinds: &[&str] = match action {
            "tap" => &["touchStart", "touchEnd"],
            "press" => &["touchStart"],
            "move" => &["touchMove"],
            _ => &["touchEnd"],
        };
        let points = json!([{"x": x / DENSITY, "y": y / DENSITY}]);
        for kind in kinds {
            let event = json!({"type": kind, "touchPoints": points});
            self.page.call("Input.dispatchTouchEvent", event)?;
        }
        Ok(())
    }

    fn take_picture(&mut self, play: &Play) -> Result<()> {
        let picture = self.page.call("Page.captureScreenshot", json!({}))?;
        let bytes = BASE64_STANDARD.decode(picture["data"].as_str().unwrap_or_default())?;
        self.pictures += 1;
        let name = format!("picture {:02} {play}.png", self.pictures);
        Ok(fs::write(self.game.with_file_name(name), bytes)?)
    }
}

impl Machine for Browser {
    fn name(&self) -> &'static str {
        "Chromium"
    }

    fn play(&mut self, play: &Play) -> Result<String> {
        let mut log = String::new();
        self.load(play)?;
        if let Err(error) = self.follow(play, &mut log) {
            let _ = self.take_picture(play);
            return Err(error).context(format!("it printed:\n{log}"));
        }
        check_log(&log).map(|()| log)
    }
}

impl Drop for Browser {
    fn drop(&mut self) {
        self.site.unblock();
    }
}

/// Answers with a file beside `index`.
fn serve(request: Request, index: &Path, isolated: bool) -> Result<()> {
    let name = request.url().rsplit('/').next().unwrap_or_default();
    let Ok(file) = File::open(index.with_file_name(name)) else {
        return Ok(request.respond(Response::empty(404))?);
    };
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html",
        Some("js") => "text/javascript",
        Some("wasm") => "application/wasm",
        _ => "application/octet-stream",
    };
    let isolation = [
        ("Cross-Origin-Opener-Policy", "same-origin"),
        ("Cross-Origin-Embedder-Policy", "require-corp"),
    ];
    let headers = isolation.into_iter().filter(|_| isolated);
    let headers = headers.chain([("Content-Type", kind)]);
    let headers = headers.filter_map(|(name, value)| Header::from_bytes(name, value).ok());
    Ok(request.respond(headers.fold(Response::from_file(file), Response::with_header))?)
}
