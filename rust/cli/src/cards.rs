//! `baize cards`: checks a card sheet and prints it as normalised JSON.

use std::fs::File;
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use baize_sheets::{Errors, Format, MAX_BYTES};

/// Check a card sheet and print its cards as normalised JSON.
#[derive(clap::Args)]
pub struct Args {
    /// The sheet: a CSV, TSV or JSON file
    file: PathBuf,
}

pub fn run(args: Args) -> Result<()> {
    let path = &args.file;
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse a file, and a pipe has no length to ask for.
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    let cards = baize_sheets::read(&bytes, Format::of_path(path))
        .map_err(|errors| report(path, &errors))?;

    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, &cards).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

fn report(path: &Path, errors: &Errors) -> anyhow::Error {
    match errors.messages() {
        [only] => anyhow!("{}: {only}", path.display()),
        many => anyhow!("{}:\n  {}", path.display(), many.join("\n  ")),
    }
}
