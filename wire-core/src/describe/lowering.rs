//! Works out the steps that the keys of fields come to.

use super::keys::{FieldList, Lowering};
use super::{Action, Field, FieldAt, Size, Step};

/// Each of `fields`, without its keys.
pub(crate) fn fields_at(fields: &[Field]) -> impl Iterator<Item = FieldAt<'_>> {
    fields.iter().enumerate().map(|(at, field)| field.at(at))
}

/// The fields' keys must have been validated. `named` gives the size of a named type.
pub(crate) fn steps<'a>(fields: &'a [Field], named: &dyn Fn(&str) -> Size) -> Vec<Step<'a>> {
    let list = FieldList::new(fields);
    let (sites, mut all) = (Vec::from_iter(list.sites()), Vec::new());
    for group in sites.split_inclusive(|site| !site.shares_its_steps()) {
        let first = Lowering { site: group[0], group, named };
        let mut steps = vec![first.step(Action::Value { count: None, tag: None })];
        if first.site.field().ty.outermost().takes_rest() {
            steps.push(first.step(Action::OpenEnd));
        }
        let keys = group.iter().flat_map(|&site| site.field().keys().map(move |key| (key, site)));
        let mut keys: Vec<_> = keys.collect();
        keys.sort_by_key(|(key, _)| key.layer());
        for (key, site) in keys {
            key.lower(Lowering { site, ..first }, &mut steps);
        }
        all.extend(steps);
    }
    all
}
