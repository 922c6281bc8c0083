//! The `baize` command. Each subcommand is a module with an `Args` and a `run`.

mod analyse;
mod arena;
mod cards;
mod invent;
mod rate;
mod replay;
mod rules_arg;

use std::io::{self, ErrorKind};
use std::process::ExitCode;

use clap::Parser;

/// Tools for Baize's card games.
#[derive(Parser)]
#[command(name = "baize", version)]
enum Command {
    Analyse(analyse::Args),
    Arena(arena::Args),
    Cards(cards::Args),
    Invent(invent::Args),
    Rate(rate::Args),
    Replay(replay::Args),
}

fn main() -> ExitCode {
    let result = match Command::parse() {
        Command::Analyse(args) => analyse::run(args),
        Command::Arena(args) => arena::run(args),
        Command::Cards(args) => cards::run(args),
        Command::Invent(args) => invent::run(args),
        Command::Rate(args) => rate::run(args),
        Command::Replay(args) => replay::run(args),
    };
    match result {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if reader_left(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::FAILURE
        }
    }
}

/// Whether the program that reads our output has closed it, as `head` does.
fn reader_left(error: &anyhow::Error) -> bool {
    error
        .downcast_ref::<io::Error>()
        .is_some_and(|error| error.kind() == ErrorKind::BrokenPipe)
}
