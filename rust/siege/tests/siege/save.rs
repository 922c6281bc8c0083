use baize_siege::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use rand::SeedableRng;
use rand_pcg::Pcg64Mcg;
use serde_json::{Value, json};

use crate::bot::{Bot, new_run};

fn fixture() -> Value {
    let file = include_str!("../../../../godot_project/tests/mirror_siege/save_v1.json");
    serde_json::from_str::<Value>(file).unwrap()["data"].take()
}

fn is_on(run: &Run) -> bool {
    matches!(run.phase(), Phase::Battle | Phase::Draft)
}

#[test]
fn version_1_still_loads() {
    let run = Run::load(&fixture()).unwrap();
    assert_eq!(
        (run.stage(), run.turn(), run.phase()),
        (2, 4, Phase::Battle)
    );
    assert_eq!(json!(run), fixture());
}

#[test]
fn every_step_of_a_run_resumes_exactly() {
    for seed in 0..4 {
        let mut run = new_run(seed);
        let mut rng = Pcg64Mcg::seed_from_u64(0);
        while is_on(&run) {
            Bot::Careful.step(&mut run, &mut rng);
            assert_eq!(Run::load(&json!(run)).unwrap(), run);
        }
    }
}

#[test]
fn foreign_and_impossible_saves_are_refused() {
    let edited = |pointer, value| {
        let mut save = fixture();
        *save.pointer_mut(pointer).unwrap() = value;
        Run::load(&save).unwrap_err()
    };
    assert!(matches!(Run::load(&json!([1])), Err(LoadError::Shape(_))));
    assert!(edited("/stage", json!(6)).to_string().contains("stage"));
    assert!(
        edited("/phase", json!("draft"))
            .to_string()
            .contains("phase")
    );
    assert!(
        edited("/board/castles/0/health", json!(999))
            .to_string()
            .contains("castles")
    );
}

fn numbers(value: &mut Value) -> Vec<&mut Value> {
    match value {
        Value::Array(items) => items.iter_mut().flat_map(numbers).collect(),
        Value::Object(entries) => entries.values_mut().flat_map(numbers).collect(),
        Value::Number(_) => vec![value],
        _ => vec![],
    }
}

proptest! {
    #![proptest_config(ProptestConfig {
        rng_seed: RngSeed::Fixed(4),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_garbled_save_is_refused_or_plays_on(
        index: prop::sample::Index,
        number in prop::sample::select(vec![-1i64, 0, 1, 5, 6, 65_535, 4_294_967_295]),
    ) {
        let mut save = fixture();
        **index.get_mut(&mut numbers(&mut save)) = json!(number);
        if let Ok(mut run) = Run::load(&save) {
            let mut rng = Pcg64Mcg::seed_from_u64(0);
            for _ in 0..20 {
                if is_on(&run) {
                    Bot::Careful.step(&mut run, &mut rng);
                }
            }
            prop_assert_eq!(Run::load(&json!(run)).unwrap(), run);
        }
    }
}
