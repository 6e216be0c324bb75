//! An order in which C++ takes the items: each after those that it holds by value, and after all
//! that it names unless they name it too.

use super::model::{Kind, Model};

#[derive(Clone, Copy)]
pub(super) enum Declaration {
    /// Declares a struct ahead of its definition.
    Announce(usize),
    Define(usize),
}

#[derive(Clone, Copy, PartialEq)]
enum State {
    Unknown,
    Nameable,
    Complete,
}

pub(super) fn declarations(model: &Model<'_>) -> Vec<Declaration> {
    let count = model.items.len();
    let mut order = Order { model, states: vec![State::Unknown; count], declarations: Vec::new() };
    let mut is_seen = vec![false; count];
    // Depth first, without recursion: only the schema's size bounds a chain of lists.
    let mut stack: Vec<(usize, bool)> = (0..count).rev().map(|index| (index, false)).collect();
    while let Some((index, has_parts)) = stack.pop() {
        if has_parts {
            order.complete(index);
        } else if !std::mem::replace(&mut is_seen[index], true) {
            stack.push((index, true));
            stack.extend(mentions(model, index).into_iter().rev().map(|part| (part, false)));
        }
    }
    order.declarations
}

/// The items that the definition of the one at `index` names.
pub(super) fn mentions(model: &Model<'_>, index: usize) -> Vec<usize> {
    let item = &model.items[index];
    let parts = match &item.kind {
        Kind::Enum(..) => Vec::new(),
        Kind::OneOf(one_of) => one_of.alternatives.clone(),
        Kind::Struct(structure) => structure
            .fields
            .iter()
            .flat_map(|field| field.ty.named_types())
            .map(|name| model.named[name])
            .collect(),
    };
    parts.into_iter().chain(item.aliases.iter().map(|&(_, part)| part)).collect()
}

struct Order<'a> {
    model: &'a Model<'a>,
    states: Vec<State>,
    declarations: Vec<Declaration>,
}

impl Order<'_> {
    /// A valid schema has no cycle of types held by value, and bounds their depth.
    fn complete(&mut self, index: usize) {
        if self.states[index] == State::Complete {
            return;
        }
        let model = self.model;
        match &model.items[index].kind {
            Kind::Enum(..) => {}
            Kind::Struct(structure) => {
                let held = structure.fields.iter().flat_map(|field| field.ty.held_inline());
                held.for_each(|name| self.complete(model.named[name]));
            }
            Kind::OneOf(one_of) => one_of.alternatives.iter().for_each(|&part| self.complete(part)),
        }
        // A struct can name itself.
        let others = mentions(model, index).into_iter().filter(|&part| part != index);
        others.for_each(|part| self.make_nameable(part));
        self.declarations.push(Declaration::Define(index));
        self.states[index] = State::Complete;
    }

    fn make_nameable(&mut self, index: usize) {
        if let Kind::Enum(..) = self.model.items[index].kind {
            self.complete(index);
        } else if self.states[index] == State::Unknown {
            self.states[index] = State::Nameable;
            self.declarations.push(Declaration::Announce(index));
        }
    }
}
