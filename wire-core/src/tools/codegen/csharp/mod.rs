//! Generates C# for Unity: one class a file, over the support code in `support/`. It keeps to what
//! Mono's `mcs` takes by default, which is less than C# 7.

mod base_classes;
mod engine_types;
mod lower;
mod memory;
mod model;
mod names;
mod needs;
mod print;
mod support;
mod types;
mod unity;

use super::Job;
use super::output::portable_names;
use model::{Item, Kind};
use std::collections::BTreeMap;

pub(super) fn generate(Job { schema, generator, output, problems }: Job<'_>) {
    let model = lower::model(schema, generator, problems);
    if !problems.is_empty() {
        return;
    }
    let has_file = |item: &&Item<'_>| item.is_outermost() && !matches!(item.kind, Kind::Tags(_));
    let items: Vec<&Item<'_>> = model.items().filter(has_file).collect();
    for (item, path) in items.iter().zip(paths(&items)) {
        output
            .add(&path.iter().map(String::as_str).collect::<Vec<_>>(), &print::file(&model, item));
    }
    support::add(output, &model.types, generator.unity);
    output.warnings.extend(unity::warnings(&model, generator.unity));
    if generator.base_classes {
        base_classes::add(&model, output);
    }
}

/// Each item's namespace if it has one, folder and name, changed where a platform needs it.
fn paths(items: &[&Item<'_>]) -> Vec<Vec<String>> {
    let place = |item: &&Item<'_>| (item.path[..item.namespace_len].join("."), folder(&item.kind));
    let places: Vec<(String, &str)> = items.iter().map(place).collect();
    // The folders that are not namespaces come first, and so keep their names.
    let fixed = places.iter().filter(|(namespace, _)| namespace.is_empty()).map(|place| place.1);
    let namespaces = places.iter().map(|(namespace, _)| &namespace[..]);
    let top = portable_names([support::NAMESPACE].into_iter().chain(fixed).chain(namespaces));
    let mut neighbours = BTreeMap::<_, Vec<&str>>::new();
    for (item, place) in items.iter().zip(&places) {
        neighbours.entry(place).or_default().push(item.name());
    }
    let files: BTreeMap<_, _> =
        neighbours.into_iter().map(|(place, names)| (place, portable_names(names))).collect();
    let path = |(item, place @ (namespace, folder)): (&&Item<'_>, &(String, &str))| {
        let namespace = (!namespace.is_empty()).then(|| top[&namespace[..]].clone());
        namespace.into_iter().chain([(*folder).into(), files[place][item.name()].clone()]).collect()
    };
    items.iter().zip(&places).map(path).collect()
}

fn folder(kind: &Kind<'_>) -> &'static str {
    match kind {
        Kind::Struct(_) | Kind::Variants(_) | Kind::Variant(..) => "Data",
        Kind::Enum(_) | Kind::Tags(_) | Kind::Ids(_) => "Enum",
        Kind::Message(..) | Kind::Frames(..) | Kind::Interface(_) => "Msg",
    }
}
