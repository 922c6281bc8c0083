//! Judges a run by its log, since Godot exits with 0 after script errors, panics and leaks.
//!
//! The runner brackets each test with marker lines and judges the errors in between itself, as only
//! it knows which were expected. An error or warning anywhere else fails the run.

use super::Tally;

const MARKER: &str = "[test] ";
const COMPLAINTS: [&str; 4] = ["ERROR:", "SCRIPT ERROR:", "SHADER ERROR:", "WARNING:"];
/// The virtual display has no vertical sync.
const HARMLESS: &str = "Could not set V-Sync mode";

pub struct EngineLog<'a> {
    tally: &'a mut Tally,
    verbose: bool,
    process_id: Option<u32>,
    running: Option<Running>,
    stray_complaint: Option<String>,
    finished: bool,
}

struct Running {
    name: String,
    output: Vec<String>,
}

impl<'a> EngineLog<'a> {
    pub fn new(tally: &'a mut Tally, verbose: bool) -> Self {
        Self {
            tally,
            verbose,
            process_id: None,
            running: None,
            stray_complaint: None,
            finished: false,
        }
    }

    /// The engine's process, once the runner has named it.
    pub fn process_id(&self) -> Option<u32> {
        self.process_id
    }

    pub fn read(&mut self, line: &str) {
        let marker = line.strip_prefix(MARKER);
        match marker.map(|rest| rest.split_once(' ').unwrap_or((rest, ""))) {
            Some(("process", id)) => self.process_id = id.parse().ok(),
            Some(("begin", name)) => {
                self.end_test(false, "");
                let (name, output) = (name.to_owned(), Vec::new());
                self.running = Some(Running { name, output });
            }
            Some(("passed", time)) => self.end_test(true, time),
            Some(("failed", time)) => self.end_test(false, time),
            Some(("finished", _)) => self.finished = true,
            _ => self.read_output(line),
        }
    }

    fn read_output(&mut self, line: &str) {
        if let Some(test) = &mut self.running {
            test.output.push(line.to_owned());
            return;
        }
        let complains = COMPLAINTS.iter().any(|word| line.starts_with(word));
        if (complains && !line.contains(HARMLESS)) || is_panic(line) || line.contains(" leaked") {
            self.stray_complaint.get_or_insert_with(|| line.to_owned());
        }
        if self.stray_complaint.is_some() || self.verbose {
            println!("{line}");
        }
    }

    fn end_test(&mut self, passed: bool, time: &str) {
        let Some(Running { name, output }) = self.running.take() else {
            return;
        };
        let passed = passed && !output.iter().any(|line| is_panic(line));
        println!("{} {name} {time}", if passed { "ok    " } else { "FAILED" });
        if !passed || self.verbose {
            output.iter().for_each(|line| println!("    {line}"));
        }
        self.tally.record(&name, passed);
    }

    /// Counts whatever went wrong outside the tests as one more failure.
    pub fn finish(mut self, suite: &str, abnormal_end: Option<String>) {
        self.end_test(false, "");
        let cut_short = (!self.finished).then(|| "Godot stopped before the end".to_owned());
        if let Some(fault) = abnormal_end.or(self.stray_complaint).or(cut_short) {
            self.tally.record(&format!("{suite}: {fault}"), false);
        }
    }
}

fn is_panic(line: &str) -> bool {
    line.contains("[panic") || line.contains("panicked")
}

#[cfg(test)]
mod tests {
    use super::*;

    const PASS: &str = "[test] begin a\n[test] passed\n";
    const END: &str = "[test] finished\n";

    fn judge(parts: &[&str], abnormal_end: Option<&str>) -> (usize, usize) {
        let mut tally = Tally::default();
        let mut log = EngineLog::new(&mut tally, false);
        parts.concat().lines().for_each(|line| log.read(line));
        log.finish("suite", abnormal_end.map(str::to_owned));
        (tally.passed, tally.failed.len())
    }

    #[test]
    fn verdicts_inside_a_test_are_the_runners() {
        let expected_error = "[test] begin b\nERROR: expected\n[test] passed\n";
        let failure = "[test] begin c\n[test] failed\n";
        assert_eq!(judge(&[PASS, expected_error, failure, END], None), (2, 1));
    }

    #[test]
    fn a_panic_fails_a_test_that_the_runner_passed() {
        let panic = "[test] begin a\nERROR: [panic src/lib.rs:1] oh\n[test] passed\n";
        assert_eq!(judge(&[panic, END], None), (0, 1));
    }

    #[test]
    fn errors_and_leaks_outside_tests_fail_the_run() {
        assert_eq!(
            judge(&["SCRIPT ERROR: Parse Error\n", PASS, END], None),
            (1, 1)
        );
        let leak = "WARNING: ObjectDB instances leaked at exit\n";
        assert_eq!(judge(&[PASS, END, leak], None), (1, 1));
    }

    #[test]
    fn a_run_that_crashes_or_stops_early_fails() {
        assert_eq!(judge(&[PASS], None), (1, 1));
        assert_eq!(judge(&[PASS, END], Some("crashed")), (1, 1));
        assert_eq!(judge(&["[test] begin a\n"], Some("hung")), (0, 2));
    }
}
