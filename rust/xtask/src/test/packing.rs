//! Packs the addon while the other stages run. Its release builds are slow, and the in-engine
//! tests leave a core idle.

use std::fs::{self, File};
use std::path::PathBuf;
use std::process::{Child, Command, Stdio};

use anyhow::{Context, Result, ensure};

use crate::ship::{self, Contents, Edition, Platform, Preset, Toolchain};
use crate::workspace::{Workspace, step};

/// Writes both editions' zips. It builds the games' library last, so that their export finds it made.
pub fn pack(workspace: &Workspace) -> Result<()> {
    for edition in Edition::ALL {
        let zip = workspace.target().join(edition.zip_name());
        ship::package(workspace, &[], Contents::AddonWithoutHelp, edition, &zip)?;
    }
    let (toolchain, scratch) = (
        Toolchain::current(workspace)?,
        workspace.shell.create_temp_dir()?,
    );
    for library in Preset::read(workspace, Platform::host()?)?.libraries()? {
        let kind = (Contents::Games, Edition::Plain);
        ship::build(workspace, &toolchain, library, kind, scratch.path())?;
    }
    Ok(())
}

/// A running `cargo xtask pack-for-tests`.
pub struct Packing {
    child: Child,
    log: PathBuf,
}

impl Packing {
    pub fn start(workspace: &Workspace) -> Result<Self> {
        let folder = workspace.target();
        let log = folder.join("package.log");
        fs::create_dir_all(folder)?;
        let xtask = std::env::current_exe()?;
        // At the lowest priority, so that no test runs out of time for it.
        let mut command = Command::new(if cfg!(unix) { "nice".as_ref() } else { &*xtask });
        if cfg!(unix) {
            command.args(["-n", "19"]).arg(&xtask);
        }
        command.arg("pack-for-tests");
        let output = File::create(&log)?;
        command.stdout(output.try_clone()?).stderr(output);
        let child = command.stdin(Stdio::null()).spawn();
        let child = child.context("could not start `xtask package`")?;
        Ok(Self { child, log })
    }

    /// Waits for the zips.
    pub fn finish(&mut self) -> Result<()> {
        step(&format!("Packing the addon; see {}", self.log.display()));
        let is_packed = self.child.wait()?.success();
        ensure!(is_packed, "{}", fs::read_to_string(&self.log)?);
        Ok(())
    }
}

impl Drop for Packing {
    fn drop(&mut self) {
        // Either can only fail if the child has already ended.
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
