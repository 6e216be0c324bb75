//! Types that are awkward in C#, which the protocol of every feature does not combine.

use super::common::conformance::{assert_same_bytes, is_earlier_fault};
use super::common::random::damage;
use super::conformance::verdicts;
use fastrand::Rng;
use std::collections::{BTreeMap, BTreeSet};
use wire_core::__tools::Target;
use wire_core::schema::Schema;
use wire_core::{Wire, from_slice, to_vec};

#[allow(clippy::vec_box, reason = "the box is what is tested")]
#[derive(Wire)]
#[wire(framed)]
enum Packet {
    Long((u8, u8, u8, u8, u8, u8, u8, Side, String), Option<(u8, Vec<u8>)>),
    Options(Option<Option<Option<String>>>, Option<Box<Option<u8>>>, Vec<Option<Leaf>>),
    Arrays([[Side; 2]; 2], [Vec<u8>; 2], [String; 0], [(); 2], [Option<[u8; 1]>; 1], [Vec<()>; 1]),
    Keys(BTreeSet<Shape>, BTreeMap<(Leaf, Side), Leaf>, BTreeSet<(u128, Option<char>)>),
    Table(#[wire(count = rest, max = 2)] BTreeMap<String, u8>),
    Set(#[wire(count = rest)] Option<BTreeSet<u16>>),
    Pointers(#[wire(count = rest)] Vec<Box<u16>>),
    Late(#[wire(default)] Vec<Leaf>, #[wire(default)] Leaf, #[wire(default)] (u8, Option<u8>)),
    Unused(Option<Never>, Vec<Silent>),
    Wide(Wide, #[wire(endian = big, bool = u32)] (bool, f64, u128, i64, i16)),
    Text(
        #[wire(text = fstring, endian = big, max = 4)] String,
        #[wire(text = utf16, len = nul32, max = 4)] String,
        #[wire(len = 6, max = 3)] String,
    ),
    /// Has the name of its struct, which is in use elsewhere too.
    Leaf(Leaf),
}

#[derive(Wire, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[wire(tag = i8)]
enum Side {
    Left = -1,
    Right = 1,
}

#[derive(Wire)]
#[wire(tag = u32)]
enum Wide {
    #[wire(id = 0xFFFF_FFFFu32)]
    Last,
    #[wire(other)]
    Unknown(u8),
}

#[derive(Wire, Default, PartialEq, Eq, PartialOrd, Ord)]
struct Leaf {
    value: u8,
    other: String,
}

#[derive(Wire, PartialEq, Eq, PartialOrd, Ord)]
#[wire(tag = u8)]
#[allow(non_snake_case, clippy::enum_variant_names)]
enum Shape {
    Shape,
    Leaf(Leaf),
    Pair {
        Leaf: Box<Shape>,
        id: u8,
    },
    #[wire(other)]
    Unknown(i8),
}

#[derive(Wire)]
enum Never {}

#[derive(Wire)]
#[wire(framed)]
enum Silent {}

fn samples() -> Vec<Packet> {
    let leaf = |value| Leaf { value, other: "é".into() };
    let pair = |id| Shape::Pair { Leaf: Box::new(Shape::Leaf(leaf(1))), id };
    let sides = [[Side::Left, Side::Right]; 2];
    vec![
        Packet::Long((1, 2, 3, 4, 5, 6, 7, Side::Right, "a".into()), Some((8, vec![9]))),
        Packet::Options(
            Some(Some(Some("a".into()))),
            Some(Some(1).into()),
            vec![Some(leaf(1)), None],
        ),
        Packet::Options(Some(Some(None)), Some(None.into()), vec![]),
        Packet::Options(Some(None), None, vec![None, Some(leaf(2))]),
        Packet::Arrays(sides, [vec![1], vec![]], [], [(); 2], [Some([3])], [vec![(); 3]]),
        Packet::Keys(
            [Shape::Shape, pair(0), pair(1), Shape::Unknown(0x7F), Shape::Unknown(9)].into(),
            [0, 1].map(|value| ((leaf(value), Side::Left), leaf(7))).into(),
            [(0, Some('a')), (1, Some('a')), (1, None)].into(),
        ),
        Packet::Table([("\u{1}".into(), 1), ("\u{2}".into(), 2)].into()),
        Packet::Set(Some([0, 1, 2].into())),
        Packet::Pointers(vec![1.into(), 2.into()]),
        Packet::Late(vec![leaf(1)], leaf(2), (3, Some(4))),
        Packet::Unused(None, vec![]),
        Packet::Wide(Wide::Last, (true, 1.5, 1 << 70 | 5, -2, -3)),
        Packet::Wide(Wide::Unknown(9), (false, -0.0, 0, 0, 0)),
        Packet::Text("abcd".into(), "中a".into(), "中".into()),
        Packet::Text("中".into(), "".into(), "a".into()),
        Packet::Leaf(leaf(3)),
    ]
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn awkward_types_agree_with_rust() {
    const HEADER: usize = 8;
    let valid: Vec<Vec<u8>> = samples().iter().map(|packet| to_vec(packet).unwrap()).collect();
    let rng = &mut Rng::with_seed(1);
    let damaged = valid.iter().cycle().take(6000).map(|frame| {
        let mut body = frame[HEADER..].to_vec();
        damage(rng, &mut body);
        [&frame[..4], &(body.len() as i32).to_le_bytes(), &body].concat()
    });
    let inputs: Vec<Vec<u8>> = valid.iter().cloned().chain(damaged).collect();
    let rewrite = |bytes: &[u8]| from_slice::<Packet>(bytes).map(|packet| to_vec(&packet).unwrap());
    let schema = Schema::of::<Packet>().unwrap();
    let target = Target::new(&schema, None).unwrap();
    for verdicts in verdicts(&schema, &inputs) {
        assert_eq!(verdicts.len(), inputs.len());
        for (input, verdict) in inputs.iter().zip(verdicts) {
            match (rewrite(input), verdict, hex::encode(input)) {
                (Ok(ours), Ok(theirs), input) => assert_same_bytes(&target, &ours, &theirs, &input),
                (Err(ours), Err(theirs), _) if is_earlier_fault(&target, input, &ours, &theirs) => {
                }
                (ours, theirs, input) => {
                    assert_eq!(
                        theirs,
                        ours.map_err(|error| format!("{:?}", error.kind())),
                        "for {input}"
                    )
                }
            }
        }
    }
}
