//! One page of a headless Chromium, driven by its DevTools protocol over a pipe.

use std::collections::VecDeque;
use std::io::{BufRead, BufReader, Write};
use std::path::Path;
use std::process::{Child, ChildStdin, Command, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result, bail};
use serde_json::{Value, json};
use xshell::{Shell, cmd};

use crate::tools::{self, on_path};

/// A page that says nothing for this long has hung.
const LONGEST_SILENCE: Duration = Duration::from_secs(120);
/// It draws with its software renderer, and asks nothing of the network by itself.
const FLAGS: &str = "--headless --remote-debugging-pipe --use-angle=swiftshader \
    --enable-unsafe-swiftshader --no-first-run --disable-quic --disable-background-networking \
    --disable-component-update --disable-sync --mute-audio --no-proxy-server";

pub struct Page {
    chromium: Child,
    input: ChildStdin,
    output: Receiver<Value>,
    /// Events that came while an answer was awaited.
    events: VecDeque<Value>,
    session: Option<Value>,
    calls: u64,
}

impl Page {
    /// Everything that the browser stores goes in the folder `profile`.
    pub fn open(shell: &Shell, profile: &Path) -> Result<Self> {
        let find = || ["chromium", "google-chrome"].into_iter().find_map(on_path);
        if find().is_none() {
            tools::system_packages(shell, &["chromium"])?;
        }
        // It reads from descriptor 3, and writes to 4.
        let mut command = Command::new("sh");
        command.args([
            "-c",
            r#"exec "$0" "$@" 3<&0 4>&1 </dev/null >/dev/null 2>&1"#,
        ]);
        command.arg(find().context("there is no chromium on PATH")?);
        command.args(FLAGS.split_whitespace());
        command.arg("--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1");
        command.arg(format!("--user-data-dir={}", profile.display()));
        // It refuses to start as root with its sandbox.
        command.args((cmd!(shell, "id -u").read()? == "0").then_some("--no-sandbox"));
        let mut chromium = command
            .stdin(Stdio::piped())
            .stdout(Stdio::piped())
            .spawn()?;
        let pipes = chromium.stdin.take().zip(chromium.stdout.take());
        let (input, messages) = pipes.context("Chromium has no pipe")?;
        let (sender, output) = mpsc::channel();
        thread::spawn(move || {
            let messages = BufReader::new(messages).split(0).map_while(Result::ok);
            let mut messages = messages.filter_map(|bytes| serde_json::from_slice(&bytes).ok());
            messages.try_for_each(|message| sender.send(message))
        });
        let mut page = Self {
            chromium,
            input,
            output,
            events: VecDeque::new(),
            session: None,
            calls: 0,
        };
        let target = page.call("Target.createTarget", json!({"url": "about:blank"}))?;
        let attach = json!({"targetId": target["targetId"], "flatten": true});
        page.session = Some(page.call("Target.attachToTarget", attach)?["sessionId"].take());
        Ok(page)
    }

    pub fn call(&mut self, method: &str, parameters: Value) -> Result<Value> {
        self.calls += 1;
        let mut call = json!({"id": self.calls, "method": method, "params": parameters});
        if let Some(session) = &self.session {
            call["sessionId"] = session.clone();
        }
        write!(self.input, "{call}\0").context("Chromium has ended")?;
        loop {
            let mut message = self.receive()?;
            if message["id"] != self.calls {
                self.events.push_back(message);
            } else if let Some(error) = message.get("error") {
                bail!("Chromium refused {method}: {error}");
            } else {
                return Ok(message["result"].take());
            }
        }
    }

    pub fn next_event(&mut self) -> Result<Value> {
        self.events.pop_front().map_or_else(|| self.receive(), Ok)
    }

    fn receive(&self) -> Result<Value> {
        let message = self.output.recv_timeout(LONGEST_SILENCE);
        message.context("Chromium has hung or ended")
    }
}

impl Drop for Page {
    fn drop(&mut self) {
        self.session = None;
        if self.call("Browser.close", json!({})).is_err() {
            // It can only fail if Chromium has already ended.
            let _ = self.chromium.kill();
        }
        let _ = self.chromium.wait();
    }
}
