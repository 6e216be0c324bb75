//! Times contenders in turns, so that whatever else the machine does falls on all of them alike.

use std::hint::black_box;
use std::time::{Duration, Instant};

const ROUNDS: usize = 21;
const TURN: Duration = Duration::from_millis(2);

#[derive(Default)]
pub struct Race<'a> {
    entrants: Vec<Entrant<'a>>,
}

struct Entrant<'a> {
    name: &'static str,
    samples: usize,
    pass: Box<dyn FnMut() + 'a>,
}

/// Each entrant's median nanoseconds per sample, in the order of entry.
pub struct Times(pub Vec<(&'static str, f64)>);

impl<'a> Race<'a> {
    /// Enters `run`, which is called on each of `samples` in turn.
    pub fn enter<S: 'a>(
        &mut self,
        name: &'static str,
        samples: impl AsRef<[S]> + 'a,
        mut run: impl FnMut(&S) + 'a,
    ) {
        let count = samples.as_ref().len();
        let pass = move || samples.as_ref().iter().for_each(|sample| run(black_box(sample)));
        self.entrants.push(Entrant { name, samples: count, pass: Box::new(pass) });
    }

    pub fn run(mut self) -> Times {
        let count = self.entrants.len();
        let mut turns = vec![Vec::new(); count];
        for round in 0..ROUNDS {
            for index in (0..count).map(|index| (index + round) % count) {
                turns[index].push(self.entrants[index].turn());
            }
        }
        Times(
            self.entrants
                .iter()
                .map(|entrant| entrant.name)
                .zip(turns.into_iter().map(median))
                .collect(),
        )
    }
}

impl Entrant<'_> {
    fn turn(&mut self) -> f64 {
        // Untimed: it brings back the samples that the last entrant pushed out of the cache.
        (self.pass)();
        let (start, mut passes) = (Instant::now(), 0);
        while start.elapsed() < TURN {
            (self.pass)();
            passes += 1;
        }
        start.elapsed().as_nanos() as f64 / (passes * self.samples) as f64
    }
}

impl Times {
    pub fn of(&self, name: &str) -> f64 {
        self.0.iter().find(|(entrant, _)| *entrant == name).expect("an entrant's name").1
    }

    /// The fastest entrant that is neither Wire nor the floor.
    pub fn fastest_peer(&self) -> (&'static str, f64) {
        let peers = self.0.iter().filter(|(name, _)| !["wire", "memcpy"].contains(name));
        *peers.min_by(|a, b| a.1.total_cmp(&b.1)).expect("a peer")
    }
}

pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Keeps the optimizer from dropping the work that made `value`, without moving it.
#[inline(always)]
pub fn keep<T: ?Sized>(value: &T) {
    black_box(value);
}

/// Nanoseconds to three or more digits.
pub fn nanoseconds(time: f64) -> String {
    if time < 100.0 { format!("{time:.1}") } else { format!("{time:.0}") }
}
