//! What a program finds out about its own classes while it runs: their attributes, and the list of them all.
//!
//! That list has no fixed order, so it is never gone through. Code that fills a table from it is run once for each class.

use super::calls::Arguments;
use super::value::{Kind, Value};
use super::{Machine, Node, Run, Term};
use crate::tools::import::names::{Class, Ty};
use crate::tools::import::syntax::{Argument, Expr, Name};
use std::rc::Rc;

pub(super) fn type_value(ty: Ty) -> Value {
    Value::new(Kind::Type(ty), Ty::external("Type", []))
}

fn has_several(class: &Class, kind: &Class) -> bool {
    let all = class.parts.iter().flat_map(|(_, decl)| &decl.modifiers.attributes);
    all.filter(|each| {
        each.0.trim_end_matches("Attribute") == kind.name.trim_end_matches("Attribute")
    })
    .count()
        > 1
}

impl Value {
    pub(super) fn as_type(&self) -> Option<&Ty> {
        if let Kind::Type(ty) = &self.kind { Some(ty) } else { None }
    }
}

impl Machine<'_> {
    /// A method of `Type`, or one of `Attribute` that takes a type first.
    pub(super) fn call_on_type(
        &mut self,
        own: &Ty,
        name: &str,
        types: &[Ty],
        values: &[Value],
    ) -> Run<Option<Value>> {
        let other = values.first().and_then(Value::as_type).or(types.first());
        if let (Some(class), "GetCustomAttributes", None) = (own.class(), name, other) {
            return self.all_attributes(class).map(Some);
        }
        let Some((class, other)) = own.class().zip(other.and_then(Ty::class)) else {
            return Ok(None);
        };
        let is_true = match name {
            "IsSubclassOf" => class != other && self.program.inherits(own, other),
            "IsAssignableTo" => self.program.inherits(own, other),
            "IsAssignableFrom" => self.program.inherits(&other.ty(), class),
            "IsDefined" => self.attribute(class, other)?.is_some(),
            "GetCustomAttribute" => {
                return Ok(Some(
                    self.attribute(class, other)?.unwrap_or(Value::of(Term::NULL, other.ty())),
                ));
            }
            "GetCustomAttributes" if !has_several(class, other) => {
                let found = self.attribute(class, other)?;
                return Ok(Some(
                    self.collection(&Ty::Array(other.ty().into()), Vec::from_iter(found)),
                ));
            }
            _ => return Ok(None),
        };
        Ok(Some(Value::test(self.terms.int(is_true.into()))))
    }

    /// A name that may become an id tells which message this is, even if that has no fields.
    pub(super) fn note_named(&mut self, ty: &Ty) {
        let is_in_a_message =
            || self.stack().all().any(|caller| caller.is_a_messages(self.program));
        if let Some(class) = ty.class().filter(|class| {
            self.input.source.is_none()
                && !self.is_logging
                && self.program.is_message(class)
                && !is_in_a_message()
        }) {
            (self.outcome.subject, self.outcome.is_subject_sent) = (Some(class.clone()), true);
        }
    }

    /// Those that the project declares, and that `class` has itself.
    fn all_attributes(&mut self, class: &Rc<Class>) -> Run {
        let mut found = Vec::new();
        for (name, _) in class.parts.iter().flat_map(|(_, decl)| &decl.modifiers.attributes) {
            let kinds = [format!("{name}Attribute"), name.to_string()]
                .map(|name| self.program.classes_named(&name.into()));
            if let Some(kind) = kinds.iter().find_map(|all| all.first()) {
                found.extend(self.attribute(class, kind)?);
            }
        }
        Ok(self.collection(&Ty::Array(Ty::Object.into()), found))
    }

    /// The attribute of this `kind` that `class` has, or inherits.
    fn attribute(&mut self, class: &Rc<Class>, kind: &Rc<Class>) -> Run<Option<Value>> {
        let name = kind.name.trim_end_matches("Attribute");
        let ancestors = self.program.ancestors(&class.ty());
        let Some(owner) =
            ancestors.iter().filter_map(Ty::class).find(|each| each.attribute(name).is_some())
        else {
            return Ok(None);
        };
        let written = owner.attribute(name).unwrap_or_default().iter().cloned();
        let (members, values): (Vec<Expr>, Vec<Expr>) =
            written.partition(|each| matches!(each, Expr::Assign(..)));
        let arguments: Vec<Argument> = values
            .into_iter()
            .map(|value| Argument { name: None, value, is_by_reference: false })
            .collect();
        let mut place = self.method().clone();
        owner.ty().scopes().take(1).for_each(|(scope, _)| place.scope = scope);
        let line = owner.decl().line;
        self.in_frame(&place, None, None, None, |machine| {
            machine.create(&kind.ty(), &arguments, &members, line).map(Some)
        })
    }

    /// The classes that the calls under way may look for: those that inherit from a type that they name, or have it as an attribute.
    fn wanted_classes(&self) -> Vec<Rc<Class>> {
        let (program, stack) = (self.program, self.stack());
        let named = stack.all().flat_map(|caller| {
            let words = caller
                .method
                .mentions
                .words
                .iter()
                .flat_map(|word| program.classes_named(word).to_vec());
            words.chain(
                caller.method.scope.bindings.iter().filter_map(|bound| bound.1.class().cloned()),
            )
        });
        let with_attribute = |kind: &Rc<Class>| {
            let name = kind.name.trim_end_matches("Attribute");
            let classes = [name, &kind.name]
                .into_iter()
                .flat_map(|word| program.files_with(word))
                .flat_map(|file| program.classes_in(file));
            classes.filter(|class| class.attribute(name).is_some()).collect::<Vec<_>>()
        };
        let mut classes: Vec<Rc<Class>> = named
            .filter(|class| !class.is_in_library())
            .flat_map(|class| [program.heirs(&class).to_vec(), with_attribute(&class)].concat())
            .filter(|class| !class.is_abstract())
            .collect();
        classes.sort_by_key(|class| class.id);
        classes.dedup();
        classes
    }

    /// A list of any length, which has `item` somewhere.
    fn list_with(&mut self, item: Value) -> Value {
        let length = self.terms.of(Node::Length(self.new_term([])));
        let list = self.list_of(&item.ty, length);
        self.tables.one_of_many.insert(self.int_of(&list), item);
        list
    }

    /// `GetTypes`, and LINQ on its result or on a table.
    pub(super) fn call_on_classes(
        &mut self,
        this: &Value,
        name: &str,
        types: &[Ty],
        values: &[Value],
    ) -> Run<Option<Value>> {
        let lists_them = |word: &str| ["GetTypes", "GetExportedTypes"].contains(&word);
        let is_for_each_assembly = matches!((name, values), ("SelectMany", [Value { kind: Kind::Function(each), .. }])
            if each.methods[0].mentions.words.iter().any(|word: &Name| lists_them(word)));
        if lists_them(name) || is_for_each_assembly {
            let Some(class) = &self.entry.listed_class else {
                self.outcome.listed_classes = self.wanted_classes();
                return Ok(None);
            };
            return Ok(Some(self.list_with(type_value(class.ty()))));
        }
        let listed = this.term().and_then(|list| self.tables.one_of_many.get(&list)).cloned();
        let is_a_search =
            ["First", "Single"].contains(&name.trim_end_matches("OrDefault")) && values.len() == 1;
        if listed.is_none() && (is_a_search || name == "ToDictionary") {
            let Some(items) =
                self.items_of_a_table(this).and_then(|items| self.known_items(&items))
            else {
                return Ok(None);
            };
            let items: Vec<Value> = items.iter().map(|each| each.1.clone()).collect();
            return if is_a_search {
                self.search(items, &values[0])
            } else {
                self.dictionary_of(items, values)
            };
        }
        let Some(item) = listed else { return Ok(None) };
        Ok(match (name, values) {
            ("Where", [test]) => Some(match self.apply_to(test, &item)?.term() {
                Some(Term::ZERO) => self.collection(&this.ty, Vec::new()),
                _ => this.clone(),
            }),
            ("Select", [each]) => {
                Some(self.apply_to(each, &item).map(|item| self.list_with(item))?)
            }
            ("Cast" | "OfType", []) => Some(
                self.convert(item, &types.first().cloned().unwrap_or_default())
                    .map(|item| self.list_with(item))?,
            ),
            ("OrderBy" | "ToList" | "ToArray", _) => Some(this.clone()),
            ("ToDictionary", _) => self.dictionary_of(vec![item], values)?,
            _ => None,
        })
    }

    fn apply_to(&mut self, function: &Value, item: &Value) -> Run {
        Ok(self
            .call_value(function, &mut Arguments::of(std::slice::from_ref(item)), true)?
            .unwrap_or_default())
    }

    /// The first of `items` that passes `test`, if that is known.
    fn search(&mut self, items: Vec<Value>, test: &Value) -> Run<Option<Value>> {
        for item in items {
            match self.apply_to(test, &item)?.term() {
                Some(Term::ZERO) => {}
                Some(Term::ONE) => return Ok(Some(item)),
                _ => break,
            }
        }
        Ok(None)
    }

    fn dictionary_of(&mut self, items: Vec<Value>, selectors: &[Value]) -> Run<Option<Value>> {
        let (term, mut ty) = (self.make(&Ty::Unknown), None);
        for item in items {
            let key = self.apply_to(&selectors.first().cloned().unwrap_or_default(), &item)?;
            let value =
                selectors.get(1).map_or(Ok(item.clone()), |each| self.apply_to(each, &item))?;
            ty = Some(Ty::external("Dictionary", [key.ty.clone(), value.ty.clone()]));
            self.tables.entries.push((term, key, value));
        }
        Ok(ty.map(|ty| Value::of(term, ty)))
    }
}
