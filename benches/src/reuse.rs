//! `read_into`, against the peers' owned read.

use crate::cells::for_each_peer;
use crate::samples;
use std::fmt::Debug;
use wire_benches::contenders::*;
use wire_benches::entries::{enter_read, written};
use wire_benches::{Race, keep, print_comparison};

fn enter_read_into<'a, T: wire_core::Wire + Clone + PartialEq + Debug + 'a>(
    race: &mut Race<'a>,
    samples: &[T],
) {
    let (inputs, mut value) = (written::<Wire, T>(samples), samples[0].clone());
    for (bytes, sample) in inputs.iter().zip(samples) {
        wire_core::read_into(bytes, &mut value).unwrap();
        assert_eq!(&value, sample);
    }
    race.enter("wire", inputs, move |bytes| {
        wire_core::read_into(bytes, &mut value).unwrap();
        keep(&value);
    });
}

pub fn print() {
    macro_rules! workloads {
        ($($name:literal: $samples:expr,)*) => {$({
            let (samples, mut race) = ($samples, Race::default());
            enter_read_into(&mut race, &samples);
            for_each_peer!(enter_read(&mut race, &samples));
            print_comparison(concat!($name, ", `read_into`, against the peers' owned read"), &race.run());
        })*};
    }
    workloads! {
        "player": samples::players(),
        "chat": samples::chats(),
        "inventory": samples::inventories(),
    }
}
