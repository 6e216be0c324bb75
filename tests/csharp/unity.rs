//! `Generator::unity` and `Generator::member_case`, against stand-ins for UnityEngine.

use super::common::conformance::{check, inputs, is_earlier_fault};
use super::common::protocol;
use super::common::random::damage;
use super::conformance::verdicts_of;
use super::toolchain::Project;
use super::{fixture, generator};
use fastrand::Rng;
use glam::{IVec3, Quat, Vec2, Vec3, Vec3A, Vec4};
use indexmap::{IndexMap, IndexSet};
use wire_core::__tools::Target;
use wire_core::codegen::{Generator, MemberCase, Output};
use wire_core::dialect::BaseData;
use wire_core::schema::{Loader, Schema};
use wire_core::{Wire, from_slice, to_vec};

#[derive(Wire)]
#[wire(framed)]
enum Packet {
    Place {
        position: Vec3,
        rotation: Quat,
        path: Vec<Vec2>,
        target: Option<Vec4>,
        tint: Color,
    },
    Paint {
        #[wire(int = zigzag)]
        by_cell: IndexMap<glam::IVec2, Color32>,
        palette: IndexSet<Color32>,
        brushes: IndexSet<Brush>,
        corners: [IVec3; 2],
    },
    Odd(#[wire(endian = big)] Vec3, Box<Vec3A>, (u8, Option<Option<Vec2>>), #[wire(default)] Vec3),
}

/// In another order than Unity's.
#[derive(Wire)]
struct Color {
    a: f32,
    r: f32,
    g: f32,
    b: f32,
}

#[derive(Wire, Clone, Copy, PartialEq, Eq, Hash)]
struct Color32 {
    r: u8,
    g: u8,
    b: u8,
    a: u8,
}

#[derive(Wire, PartialEq, Eq, Hash)]
struct Brush {
    color: Color32,
}

fn for_unity() -> Generator {
    generator().unity(true).member_case(MemberCase::Pascal)
}

fn project() -> Project {
    Project::new([&for_unity().generate(&Schema::of::<Packet>().unwrap()).unwrap()])
        .with(&["UnityEngine"])
}

fn place() -> Packet {
    Packet::Place {
        position: Vec3::new(1.0, 2.0, 3.0),
        rotation: Quat::IDENTITY,
        path: vec![Vec2::X, Vec2::Y],
        target: Some(Vec4::Z * 2.0),
        tint: Color { a: 1.0, r: 0.0, g: 0.0, b: 0.0 },
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn engine_types_are_used_directly_and_make_no_garbage() {
    let digits = hex::encode_upper(to_vec(&place()).unwrap());
    let expected = format!("static class Expected {{ public const string Place = \"{digits}\"; }}");
    project().with_source("Expected", &expected).with(&["EngineTypes"]).passes();
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn engine_types_agree_with_rust() {
    const HEADER: usize = 8;
    let colors = [0, 1].map(|r| Color32 { r, g: 2, b: 3, a: 200 });
    let paint = Packet::Paint {
        by_cell: [0, 1].map(|x| (glam::ivec2(x, -70_000), colors[0])).into(),
        palette: colors.into(),
        brushes: colors.map(|color| Brush { color }).into(),
        corners: [IVec3::NEG_ONE, IVec3::Z],
    };
    let odd = Packet::Odd(Vec3::X, Vec3A::Y.into(), (1, Some(Some(Vec2::ONE))), Vec3::Z);
    let valid = [place(), paint, odd].map(|packet| to_vec(&packet).unwrap());
    let rng = &mut Rng::with_seed(1);
    let damaged = valid.iter().cycle().take(3000).map(|frame| {
        let mut body = frame[HEADER..].to_vec();
        damage(rng, &mut body);
        [&frame[..4], &(body.len() as i32).to_le_bytes(), &body].concat()
    });
    let inputs: Vec<Vec<u8>> = valid.iter().cloned().chain(damaged).collect();
    let schema = Schema::of::<Packet>().unwrap();
    let target = Target::new(&schema, None).unwrap();
    for verdicts in verdicts_of(project(), &inputs) {
        assert_eq!(verdicts.len(), inputs.len());
        for (input, verdict) in inputs.iter().zip(verdicts) {
            let ours = from_slice::<Packet>(input).map(|packet| to_vec(&packet).unwrap());
            if !matches!((&ours, &verdict), (Err(ours), Err(theirs)) if is_earlier_fault(&target, input, ours, theirs))
            {
                let ours = ours.map_err(|error| format!("{:?}", error.kind()));
                assert_eq!(verdict, ours, "for {}", hex::encode(input));
            }
        }
    }
}

#[test]
#[ignore = "needs mcs and the .NET SDK"]
fn every_feature_and_awkward_name_works_in_either_case() {
    let inputs = inputs::<BaseData>(300);
    for case in [MemberCase::Pascal, MemberCase::Camel] {
        let generator = for_unity().member_case(case);
        let packets = generator.generate(&Schema::of::<protocol::Packet>().unwrap()).unwrap();
        let names = generator.name("second").generate(&fixture("packet_names")).unwrap();
        for verdicts in
            verdicts_of(Project::new([&packets, &names]).with(&["UnityEngine"]), &inputs)
        {
            check::<BaseData>(&inputs, &verdicts);
        }
    }
}

fn from_xml(generator: Generator, types: &str) -> Result<Output, wire_core::schema::Error> {
    let xml = format!("<messages>{types}</messages>");
    generator.generate(Loader::new().parse(xml.as_bytes()).unwrap().schema())
}

fn data(name: &str, ty: &str, fields: &str) -> String {
    let fields = fields.split(' ').map(|name| format!(r#"<field name="{name}" type="{ty}"/>"#));
    format!(r#"<data name="{name}">{}</data>"#, fields.collect::<String>())
}

fn warnings(output: &Output) -> Vec<String> {
    output.warnings().map(|warning| warning.to_string()).collect()
}

fn has_class(output: &Output, name: &str) -> bool {
    output.files().any(|(path, _)| path.ends_with(format!("{name}.cs")))
}

#[test]
fn only_the_exact_components_make_an_engine_type() {
    let exact = from_xml(for_unity(), &data("Vector3", "float", "Z X Y")).unwrap();
    assert!(!has_class(&exact, "Vector3") && warnings(&exact).is_empty());
    for (ty, fields) in
        [("double", "x y z"), ("float", "x y"), ("float", "x y z w"), ("float", "x y h")]
    {
        let output = from_xml(for_unity(), &data("Vec3", ty, fields)).unwrap();
        assert!(has_class(&output, "Vec3"));
        assert_eq!(
            warnings(&output),
            [
                "`Vec3` stays a class: to be UnityEngine's `Vector3`, it must have only the fields `x`, `y`, `z`, each a plain f32"
            ]
        );
    }
    assert!(has_class(&from_xml(for_unity(), &data("Point", "float", "x y z")).unwrap(), "Point"));
}

#[test]
fn a_global_type_that_hides_one_of_unity_gets_a_warning() {
    let types = data("Vector3", "float", "x y z") + &data("Transform", "float", "scale");
    let transform = "the global `Transform` hides `UnityEngine.Transform` in a whole Unity project: \
        rename it, or put it in a namespace";
    let vector = "the global `Vector3` hides `UnityEngine.Vector3` in a whole Unity project: \
        use `--unity` to make them one type, rename it, or put it in a namespace";
    assert_eq!(warnings(&from_xml(generator(), &types).unwrap()), [transform, vector]);
    assert_eq!(warnings(&from_xml(for_unity(), &types).unwrap()), [transform]);
}

#[test]
fn a_type_in_a_namespace_that_clashes_with_one_of_unity_gets_a_warning() {
    let types = r#"<message id="1" name="Ping"/><data name="Grid" namespace="Ping"/>"#.to_owned()
        + &data("Vector3", "float", "x y z");
    assert_eq!(
        warnings(&from_xml(for_unity().name("game"), &types).unwrap()),
        ["`Game.Ping` clashes with `UnityEngine.Ping` in a script that uses both namespaces: \
        rename it, or add `using Ping = Game.Ping;` to that script"]
    );
}

#[test]
fn members_get_the_case_and_must_stay_different() {
    for (case, members) in [
        (MemberCase::Pascal, ["MaxHealth", "PlayerId", "Class", "Hero_", "等级"]),
        (MemberCase::Camel, ["maxHealth", "playerId", "@class", "hero", "等级"]),
    ] {
        let hero = data("Hero", "int", "max_health PlayerID class hero 等级");
        let output = from_xml(generator().member_case(case), &hero).unwrap();
        let (_, text) = output.files().find(|(path, _)| path.ends_with("Hero.cs")).unwrap();
        let found = text
            .lines()
            .filter_map(|line| line.trim().strip_prefix("public int ")?.strip_suffix(';'));
        assert_eq!(found.collect::<Vec<_>>(), members);
    }
    assert_eq!(
        from_xml(for_unity(), &data("Hero", "int", "max_hp maxHp")).unwrap_err().to_string(),
        "`Hero.max_hp` and `Hero.maxHp` would both be `MaxHp`: rename one"
    );
}
