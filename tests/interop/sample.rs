//! The values that `csharp/Sample.cs` and `cpp/sample.h` also compute.

use std::collections::BTreeMap;
use wire_core::Wire;

const TEXTS: [&str; 4] = ["", "你好，世界", "안녕하세요", "a😀é𠮷🎮"];

#[derive(Wire, Debug, PartialEq)]
pub enum Class {
    Warrior = 1,
    Mage = 300,
}

#[derive(Wire, Debug, PartialEq)]
pub struct Sample {
    id: i32,
    online: bool,
    level: i16,
    gold: u64,
    speed: f32,
    latitude: f64,
    class: Class,
    text: String,
    scores: Vec<i32>,
    titles: BTreeMap<i32, String>,
}

impl Sample {
    fn new(n: i32) -> Self {
        let text = |n: i32| TEXTS[n as usize % TEXTS.len()];
        Self {
            id: n * -1_000_003,
            online: n % 2 == 1,
            level: (n * 300 - 1000) as i16,
            gold: u64::MAX - n as u64,
            speed: n as f32 + 0.25,
            latitude: f64::from(n) / -8.0 - 1.0,
            class: if n % 3 == 0 { Class::Mage } else { Class::Warrior },
            // Long enough for a length of two `var` bytes.
            text: text(n).repeat(1 + n as usize % 3 * 10),
            scores: (0..n % 5).map(|i| i * 70_000 - n).collect(),
            titles: (0..n % 4).map(|i| (n + i, text(n + i).to_owned())).collect(),
        }
    }
}

pub fn ours() -> Vec<Sample> {
    (0..8).map(Sample::new).collect()
}

pub fn theirs() -> Vec<Sample> {
    (100..108).map(Sample::new).collect()
}
