//! Expressions in `when` and `from`, choices of bits, and tags that an earlier field holds.

use crate::common::expressions::{Area, Choices, Grid, Item, Late, Sums};
use crate::common::{check, check_open_ended, refused, unwritable};
use wire_core::ErrorKind::{Invalid, InvalidLength, MemoryLimit, UnknownTag};
use wire_core::dialect::BaseData;

#[test]
fn an_absent_option_fails_each_test_and_counts_nothing() {
    let grid =
        |h, cells, more, last| Grid { area: Area { w: 2, h }, mask: 1 << 63, cells, more, last };
    check(
        grid(Some(2), vec![1; 4], Some(4), Some(true)),
        "02 0102 0000000000000080 01010101 04 01",
    );
    check(grid(None, vec![], Some(1), None), "02 00 0000000000000080 01");
    check(Grid { mask: 0, ..grid(None, vec![], None, None) }, "02 00 0000000000000000");
    unwritable(&grid(None, vec![1], Some(1), None), Invalid);
}

#[test]
fn arithmetic_that_has_no_result_is_an_error() {
    let faults = [
        (Sums(i64::MAX, 2, 0, None, vec![]), "overflows"),
        (Sums(1, 1, u64::MAX, None, vec![]), "overflows"),
        (Sums(1, 0, 0, None, vec![]), "divides by zero"),
        (Sums(1, 1, 64, None, vec![]), "shifts by"),
    ];
    for (sums, fault) in faults {
        let digits = hex::encode(wire_core::to_vec(&(sums.0, sums.1, sums.2)).unwrap());
        assert!(refused::<Sums>(&digits, Invalid).to_string().contains(fault));
        assert!(unwritable(&sums, Invalid).to_string().contains(fault));
    }
    refused::<Sums>("0000000000000000 FD 0000000000000000", InvalidLength);
    unwritable(&Sums(0, -3, 0, None, vec![]), Invalid);
}

#[test]
fn a_flag_chooses_the_number_of_bits() {
    let long = Choices {
        is_long: true,
        long: Some(-2),
        short: None,
        rest: 5,
        low: 0,
        seven: Some(3),
        fifteen: None,
    };
    check(long, "FFF5 06");
    let short = Choices {
        is_long: false,
        long: None,
        short: Some(9),
        rest: 2,
        low: 1,
        seven: None,
        fifteen: Some(0x4001),
    };
    check(short, "4A 0380");
}

#[test]
fn an_earlier_field_holds_the_tag_of_every_item() {
    let array = |kind, items: Vec<Item>| Item::Array { count: items.len() as u8, kind, items };
    check(
        array(2, vec![array(1, vec![Item::Short(7)]), array(0, vec![Item::Null])]),
        "02 0202 0101 0700 0100",
    );
    unwritable(&array(1, vec![Item::Short(7), Item::Null]), Invalid);
    refused::<Item>("02 0109", UnknownTag);
}

#[test]
fn items_of_no_bytes_count_against_the_memory_limit() {
    #[derive(wire_core::Wire, Debug)]
    struct Many(u8, #[wire(count = u32, tag = from(0))] Vec<Item>);
    refused::<Many>("00 FFFFFF7F", MemoryLimit);
}

#[test]
fn a_missing_field_that_earlier_ones_ask_for_is_written_back() {
    let late = |count, rate| Late { count, level: None, items: vec![], rate };
    check_open_ended::<BaseData, _>(&late(1, 7), "01");
    check_open_ended::<BaseData, _>(&late(2, 7), "02");
    assert_eq!(unwritable(&late(1, 8), Invalid).path(), "rate");
    unwritable(&(late(1, 7), 0u8), Invalid);
}
