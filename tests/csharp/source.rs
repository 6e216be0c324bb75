//! What can be seen without a compiler: files, their text, and refusals.

use super::{fixture, generate, generator};
use std::collections::{BTreeMap, BTreeSet};
use wire_core::Wire;
use wire_core::codegen::Output;
use wire_core::schema::{Loader, Schema};

/// The files outside the support folder.
fn own_files(output: &Output) -> BTreeMap<String, &str> {
    let own = output.files().filter(|(path, _)| !path.starts_with("WireCore"));
    own.map(|(path, text)| (path.to_str().unwrap().replace('\\', "/"), text)).collect()
}

fn listing(output: &Output) -> String {
    own_files(output).iter().map(|(path, text)| format!("==== {path}\n{text}")).collect()
}

fn refusal(schema: &Schema) -> String {
    generator().generate(schema).unwrap_err().to_string()
}

fn xml(text: &str) -> Schema {
    Loader::new().parse(text.as_bytes()).unwrap().into_schema()
}

#[test]
fn messages_become_base_msg_classes() {
    insta::assert_snapshot!(listing(&generate(&fixture("shop"))));
}

#[test]
fn packets_become_ipacket_classes() {
    insta::assert_snapshot!(listing(&generate(&fixture("arena"))));
}

#[test]
fn only_the_base_classes_in_use_are_written() {
    let bases = |output: Output| -> Vec<&str> {
        let has =
            |name: &&str| output.files().any(|(path, _)| path.ends_with(format!("{name}.cs")));
        ["BaseData", "BaseMsg", "IPacket"].into_iter().filter(has).collect()
    };
    assert_eq!(bases(generate(&fixture("shop"))), ["BaseData", "BaseMsg"]);
    assert_eq!(bases(generate(&fixture("arena"))), ["IPacket"]);
    assert_eq!(bases(generator().base_classes(false).generate(&fixture("shop")).unwrap()), [""; 0]);
}

#[test]
fn a_name_is_the_namespace_of_types_that_have_none() {
    let output = generator().name("item_shop").generate(&fixture("shop")).unwrap();
    let files = own_files(&output);
    assert!(files["ItemShop/Msg/MessageFrames.cs"].contains("namespace ItemShop\n"));
    assert!(files["GameSystem/Msg/HeartMsg.cs"].contains("ItemShop.MessageFrames.Header"));
}

#[test]
fn messages_that_share_a_name_take_that_of_their_enum() {
    #[derive(Wire)]
    struct Login(u8);
    #[derive(Wire)]
    #[wire(framed)]
    enum Request {
        Ping,
        Login(Login),
    }
    #[derive(Wire)]
    #[wire(framed)]
    enum Reply {
        Ping,
        Welcome { login: Login },
    }
    let output = generate(&Schema::of::<(Request, Reply)>().unwrap());
    let messages = "ReplyFrames ReplyPing RequestFrames RequestLogin RequestPing Welcome";
    let messages = messages.split(' ').map(|name| format!("Msg/{name}.cs"));
    let expected: Vec<String> = ["Data/Login.cs".into()].into_iter().chain(messages).collect();
    assert_eq!(own_files(&output).into_keys().collect::<Vec<_>>(), expected);
}

#[test]
fn names_that_collide_are_refused() {
    let fields = xml(r#"<PDL><packet name="Join">
        <int name="skills"/><list name="skill"><int name="id"/></list>
    </packet></PDL>"#);
    assert_eq!(
        refusal(&fields),
        "`Packet.Join.skills` and `Packet.Join.skill` would both be `skills`: rename one"
    );
    let namespace =
        xml(r#"<messages><enum name="Game"/><data name="Bag" namespace="Game"/></messages>"#);
    assert_eq!(refusal(&namespace), "`Game` and `namespace Game` would both be `Game`: rename one");
}

#[test]
fn types_that_differ_only_in_letter_case_get_two_files() {
    let files = xml(r#"<messages><data name="Bag"/><data name="BAG"/></messages>"#);
    let output = generate(&files);
    let paths = output.files().map(|(path, _)| path.to_str().unwrap().replace('\\', "/"));
    assert_eq!(paths.take(2).collect::<Vec<_>>(), ["Data/BAG.cs", "Data/Bag_.cs"]);
}

#[test]
fn a_name_cannot_become_code_or_leave_the_folder() {
    #[derive(Wire)]
    struct Bag {
        size: u8,
    }
    let json = Schema::of::<Bag>().unwrap().to_json();
    for (name, bad) in
        [("Bag", "../Bag"), ("Bag", "/tmp/x.Bag"), ("size", "a; int b"), ("size", "a\\n")]
    {
        let schema =
            Schema::from_json(&json.replace(&format!("\"{name}\""), &format!("\"{bad}\"")));
        assert!(refusal(&schema.unwrap()).contains("cannot be named"), "{bad}");
    }
}

#[test]
fn keys_that_csharp_cannot_compare_are_refused() {
    #[derive(Wire, PartialEq, Eq, PartialOrd, Ord)]
    struct Route(Vec<u8>);
    #[derive(Wire)]
    struct Index {
        routes: BTreeSet<Route>,
        owners: BTreeMap<Option<u8>, u8>,
    }
    assert_eq!(
        refusal(&Schema::of::<Index>().unwrap()),
        "`Index.routes` has keys that hold a collection, which C# does not compare by value: use a list\n\
         `Index.owners` has keys that are optional, and in C# a key cannot be null: use a list"
    );
}
