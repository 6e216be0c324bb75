//! The types that well-known methods give. Their code is not followed, but the type decides which overload writes the result.

use super::value::Value;
use crate::tools::import::names::Ty;

/// Each type, with the methods of .NET and of common libraries that give it.
const RESULTS: [(&str, &[&str]); 3] = [
    (
        "int",
        &[
            "Count",
            "IndexOf",
            "LastIndexOf",
            "FindIndex",
            "GetHashCode",
            "CompareTo",
            "Compare",
            "GetSiblingIndex",
            "NameToLayer",
            "StringToHash",
        ],
    ),
    (
        "bool",
        &[
            "Any",
            "All",
            "Exists",
            "Contains",
            "StartsWith",
            "EndsWith",
            "IsNullOrWhiteSpace",
            "CompareTag",
            "TryParse",
        ],
    ),
    (
        "string",
        &[
            "ToString",
            "SerializeObject",
            "ToJson",
            "Insert",
            "ToLowerInvariant",
            "ToUpperInvariant",
            "Normalize",
            "GetName",
            "GetFileName",
            "GetHostName",
            "ReadAllText",
            "DownloadString",
            "ToBase64String",
        ],
    ),
];

/// A generic method that starts with one of these gives its type argument, as `GetComponent<T>` does.
const FINDERS: [&str; 5] = ["Get", "Find", "Instantiate", "Add", "Load"];

pub(super) fn result_of(name: &str, receiver: Option<&Value>, types: &[Ty]) -> Option<Ty> {
    let listed = RESULTS.iter().find(|each| each.1.contains(&name));
    match (name, receiver.map(|receiver| &receiver.ty), types) {
        (_, _, [ty]) if name.starts_with("GetComponents") || name.starts_with("FindObjects") => {
            Some(Ty::Array(ty.clone().into()))
        }
        (_, _, [ty]) if FINDERS.iter().any(|start| name.starts_with(start)) => Some(ty.clone()),
        ("Split", Some(Ty::String), _) => Some(Ty::Array(Ty::String.into())),
        (
            "ReadAllBytes"
            | "SerializeToUtf8Bytes"
            | "EncodeToPNG"
            | "EncodeToJPG"
            | "FromBase64String",
            ..,
        ) => Some(Ty::bytes()),
        _ => Ty::primitive(listed?.0),
    }
}
