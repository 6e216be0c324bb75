//! `diff` when one side is updated first.

use wire_core::schema::{Diff, Rollout, Schema};
use wire_core::{Wire, from_slice, to_vec};

#[derive(Wire)]
#[wire(framed, extensible, name = "Event")]
enum Event<A, B = u8> {
    Welcome(A),
    Score(B),
}

#[derive(Wire)]
#[wire(framed, name = "Request")]
enum Request<T> {
    Login(T),
}

#[derive(Wire)]
#[wire(name = "Player")]
struct Short(u8);

#[derive(Wire)]
#[wire(name = "Player")]
struct Long(u8, u8);

fn diff<Old: Wire, New: Wire>(rollout: Rollout) -> Diff {
    Schema::of::<Old>().unwrap().diff_with(&Schema::of::<New>().unwrap(), &rollout).unwrap()
}

#[test]
fn only_the_reader_that_meets_the_other_version_counts() {
    let (old, new) =
        (to_vec(&Event::<_>::Welcome(Short(1))), to_vec(&Event::<_>::Welcome(Long(1, 2))));
    let old_reads_new = from_slice::<Event<Short>>(&new.unwrap()).is_ok();
    let new_reads_old = from_slice::<Event<Long>>(&old.unwrap()).is_ok();
    assert_eq!((old_reads_new, new_reads_old), (true, false));

    for (rollout, expected) in [
        (Rollout::server_first().server_writes("Event*"), old_reads_new),
        (Rollout::client_first().client_writes("Event*"), old_reads_new),
        (Rollout::server_first().client_writes("Event*"), new_reads_old),
        (Rollout::client_first().server_writes("Event*"), new_reads_old),
        (Rollout::server_first().server_writes("Event*").client_writes("Welcome"), false),
        (Rollout::server_first().server_writes("Event*").client_writes("Score"), true),
        (Rollout::server_first().server_writes("Score"), false),
        (Rollout::server_first().server_writes("Wel*"), true),
        (Rollout::server_first().server_writes("EventOfLong.Welcome"), true),
        (Rollout::server_first(), false),
    ] {
        let diff = diff::<Event<Short>, Event<Long>>(rollout.clone());
        assert_eq!(diff.is_compatible(), expected, "{rollout:?}\n{diff}");
    }
}

#[test]
fn a_type_that_both_sides_send_is_checked_both_ways() {
    let rollout = Rollout::server_first().server_writes("Welcome").client_writes("Score");
    assert!(!diff::<Event<Short, Short>, Event<Long, Long>>(rollout).is_compatible());
    let rollout = Rollout::server_first().client_writes("Welcome").server_writes("Score");
    assert!(!diff::<Event<Short, Short>, Event<Long, Long>>(rollout).is_compatible());
}

#[test]
fn a_message_can_go_once_its_writer_is_updated() {
    #[derive(Wire)]
    #[wire(framed, name = "Event")]
    enum Fewer {
        Welcome(u8),
    }
    assert!(
        diff::<Event<u8>, Fewer>(Rollout::server_first().server_writes("Score")).is_compatible()
    );
    assert!(
        !diff::<Event<u8>, Fewer>(Rollout::client_first().server_writes("Score")).is_compatible()
    );
}

#[test]
fn other_bytes_break_in_any_order() {
    for rollout in [Rollout::server_first(), Rollout::client_first()] {
        assert!(
            !diff::<Request<u8>, Request<u16>>(rollout.client_writes("Request*")).is_compatible()
        );
    }
}

#[test]
fn a_name_that_stands_for_nothing_is_an_error() {
    let schema = Schema::of::<Event<Short>>().unwrap();
    for (name, hint) in [
        ("welcome", "letter case matters, and there is `Welcome`"),
        ("Player", "the outermost types are `EventOfShort`"),
        ("S_*", "the outermost types are `EventOfShort`"),
    ] {
        let error = schema.diff_with(&schema, &Rollout::server_first().server_writes(name));
        assert_eq!(
            error.unwrap_err().to_string(),
            format!("neither schema has a message or an enum of messages named `{name}`: {hint}")
        );
    }
}

#[test]
fn types_that_say_who_sends_them_need_no_names() {
    #[derive(Wire)]
    #[wire(framed, extensible, sent_by = server, name = "Event")]
    enum FromServer<T> {
        Welcome(T),
        Score(u8),
    }
    #[derive(Wire)]
    #[wire(framed, extensible, sent_by = client, name = "Event")]
    enum FromClient<T> {
        Welcome(T),
        Score(u8),
    }
    let (server_first, client_first) = (Rollout::server_first, Rollout::client_first);
    assert!(diff::<FromServer<Short>, FromServer<Long>>(server_first()).is_compatible());
    assert!(!diff::<FromServer<Short>, FromServer<Long>>(client_first()).is_compatible());
    assert!(diff::<FromClient<Short>, FromClient<Long>>(client_first()).is_compatible());
    // The released version did not say yet.
    assert!(diff::<Event<Short>, FromServer<Long>>(server_first()).is_compatible());
    let also_from_client = server_first().client_writes("Welcome");
    assert!(!diff::<FromServer<Short>, FromServer<Long>>(also_from_client).is_compatible());
    assert!(!diff::<FromServer<u8>, FromClient<u8>>(server_first()).is_compatible());

    let [old, new] = [Schema::of::<FromServer<Short>>(), Schema::of::<FromServer<Long>>()];
    assert!(!old.unwrap().diff(&new.unwrap()).unwrap().is_compatible());
}
