//! The table's sounds. Paper is filtered noise, the table is a falling sine, and the tunes are
//! played on something like a marimba.

use std::f64::consts::{PI, TAU};

use crate::random::Random;

const RATE: u32 = 32_000;

/// Each sound's name and its WAV file.
pub fn all() -> Vec<(&'static str, Vec<u8>)> {
    let mut shuffle = Track::new(0.75);
    let mut random = Random::new(7);
    for card in 0..30 {
        let along = f64::from(card) / 30.0;
        let start = 0.5 * along.powf(0.8) + random.between(0.0, 0.005);
        shuffle = shuffle.snap(start, 2000.0 + 1400.0 * along, random.between(0.4, 1.0));
    }
    let mut win = Track::new(1.7);
    for (start, semitones) in [
        (0.0, 3),
        (0.11, 7),
        (0.22, 10),
        (0.33, 15),
        (0.5, 7),
        (0.5, 10),
        (0.5, 19),
    ] {
        win = win.note(start, semitones);
    }
    vec![
        (
            "deal",
            Track::new(0.16)
                .slide(0.0, 0.1, 1800.0, 4200.0, 0.7)
                .snap(0.075, 2400.0, 0.8)
                .thump(0.078, 210.0, 0.15)
                .wav(0.4),
        ),
        (
            "lift",
            Track::new(0.11)
                .slide(0.0, 0.1, 2200.0, 4800.0, 1.0)
                .wav(0.2),
        ),
        (
            "play",
            Track::new(0.16)
                .slide(0.0, 0.03, 2600.0, 1600.0, 0.3)
                .snap(0.018, 1500.0, 1.6)
                .thump(0.02, 190.0, 0.6)
                .wav(0.65),
        ),
        (
            "turn",
            Track::new(0.17)
                .snap(0.0, 3600.0, 0.7)
                .slide(0.01, 0.09, 3200.0, 1500.0, 0.4)
                .snap(0.095, 1900.0, 1.0)
                .wav(0.38),
        ),
        (
            "collect",
            Track::new(0.36)
                .slide(0.0, 0.28, 2400.0, 900.0, 0.8)
                .snap(0.25, 1400.0, 0.8)
                .thump(0.25, 170.0, 0.25)
                .wav(0.34),
        ),
        (
            "shuffle",
            shuffle
                .slide(0.5, 0.16, 1500.0, 2600.0, 0.5)
                .thump(0.64, 180.0, 0.3)
                .wav(0.42),
        ),
        (
            "refuse",
            Track::new(0.26)
                .thump(0.0, 330.0, 1.0)
                .thump(0.1, 260.0, 1.0)
                .wav(0.42),
        ),
        ("win", win.wav(0.6)),
        (
            "lose",
            Track::new(1.4)
                .note(0.0, -2)
                .note(0.2, -6)
                .note(0.42, -9)
                .wav(0.38),
        ),
    ]
}

struct Track {
    samples: Vec<f64>,
    random: Random,
}

impl Track {
    fn new(seconds: f64) -> Self {
        Self {
            samples: vec![0.0; sample_at(seconds)],
            random: Random::new(1),
        }
    }

    /// Adds a voice, which is asked for each sample by the time since its start.
    fn mix(mut self, start: f64, mut voice: impl FnMut(f64, &mut Random) -> f64) -> Self {
        for (index, sample) in self.samples.iter_mut().skip(sample_at(start)).enumerate() {
            *sample += voice(index as f64 / f64::from(RATE), &mut self.random);
        }
        self
    }

    /// Paper moving over cloth, with a pitch that sweeps between two frequencies.
    fn slide(self, start: f64, length: f64, from: f64, to: f64, gain: f64) -> Self {
        let mut filter = BandPass::default();
        self.mix(start, |time, random| {
            let along = (time / length).min(1.0);
            let noise = filter.next(random.between(-1.0, 1.0), from + (to - from) * along);
            gain * noise * (PI * along).sin().powi(2)
        })
    }

    /// The edge of a card striking.
    fn snap(self, start: f64, pitch: f64, gain: f64) -> Self {
        let mut filter = BandPass::default();
        self.mix(start, |time, random| {
            2.0 * gain * filter.next(random.between(-1.0, 1.0), pitch) * strike(time, 0.008)
        })
    }

    /// The table under it.
    fn thump(self, start: f64, pitch: f64, gain: f64) -> Self {
        self.mix(start, |time, _| {
            gain * (TAU * pitch * time * (1.0 - 1.5 * time)).sin() * strike(time, 0.022)
        })
    }

    /// A struck bar, so many semitones above A 440.
    fn note(self, start: f64, semitones: i32) -> Self {
        let pitch = 440.0 * (f64::from(semitones) / 12.0).exp2();
        self.mix(start, |time, _| {
            [(1.0, 1.0, 0.24), (2.0, 0.18, 0.16), (4.0, 0.22, 0.05)]
                .iter()
                .map(|(ratio, gain, decay)| {
                    gain * (TAU * pitch * ratio * time).sin() * strike(time, *decay)
                })
                .sum()
        })
    }

    /// 16-bit mono, with its loudest sample at `peak` and its end faded so that it cannot click.
    fn wav(self, peak: f64) -> Vec<u8> {
        let loudest = self
            .samples
            .iter()
            .fold(0.0, |most: f64, sample| most.max(sample.abs()));
        let size = 2 * self.samples.len() as u32;
        let mut file = Vec::new();
        file.extend(b"RIFF");
        file.extend((36 + size).to_le_bytes());
        file.extend(b"WAVEfmt ");
        file.extend(16_u32.to_le_bytes());
        file.extend([1, 0, 1, 0]); // PCM, one channel.
        file.extend(RATE.to_le_bytes());
        file.extend((2 * RATE).to_le_bytes());
        file.extend([2, 0, 16, 0]); // Bytes and bits in a sample.
        file.extend(b"data");
        file.extend(size.to_le_bytes());
        for (index, sample) in self.samples.iter().enumerate() {
            let fade = ((self.samples.len() - 1 - index) as f64 / 400.0).min(1.0);
            let level = sample / loudest * peak * fade * f64::from(i16::MAX);
            file.extend((level.round() as i16).to_le_bytes());
        }
        file
    }
}

fn sample_at(seconds: f64) -> usize {
    (seconds * f64::from(RATE)).round() as usize
}

/// An envelope that rises in a millisecond and dies away.
fn strike(time: f64, decay: f64) -> f64 {
    (time / 0.001).min(1.0) * (-time / decay).exp()
}

/// A state-variable filter, stable for the frequencies used here.
#[derive(Default)]
struct BandPass {
    low: f64,
    band: f64,
}

impl BandPass {
    fn next(&mut self, input: f64, centre: f64) -> f64 {
        let step = 2.0 * (PI * centre / f64::from(RATE)).sin();
        self.low += step * self.band;
        self.band += step * (input - self.low - 0.9 * self.band);
        self.band
    }
}
