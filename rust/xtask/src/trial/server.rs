//! The app as a server on loopback, with one table of Hearts and one free seat.

use std::io::{BufRead, BufReader};
use std::net::TcpListener;
use std::process::{Child, Stdio};
use std::sync::mpsc::{self, Receiver};
use std::thread;
use std::time::Duration;

use anyhow::{Context, Result};

use super::machine::Program;

const TABLE: &str = "--game hearts --websocket --code TRIAL";
const PATIENCE: Duration = Duration::from_secs(60);
/// It runs at 60 frames a second, so this ends it after half an hour if nothing else does.
const MOST_FRAMES: &str = "108000";

pub struct Server {
    child: Child,
    lines: Receiver<String>,
    port: u16,
}

impl Server {
    pub fn start(app: &Program) -> Result<Self> {
        let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
        let flags = format!(
            "--max-fps 60 --quit-after {MOST_FRAMES} -- --serve {port} --bind 127.0.0.1 {TABLE} \
            --rounds 1 --bots 3 --bot-delay 0 --grace 600"
        );
        let mut command = app.command(&format!("server-{port}"));
        command
            .args(flags.split_whitespace())
            .stdout(Stdio::piped());
        let mut child = command.spawn().context("could not start the server")?;
        let output = BufReader::new(child.stdout.take().context("it has no output")?);
        let (sender, lines) = mpsc::channel();
        thread::spawn(move || {
            (output.lines().map_while(Result::ok)).try_for_each(|l| sender.send(l))
        });
        let server = Self { child, lines, port };
        server.wait_for("code: ")?;
        Ok(server)
    }

    /// What a guest is started with.
    pub fn flags(&self) -> String {
        format!("{TABLE} --join 127.0.0.1:{}", self.port)
    }

    /// Its next line that begins so.
    pub fn wait_for(&self, start: &str) -> Result<String> {
        let mut lines = std::iter::from_fn(|| self.lines.recv_timeout(PATIENCE).ok());
        let line = lines.find(|line| line.starts_with(start));
        line.with_context(|| format!("the server never printed \"{start}\""))
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        // Either can only fail if it has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
