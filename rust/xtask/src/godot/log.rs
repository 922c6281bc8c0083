//! Judges what Godot or an exported game has printed, since it exits with 0 after most errors.

use anyhow::{Result, ensure};

pub fn check_log(log: &str) -> Result<()> {
    let complaints = ["ERROR:", "WARNING:", "panic"];
    let mut lines = log.lines().filter(|line| !is_the_templates_fault(line));
    let complains = lines.any(|line| complaints.iter().any(|word| line.contains(word)));
    ensure!(!complains, "Godot complained:\n{log}");
    Ok(())
}

/// Debian's release template says this whenever a container loses a child, even without Baize.
fn is_the_templates_fault(line: &str) -> bool {
    let signals = ["'size_flags_changed'", "'visibility_changed'"];
    line.starts_with("ERROR: Attempt to disconnect a nonexistent connection")
        && signals.iter().any(|signal| line.contains(signal))
}

pub fn expect(text: &str, phrases: &[&str]) -> Result<()> {
    for phrase in phrases {
        ensure!(text.contains(phrase), "\"{phrase}\" is not in:\n{text}");
    }
    Ok(())
}
