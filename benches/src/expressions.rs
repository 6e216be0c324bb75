//! A packet whose fields depend on expressions, against code by hand that makes the same checks.

use wire_benches::{Race, keep, print_comparison};

#[derive(Debug, PartialEq, wire_core::Wire)]
struct Patch<'a> {
    mask: u8,
    w: u8,
    h: u8,
    #[wire(when = mask & 1)]
    more: Option<u8>,
    #[wire(when = mask & 2 != 0 && more & 4 != 0)]
    owner: Option<u32>,
    #[wire(count = from((w * h + 7) / 8))]
    cells: &'a [u8],
}

fn has_owner(mask: u8, more: Option<u8>) -> bool {
    mask & 2 != 0 && more.is_some_and(|more| more & 4 != 0)
}

fn size(w: u8, h: u8) -> usize {
    (usize::from(w) * usize::from(h)).div_ceil(8)
}

fn write(
    &Patch { mask, w, h, more, owner, cells }: &Patch<'_>,
    output: &mut [u8],
) -> Option<usize> {
    if more.is_some() != (mask & 1 != 0)
        || owner.is_some() != has_owner(mask, more)
        || cells.len() != size(w, h)
    {
        return None;
    }
    let mut at = 0;
    let mut put = |bytes: &[u8]| {
        output.get_mut(at..at + bytes.len())?.copy_from_slice(bytes);
        at += bytes.len();
        Some(at)
    };
    put(&[mask, w, h])?;
    if let Some(more) = more {
        put(&[more])?;
    }
    if let Some(owner) = owner {
        put(&owner.to_le_bytes())?;
    }
    put(cells)
}

fn read(input: &[u8]) -> Option<Patch<'_>> {
    let (&[mask, w, h], mut rest) = input.split_first_chunk()?;
    let more = if mask & 1 != 0 { Some(*rest.split_off_first()?) } else { None };
    let owner = match has_owner(mask, more) {
        true => Some(u32::from_le_bytes(rest.split_off(..4)?.try_into().ok()?)),
        false => None,
    };
    (rest.len() == size(w, h)).then_some(Patch { mask, w, h, more, owner, cells: rest })
}

pub fn print() {
    let mut rng = fastrand::Rng::with_seed(1);
    let patch = |_| {
        let (mask, w, h) = (rng.u8(..), rng.u8(..16), rng.u8(..16));
        let more = (mask & 1 != 0).then(|| rng.u8(..));
        let (owner, cells): (_, &[u8]) = (has_owner(mask, more).then(|| rng.u32(..)), &[0xA5; 32]);
        Patch { mask, w, h, more, owner, cells: &cells[..size(w, h)] }
    };
    let patches: Vec<Patch<'_>> = (0..1024).map(patch).collect();
    let inputs: Vec<Vec<u8>> =
        patches.iter().map(|patch| wire_core::to_vec(patch).unwrap()).collect();
    for (bytes, patch) in inputs.iter().zip(&patches) {
        let mut by_hand = [0; 64];
        let size = write(patch, &mut by_hand).unwrap();
        assert_eq!(&by_hand[..size], bytes);
        assert_eq!(&wire_core::from_slice::<Patch<'_>>(bytes).unwrap(), patch);
        assert_eq!(&read(bytes).unwrap(), patch);
    }

    let (mut race, [mut first, mut second]) = (Race::default(), [[0; 64]; 2]);
    race.enter("wire", &patches, move |patch| {
        let size = wire_core::to_slice(patch, &mut first).unwrap();
        keep(&first[..size]);
    });
    race.enter("by hand", &patches, move |patch| {
        let size = write(patch, &mut second).unwrap();
        keep(&second[..size]);
    });
    print_comparison("expressions, write", &race.run());

    let mut race = Race::default();
    race.enter("wire", &inputs, |bytes| keep(&wire_core::from_slice::<Patch<'_>>(bytes).unwrap()));
    race.enter("by hand", &inputs, |bytes| keep(&read(bytes).unwrap()));
    print_comparison("expressions, read", &race.run());
}
