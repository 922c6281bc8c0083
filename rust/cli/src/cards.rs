//! `baize cards`: checks a card sheet and prints it as normalised JSON.

use std::fs::{self, File};
use std::io::{self, BufWriter, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use baize_sheets::{ColumnMap, Errors, Format, MAX_BYTES, Sheet};

/// Check a card sheet and print its cards as normalised JSON.
#[derive(clap::Args)]
pub struct Args {
    /// The sheet: a CSV, TSV, JSON, XLSX or ODS file, or a folder of JSON files
    file: PathBuf,
    /// Read the column HEADING as FIELD, as in count=qty; may be repeated
    #[arg(long, value_name = "FIELD=HEADING", value_parser = mapping)]
    map: Vec<(String, String)>,
}

fn mapping(text: &str) -> Result<(String, String), String> {
    let (field, heading) =
        (text.split_once('=')).ok_or("expected FIELD=HEADING, as in count=qty")?;
    ColumnMap::default().insert(field, heading)?;
    Ok((field.into(), heading.into()))
}

pub fn run(args: Args) -> Result<()> {
    let path = &args.file;
    let mut map = ColumnMap::default();
    for (field, heading) in &args.map {
        map.insert(field, heading)
            .map_err(|cause| anyhow!("--map: {cause}"))?;
    }
    let sheet = if path.is_dir() {
        read_folder(path, &map)?
    } else {
        baize_sheets::read(&bytes(path)?, Format::of_path(path), &map)
    };
    let sheet = sheet.map_err(|errors| report(path, &errors))?;
    for warning in &sheet.warnings {
        // A closed standard error is no reason to withhold the cards.
        _ = writeln!(io::stderr(), "warning: {}: {warning}", path.display());
    }

    let mut out = BufWriter::new(io::stdout().lock());
    serde_json::to_writer_pretty(&mut out, &sheet.cards).map_err(io::Error::from)?;
    writeln!(out)?;
    Ok(out.flush()?)
}

fn bytes(path: &Path) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    // One byte past the limit is enough to refuse a file, and a pipe has no length to ask for.
    File::open(path)
        .and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_end(&mut bytes))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Reads the `.json` files that are directly in a folder and not hidden.
fn read_folder(folder: &Path, map: &ColumnMap) -> Result<Result<Sheet, Errors>> {
    let mut paths: Vec<PathBuf> = fs::read_dir(folder)
        .and_then(|entries| entries.map(|entry| Ok(entry?.path())).collect())
        .with_context(|| format!("cannot read {}", folder.display()))?;
    let name = |path: &Path| path.file_name().unwrap_or_default().display().to_string();
    paths.retain(|path| {
        Format::of_path(path) == Format::Json && !name(path).starts_with('.') && !path.is_dir()
    });
    paths.sort();
    let mut failure = None;
    let files = paths.iter().map_while(|path| {
        let bytes = bytes(path).map_err(|error| failure = Some(error));
        Some((name(path), bytes.ok()?))
    });
    let sheet = baize_sheets::read_folder(files, map);
    failure.map_or(Ok(sheet), Err)
}

fn report(path: &Path, errors: &Errors) -> anyhow::Error {
    match errors.messages() {
        [only] => anyhow!("{}: {only}", path.display()),
        many => anyhow!("{}:\n  {}", path.display(), many.join("\n  ")),
    }
}
