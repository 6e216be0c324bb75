//! Warnings about the names that clash with UnityEngine's types.

use super::engine_types::{ENGINE_TYPES, EngineType};
use super::model::Model;
use super::names;
use crate::describe::short_name;
use crate::tools::schema::{Problem, Schema};
use std::collections::BTreeSet;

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
