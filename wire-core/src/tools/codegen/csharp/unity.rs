//! The structs that are UnityEngine's own, and the names that clash with its types.

use super::model::Model;
use super::names;
use crate::describe::{Field, IntType, Scalar, Type, short_name};
use crate::tools::schema::{Kind, Problem, Schema};
use std::collections::BTreeSet;

/// A value type of UnityEngine.
pub(super) struct EngineType {
    pub(super) name: &'static str,
    /// Its usual names in other libraries.
    other_names: &'static [&'static str],
    components: &'static [&'static str],
    /// The type of each component, or `None` for `float`.
    int: Option<IntType>,
}

const ENGINE_TYPES: &[EngineType] = &[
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

/// The other types of UnityEngine whose names a protocol may well have.
const COMMON_NAMES: &str = "Animation AnimationClip AnimationCurve AnimationEvent AnimationInfo \
    AnimationState Animator Application AssetBundle AudioClip AudioSettings AudioSource AudioType \
    Avatar AvatarMask AvatarTarget Awaitable BatteryStatus Behaviour BoneWeight BoundingSphere \
    Bounds BoundsInt BoxCollider Cache Caching Camera CameraType Canvas CapsuleCollider \
    CharacterController CharacterInfo Cloth Collider Collider2D Collision Collision2D \
    CollisionFlags ColorSpace Compass Component CompressionLevel CompressionType ContactPoint \
    ContextMenu Coroutine CrashReport Cubemap Cursor CursorMode Debug DeviceOrientation \
    DeviceType Display DisplayInfo EntityId Event EventModifiers EventType FilterMode Flare \
    FocusType FogMode Font FontStyle ForceMode GameObject Gizmos GL Gradient Graphics Grid \
    GridLayout GUI GUID Gyroscope Handheld Hash128 HumanPose Input InstanceID Joint Joint2D \
    KeyCode Keyframe LayerMask Light LightType LocationInfo LOD Logger LogType Material Mathf \
    Matrix4x4 Mesh Microphone MonoBehaviour Motion Object ParticleSystem Physics Physics2D Ping \
    Plane PlayerPrefs PlayMode Pose PrimitiveType Projector PropertyName QualityLevel \
    QualitySettings QueryParameters QueueMode Random RangeInt Ray Ray2D RaycastHit RaycastHit2D \
    Rect RectInt RectOffset RectTransform RefreshRate RemoteSettings Renderer RenderMode \
    Resolution ResourceRequest Resources Rigidbody Rigidbody2D RuntimePlatform ScaleMode Screen \
    ScreenOrientation Security Shader SimulationMode Skybox Snapping Social Space SphereCollider \
    Sprite Subsystem SystemInfo SystemLanguage Terrain TerrainData TerrainLayer TextAlignment \
    TextAnchor TextAsset Texture Texture2D TextureFormat Time Touch TouchPhase TouchType \
    Transform Tree TreeInstance Types UserAuthorization WheelHit WindZone WrapMode WWW";

impl EngineType {
    const fn new(
        name: &'static str,
        other_names: &'static [&'static str],
        components: &'static [&'static str],
        int: Option<IntType>,
    ) -> Self {
        Self { name, other_names, components, int }
    }

    fn named(full_name: &str) -> Option<&'static Self> {
        let is_called = |name: &&str| {
            short_name(full_name)
                .strip_prefix(name)
                .is_some_and(|end| LAYOUT_ENDINGS.contains(&end))
        };
        ENGINE_TYPES.iter().find(|ty| ty.other_names.iter().chain([&ty.name]).any(is_called))
    }

    /// The type that the definition `name` is in Unity, if it is exactly that.
    pub(super) fn of(schema: &Schema, name: &str) -> Option<&'static Self> {
        let (ty, Kind::Struct(fields)) = (Self::named(name)?, schema.kind(name)) else {
            return None;
        };
        let has = |component: &&str| {
            fields.iter().any(|field| field.name.eq_ignore_ascii_case(component) && ty.holds(field))
        };
        let holds_types =
            schema.definitions.keys().any(|other| other.starts_with(&format!("{name}.")));
        let is_bare = schema.definitions[name].magic().is_empty() && !holds_types;
        (is_bare && fields.len() == ty.components.len() && ty.components.iter().all(has))
            .then_some(ty)
    }

    fn holds(&self, field: &Field) -> bool {
        let has_type = match (&field.ty, self.int) {
            (Type::Scalar(Scalar::Float(float)), None) => float.size == 4,
            (Type::Scalar(Scalar::Int(int)), Some(ty)) => int.ty == ty,
            _ => false,
        };
        has_type && !field.default && !field.has_layout_keys()
    }

    /// Whether it needs `WireColor32Keys` to be compared with no garbage.
    pub(super) fn is_color32(&self) -> bool {
        self.name == "Color32"
    }

    fn describe(&self) -> String {
        let ty = self.int.map_or("f32".into(), |ty| ty.to_string());
        format!("`{}`, each a plain {ty}", self.components.join("`, `"))
    }
}

pub(super) fn warnings(model: &Model<'_>, is_for_unity: bool) -> Vec<Problem> {
    let schema = model.types.schema;
    let mut warnings = Vec::new();
    for name in schema.definitions.keys().filter(|name| is_for_unity && model.types.is_class(name))
    {
        warnings.extend(EngineType::named(name).map(|ty| {
            Problem::new(format!(
                "`{name}` stays a class: to be UnityEngine's `{}`, it must have only the fields {}",
                ty.name,
                ty.describe()
            ))
        }));
    }
    // A nested type clashes with nothing, and only the first part of a namespace is global.
    let outermost = model.items().filter(|item| item.is_outermost()).map(|item| &item.path[..]);
    let paths: BTreeSet<&[String]> = outermost.flat_map(|path| [&path[..1], path]).collect();
    warnings.extend(paths.into_iter().filter_map(|path| clash(schema, path)));
    warnings
}

/// The warning for the type or namespace at `path`, if UnityEngine has a type of that name.
fn clash(schema: &Schema, path: &[String]) -> Option<Problem> {
    let (name, namespace) = path.split_last()?;
    ENGINE_TYPES.iter().map(|ty| ty.name).chain(COMMON_NAMES.split(' ')).find(|ty| ty == name)?;
    let mut namesakes = schema.definitions.keys().filter(|full| short_name(full) == name);
    let fits = namesakes.any(|full| EngineType::of(schema, full).is_some());
    let merge = if fits { "use `--unity` to make them one type, " } else { "" };
    let full = names::dotted(path);
    Some(Problem::new(match namespace {
        [] => format!(
            "the global `{name}` hides `UnityEngine.{name}` in a whole Unity project: {merge}rename it, \
            or put it in a namespace"
        ),
        _ => format!(
            "`{full}` clashes with `UnityEngine.{name}` in a script that uses both namespaces: \
            {merge}rename it, or add `using {name} = {full};` to that script"
        ),
    }))
}
