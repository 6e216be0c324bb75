//! Enters contenders in races.

use crate::contenders::Contender;
use crate::{Race, keep};
use std::fmt::Debug;

pub const OPERATIONS: [&str; 3] = ["write, new", "write, reused", "read"];

/// Enters a contender in the races of the three operations, once its round trips are checked.
pub fn enter<'a, C: Contender<T>, T: PartialEq + Debug>(
    races: &mut [Race<'a>; 3],
    samples: &'a [T],
) {
    let (mut new, mut reused) = (C::default(), C::default());
    for sample in samples {
        let bytes = new.write_new(sample);
        assert_eq!(&new.read(bytes.as_ref()), sample, "{}", C::NAME);
        assert_eq!(&new.read(reused.write_reused(sample)), sample, "{}", C::NAME);
    }
    races[0].enter(C::NAME, samples, move |sample| keep(&new.write_new(sample)));
    races[1].enter(C::NAME, samples, move |sample| keep(reused.write_reused(sample)));
    enter_read::<C, T>(&mut races[2], samples);
}

pub fn enter_read<C: Contender<T>, T>(race: &mut Race<'_>, samples: &[T]) {
    let mut reader = C::default();
    race.enter(C::NAME, written::<C, T>(samples), move |bytes| keep(&reader.read(bytes.as_ref())));
}

pub fn written<C: Contender<T>, T>(samples: &[T]) -> Vec<C::Bytes> {
    let mut writer = C::default();
    samples.iter().map(|sample| writer.write_new(sample)).collect()
}
