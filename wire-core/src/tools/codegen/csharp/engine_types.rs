//! The structs that are UnityEngine's own.

use crate::describe::{IntType, Scalar, Step, Type, short_name};
use crate::tools::schema::{Kind, Schema};

/// A value type of UnityEngine.
pub(super) struct EngineType {
    pub(super) name: &'static str,
    /// Its usual names in other libraries.
    other_names: &'static [&'static str],
    components: &'static [&'static str],
    /// The type of each component, or `None` for `float`.
    int: Option<IntType>,
}

pub(super) const ENGINE_TYPES: &[EngineType] = &[
    EngineType::new("Vector2", &["Vec2"], &["x", "y"], None),
    EngineType::new("Vector3", &["Vec3", "Vec3A"], &["x", "y", "z"], None),
    EngineType::new("Vector4", &["Vec4"], &["x", "y", "z", "w"], None),
    EngineType::new("Quaternion", &["Quat"], &["x", "y", "z", "w"], None),
    EngineType::new("Vector2Int", &["IVec2"], &["x", "y"], Some(IntType::I32)),
    EngineType::new("Vector3Int", &["IVec3"], &["x", "y", "z"], Some(IntType::I32)),
    EngineType::new("Color", &[], &["r", "g", "b", "a"], None),
    EngineType::new("Color32", &[], &["r", "g", "b", "a"], Some(IntType::U8)),
];

/// A schema adds one of these to the name of a type that it has in two layouts.
const LAYOUT_ENDINGS: [&str; 6] = ["", "BigEndian", "Fixed", "Var", "ZigZag", "Mirror"];

/// Whether it is an ending such as `ScaledI16leBy100`.
fn is_scale(ending: &str) -> bool {
    let factor = ending.strip_prefix("Scaled").and_then(|rest| rest.split_once("By"));
    factor.is_some_and(|(_, factor)| factor.starts_with(|first: char| first.is_ascii_digit()))
}

impl EngineType {
    const fn new(
        name: &'static str,
        other_names: &'static [&'static str],
        components: &'static [&'static str],
        int: Option<IntType>,
    ) -> Self {
        Self { name, other_names, components, int }
    }

    pub(super) fn named(full_name: &str) -> Option<&'static Self> {
        let is_called = |name: &&str| {
            short_name(full_name)
                .strip_prefix(name)
                .is_some_and(|end| LAYOUT_ENDINGS.contains(&end) || is_scale(end))
        };
        ENGINE_TYPES.iter().find(|ty| ty.other_names.iter().chain([&ty.name]).any(is_called))
    }

    /// The type that the definition `name` is in Unity, if it is exactly that.
    pub(super) fn of(schema: &Schema, name: &str) -> Option<&'static Self> {
        let (ty, Kind::Struct(fields)) = (Self::named(name)?, schema.kind(name)) else {
            return None;
        };
        let steps = schema.steps(fields);
        let has = |component: &&str| {
            steps.iter().any(|step| step.of.name.eq_ignore_ascii_case(component) && ty.holds(step))
        };
        let holds_types =
            schema.definitions.keys().any(|other| other.starts_with(&format!("{name}.")));
        let is_bare = schema.definitions[name].filler().is_none() && !holds_types;
        (is_bare && steps.len() == ty.components.len() && ty.components.iter().all(has))
            .then_some(ty)
    }

    fn holds(&self, step: &Step<'_>) -> bool {
        match (step.plain_value(), self.int) {
            (Some(Type::Scalar(Scalar::Float(float))), None) => float.size == 4,
            (Some(Type::Scalar(Scalar::Int(int))), Some(ty)) => int.ty == ty,
            _ => false,
        }
    }

    /// Whether it needs `WireColor32Keys` to be compared with no garbage.
    pub(super) fn is_color32(&self) -> bool {
        self.name == "Color32"
    }

    pub(super) fn describe(&self) -> String {
        let ty = self.int.map_or("f32".into(), |ty| ty.to_string());
        format!("`{}`, each a plain {ty}", self.components.join("`, `"))
    }
}
